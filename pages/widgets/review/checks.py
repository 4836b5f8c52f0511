"""Saved checks: running them, and which answers changed."""

import streamlit as st

from backoffice.checks.records import Check, Expectation, Result
from backoffice.text import counted
from pages.widgets.analytics.wording import duration
from pages.widgets.layout import badge, empty_state, flash, perform, refusals
from pages.widgets.paging import PAGE, offset_of
from pages.widgets.review.expectations import expectation_fields
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain, prose, shorten, when
from supportdesk.checks import run_checks, save_and_run

SHOWN_CHANGES = 3


def checks() -> None:
    saved = current_desk().checks.list()
    with st.container(horizontal=True, vertical_alignment="center"):
        run = st.button("Run the checks", type="primary", icon=":material/play_arrow:", disabled=not saved)
        st.button("New check", icon=":material/add:", on_click=_edit, args=[None])
        if results := [check.latest for check in saved if check.latest]:
            passed, last = sum(result.passed for result in results), max(result.at for result in results)
            st.markdown(f"**{passed} of {len(saved)} pass** :gray[· last run {plain(when(last))}]")
    if run:
        _run()
    cards, offset = st.container(gap="xsmall"), offset_of("checks", len(saved))
    with cards:
        for check in saved[offset : offset + PAGE]:
            _card(check)
    if not saved:
        next_step = "Choose “Save as a check” under a reply in the chat. Checks run again after each upload."
        empty_state("rule", "No checks yet", next_step)


def changed_checks() -> None:
    """For the Knowledge page: the answers that are no longer what they were."""
    changed = [check for check in current_desk().checks.list(limit=SHOWN_CHANGES) if check.needs_attention]
    for check in changed:
        _card(check)
    if changed:
        st.page_link("review.py", label="All checks", icon=":material/rule:", query_params={"tab": "Checks"})


def _run() -> None:
    bar = st.progress(0.0, "Asking…")
    with refusals():
        ran = run_checks(current_desk(), lambda done, total: bar.progress(done / total, f"{done} of {total}"))
        flash(f"{counted(len(ran), 'check')} run.")
        st.rerun()
    bar.empty()


def _card(check: Check) -> None:
    result, expected = check.latest, check.expected
    verdict = badge("Not run")
    if result:
        verdict = badge("Passes", "green") if result.passed else badge("Fails", "red")
    changed = badge("Answer changed", "orange") if check.before else ""
    with st.expander(f"{verdict} {changed} {plain(shorten(expected.question, 100))}", check.needs_attention):
        wanted = {"says": expected.fact, "cites": expected.source, "uses": expected.tool}
        st.caption(
            plain("Passes if it " + ", ".join(f"{verb} “{what}”" for verb, what in wanted.items() if what))
        )
        if result and result.failures:
            st.error(plain(" ".join(result.failures)))
        shown = {name: answer for name, answer in (("Before", check.before), ("Now", result)) if answer}
        for column, (name, answer) in zip(st.columns(len(shown) or 1), shown.items(), strict=False):
            with column.container(gap="xxsmall"):
                _answer(name, answer)
        _actions(check)


def _answer(name: str, result: Result) -> None:
    st.markdown(f"**{name}**")
    st.markdown(prose(result.reply))
    st.caption(plain(" · ".join([*result.sources, when(result.at), duration(result.seconds)])))


def _actions(check: Check) -> None:
    store, actor, check_id = current_desk().checks, current_actor(), check.id
    with st.container(horizontal=True):
        if check.before and st.button("Mark the change as seen", key=f"seen_{check_id}"):
            perform(lambda: store.accept_change(actor, check_id), "Later answers are compared with this one.")
        st.button("Edit", key=f"edit_check_{check_id}", on_click=_edit, args=[check])
        if st.button("Delete", key=f"delete_check_{check_id}", type="tertiary"):
            perform(lambda: store.delete(actor, check_id), "The check is deleted.")


@st.dialog("Check", width="medium")
def _edit(check: Check | None) -> None:
    with st.form("check", border=False):
        fields = expectation_fields(**(check.expected.model_dump() if check else {}))
        if st.form_submit_button("Save and run", type="primary"):
            desk, actor, check_id = current_desk(), current_actor(), check.id if check else None
            perform(lambda: save_and_run(desk, actor, Expectation.of(fields), check_id), "Saved.")
