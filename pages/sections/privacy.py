"""Settings: how long conversations are kept, and erasing a customer."""

import streamlit as st

from pages.widgets.layout import flash, refusals
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain
from supportdesk.upkeep.privacy import LONGEST_EMAIL, Retention, Traces, erase_customer, find_traces


def draw() -> None:
    _retention()
    _erasure()


def _retention() -> None:
    preferences = current_desk().preferences
    with st.form("retention"):
        st.subheader("Keeping conversations", anchor=False)
        st.caption(
            "A conversation is deleted this many days after its last message, and leaves the dashboard. "
            "Refunds, tickets and approved answers stay. Leave it empty to keep everything."
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            kept = preferences.get(Retention).days
            days = st.number_input(
                "Days to keep", 1, 36_500, None, placeholder="For good", key=_seeded(kept), width=200
            )
            saved = st.form_submit_button("Save")
    if saved and days and days < (kept or days + 1):
        _confirm_shorter(days)
    elif saved:
        _keep(days)


def _seeded(days: int | None) -> str:
    """A number input can be emptied only when its own default is None."""
    st.session_state.setdefault("retention-days", days)
    return "retention-days"


def _keep(days: int | None) -> None:
    current_desk().preferences.put(Retention(days=days), current_actor())
    flash(f"Conversations are kept for {f'{days} days' if days else 'good'}.")
    st.rerun()


@st.dialog("Delete older conversations?")
def _confirm_shorter(days: int) -> None:
    st.markdown(
        f"Conversations older than **{days} days** are deleted now and from now on. This can't be undone."
    )
    if st.button("Delete older conversations", type="primary"):
        _keep(days)


def _erasure() -> None:
    with st.form("erasure", clear_on_submit=True):
        st.subheader("Erasing a customer", anchor=False)
        st.caption(
            "Removes their name, email and tracking numbers from orders, deletes the conversations about "
            "them, and empties notes on their tickets and refunds. The ledger's amounts stay."
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            email = st.text_input("Customer's email", max_chars=LONGEST_EMAIL, autocomplete="off")
            asked = st.form_submit_button("Find their data", icon=":material/person_search:")
    if asked:
        with refusals():
            _confirm_erasure(find_traces(current_desk(), current_actor(), email))


@st.dialog("Erase this customer?")
def _confirm_erasure(traces: Traces) -> None:
    st.markdown(plain(traces.summary()))
    st.caption(
        "This can't be undone. Erase them in the shop's own system too, or the next import brings them "
        "back. Earlier backups still hold their data."
    )
    if st.button("Erase for good", type="primary", icon=":material/delete_forever:"):
        with refusals(), st.spinner("Erasing…"):
            erase_customer(current_desk(), current_actor(), traces.email)
            flash("The customer is erased.")
            st.rerun()
