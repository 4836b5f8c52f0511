"""Settings: tokens for the HTTP API."""

import streamlit as st

from backoffice.accounts.records import Token
from pages.widgets.accounts import account_row, new_account, reveal, revealed
from pages.widgets.layout import empty_state, perform, refusals
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import when


def draw() -> None:
    tokens = current_desk().accounts.tokens
    st.caption(
        "A token lets another program use the API with a role's rights, sent as "
        "`Authorization: Bearer TOKEN`. Pushing orders and documents takes the lead role."
    )
    if entered := new_account("Used by", "Such as: Web shop", "Create token", "key"):
        name, role = entered
        with refusals():
            reveal("token", f"Copy the token for {name} now.", tokens.create(current_actor(), name, role))
    revealed("token")
    found = tokens.list(current_actor())
    for token in found:
        _row(token)
    if not found:
        empty_state("key", "No tokens yet", "Create one for each program, so that you can revoke it alone.")


def _row(token: Token) -> None:
    created = f"Created by {token.created_by}, {when(token.created_at)}"
    with account_row(token.name, token.role, created), st.popover("Revoke", key=f"revoking-{token.name}"):
        st.markdown("The program that uses it loses access at once.")
        if st.button("Revoke token", key=f"revoke-{token.name}", type="primary"):
            tokens = current_desk().accounts.tokens
            perform(lambda: tokens.revoke(current_actor(), token.name), f"Revoked {token.name}.")
