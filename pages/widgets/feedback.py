"""Under a reply: thumbs, what was wrong with it, and saving it as a check."""

import streamlit as st

from backoffice.checks.records import Expectation
from backoffice.conversations.records import StoredTurn
from backoffice.conversations.store import MAX_REASON
from backoffice.corrections.records import Status
from pages.widgets.layout import flash, refusals
from pages.widgets.review.expectations import expectation_fields
from pages.widgets.session import current_actor, current_desk
from supportdesk.review import report_wrong

CORRECTED: dict[Status, str] = {
    "suggested": "Correction waits for a lead",
    "approved": "Correction in use",
    "rejected": "Correction rejected",
    "retired": "Correction retired",
}


@st.fragment
def feedback(turn: StoredTurn) -> None:
    """Its forms are drawn in place and only when open: a dialog would close when another reply arrives."""
    with st.container(horizontal=True, vertical_alignment="center"):
        thumb = st.feedback(
            key=f"thumbs_{turn.id}",
            default=None if turn.rating is None else int(turn.rating),
            on_change=_rate,
            args=[turn.id],
        )
        if thumb == 0:
            correction = current_desk().corrections.of_turn(turn.id)
            _opener(
                turn.id, "wrong", CORRECTED[correction.status] if correction else "Correct it", "edit_note"
            )
        _opener(turn.id, "check", "Save as a check", "rule")
    match st.session_state.get(f"feedback_form_{turn.id}"):
        case "wrong":
            with refusals():
                _wrong_form(current_desk().conversations.turn(turn.id))
        case "check":
            _check_form(turn)


def _rate(turn_id: int) -> None:
    thumb = st.session_state[f"thumbs_{turn_id}"]
    with refusals():
        current_desk().conversations.rate(current_actor(), turn_id, None if thumb is None else bool(thumb))
        _show(turn_id, "wrong" if thumb == 0 else None)


def _show(turn_id: int, form: str | None) -> None:
    st.session_state[f"feedback_form_{turn_id}"] = form


def _opener(turn_id: int, form: str, label: str, icon: str) -> None:
    st.button(
        f":gray[:small[:material/{icon}: {label}]]",
        key=f"open_{form}_{turn_id}",
        type="tertiary",
        on_click=_show,
        args=[turn_id, form],
    )


def _wrong_form(turn: StoredTurn) -> None:
    desk = current_desk()
    earlier = desk.corrections.of_turn(turn.id)
    with st.form(f"wrong_{turn.id}"):
        reason = st.text_input("What was wrong? (optional)", turn.rating_reason, max_chars=MAX_REASON)
        right_answer = ""
        if not turn.about_records:
            right_answer = st.text_area(
                "The right answer (optional)",
                earlier.answer if earlier and earlier.status == "suggested" else "",
                placeholder="Once a lead approves it, the assistant answers this question with it.",
            )
        if _submitted(turn.id, "Send"):
            with refusals():
                report_wrong(desk, current_actor(), turn.id, reason, right_answer)
                _close(turn.id, "Sent to a lead for approval." if right_answer.strip() else "Feedback saved.")


def _check_form(turn: StoredTurn) -> None:
    with st.form(f"check_{turn.id}"):
        st.caption(
            "A check asks this again after each upload, on its own, and shows a lead when the answer changes."
        )
        fields = expectation_fields(
            turn.question if turn.action == "knowledge" and turn.question else turn.message,
            source=next((source.document for source in turn.sources if source.cited), ""),
            tool=next((use.name for use in reversed(turn.tools) if use.ok), ""),
        )
        if _submitted(turn.id, "Save the check"):
            with refusals():
                current_desk().checks.save(current_actor(), Expectation.of(fields), turn)
                _close(turn.id, "Saved as a check.")


def _submitted(turn_id: int, label: str) -> bool:
    with st.container(horizontal=True):
        submitted = st.form_submit_button(label, type="primary")
        st.form_submit_button("Close", type="tertiary", on_click=_show, args=[turn_id, None])
    return submitted


def _close(turn_id: int, message: str) -> None:
    _show(turn_id, None)
    flash(message)
    st.rerun()
