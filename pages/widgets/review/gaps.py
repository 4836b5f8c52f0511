"""What the documents didn't cover, the most asked first."""

import streamlit as st

from backoffice.gaps.store import Gap, Status
from pages.widgets.layout import badge, empty_state, perform, refusals
from pages.widgets.links import conversation_link
from pages.widgets.paging import PAGE, offset_of
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain, prose, shorten, when
from supportdesk.review import answer_gap, group_gaps

SHOWN_WORDINGS = 6


def gaps() -> None:
    desk = current_desk()
    with refusals(), st.spinner("Grouping new questions…"):
        group_gaps(desk)
    statuses: list[Status] = ["open", "answered", "dismissed"]
    status = st.segmented_control(
        "Show",
        statuses,
        format_func=str.capitalize,
        default="open",
        required=True,
        label_visibility="collapsed",
    )
    cards = st.container()
    listed = desk.gaps.list(status, PAGE, offset_of(f"gaps_{status}", desk.gaps.count(status)))
    with cards:
        for gap in listed:
            _card(gap, status)
    if not listed:
        empty_state(
            "help", f"No {status} gaps", "Questions that the documents don't cover gather here, by meaning."
        )


def _card(gap: Gap, status: Status) -> None:
    desk, actor = current_desk(), current_actor()
    with st.container(border=True, horizontal=True, vertical_alignment="center", key=f"gap_{gap.id}"):
        with st.container(gap=None):
            times = badge("asked once" if gap.times == 1 else f"asked {gap.times:,} times", "orange")
            st.markdown(f"**{plain(shorten(gap.question, 160))}** {times}")
            others = [f"“{shorten(a.question, 70)}”" for a in gap.wordings if a.question != gap.question]
            also = f" · also {', '.join(others[:2])}" if others else ""
            st.caption(plain(f"Last on {when(gap.last_asked_at)}{also}"))
        if status == "open":
            st.button("Answer", key=f"answer_{gap.id}", icon=":material/edit:", on_click=_answer, args=[gap])
            if st.button("Dismiss", key=f"dismiss_{gap.id}", type="tertiary"):
                perform(
                    lambda: desk.gaps.mark(actor, gap.id, "dismissed"), "Dismissed, with questions like it."
                )
        elif status == "dismissed" and st.button("Reopen", key=f"reopen_{gap.id}"):
            perform(lambda: desk.gaps.mark(actor, gap.id, "open"), "Reopened.")


@st.dialog("Answer a gap", width="medium")
def _answer(gap: Gap) -> None:
    desk, actor = current_desk(), current_actor()
    with refusals():
        # A document or an answer added since may have filled the gap already.
        for source in desk.library.search(gap.question).sources[:1]:
            with st.container(border=True):
                st.markdown(f"**The assistant now answers this**, from {plain(source.document)}:")
                st.markdown(prose(source.quote))
                if st.button("That answers it"):
                    perform(lambda: desk.gaps.mark(actor, gap.id, "answered"), "The gap is closed.")
    with st.form("gap_answer", border=False):
        question = st.text_input("When asked", gap.question)
        answer = st.text_area("Answer with", placeholder="In words that could be sent to a customer.")
        also = _other_wordings(gap)
        if st.form_submit_button("Save the answer", type="primary"):
            done = "The assistant uses it from now on."
            perform(lambda: answer_gap(desk, actor, gap.id, question, answer, also), done)
    for asking in gap.wordings[:1]:
        conversation_link(asking.conversation, "Open the latest conversation")


def _other_wordings(gap: Gap) -> list[str]:
    """None is ticked at first: a question that means much the same may be about another product."""
    others = [asking.question for asking in gap.wordings if asking.question != gap.question][:SHOWN_WORDINGS]
    if others:
        st.caption("Paraphrases get this answer too. To be sure of one of these, tick it.")
    return [
        wording
        for place, wording in enumerate(others)
        if st.checkbox(plain(shorten(wording, 160)), key=f"wording_{gap.id}_{place}")
    ]
