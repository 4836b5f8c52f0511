"""Settings: tokens for the HTTP API."""

from typing import get_args

import streamlit as st

from backoffice.accounts.credentials import LONGEST_NAME
from backoffice.accounts.records import Token
from backoffice.actors import Role
from pages.widgets.layout import badge, empty_state, flash, refusals
from pages.widgets.secret import reveal, revealed
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import plain, when


def draw() -> None:
    tokens = current_desk().accounts.tokens
    st.caption(
        "A token lets another program use the API with a role's rights, sent as "
        "`Authorization: Bearer TOKEN`. Pushing orders and documents takes the lead role."
    )
    with st.form("add-token", clear_on_submit=True):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            name = st.text_input("Used by", max_chars=LONGEST_NAME, placeholder="Such as: Web shop")
            role = st.selectbox("Role", get_args(Role), format_func=str.capitalize, width=140)
            created = st.form_submit_button("Create token", type="primary", icon=":material/key:")
        if created:
            with refusals():
                reveal("token", f"Copy the token for {name} now.", tokens.create(current_actor(), name, role))
    revealed("token")
    found = tokens.list(current_actor())
    for token in found:
        _row(token)
    if not found:
        empty_state("key", "No tokens yet", "Create one for each program, so that you can revoke it alone.")


def _row(token: Token) -> None:
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        with st.container(gap=None):
            role = badge(token.role.capitalize(), "green" if token.role == "lead" else "gray")
            st.markdown(f"**{plain(token.name)}** &nbsp;{role}")
            st.caption(f"Created by {plain(token.created_by)}, {when(token.created_at)}")
        with st.popover("Revoke", key=f"revoking-{token.name}"), refusals():
            st.markdown("The program that uses it loses access at once.")
            if st.button("Revoke token", key=f"revoke-{token.name}", type="primary"):
                current_desk().accounts.tokens.revoke(current_actor(), token.name)
                flash(f"Revoked {token.name}.")
                st.rerun()
