"""Settings: who can sign in."""

import streamlit as st

from backoffice.accounts.credentials import readable_secret
from backoffice.accounts.records import User
from backoffice.actors import Role
from pages.widgets.accounts import account_row, new_account, reveal, revealed
from pages.widgets.layout import badge, flash, refusals
from pages.widgets.session import current_actor, current_desk
from pages.widgets.text import when


def draw() -> None:
    st.caption(
        "Agents chat, look up orders and refund within the rules. "
        "Leads also approve exceptions, read the dashboard, and change documents and settings."
    )
    if entered := new_account("Name", "What they sign in with", "Add user", "person_add"):
        (name, role), password = entered, readable_secret()
        with refusals():
            current_desk().accounts.add(current_actor(), name, role, password)
            _hand_over(name, password)
    revealed("password")
    for user in current_desk().accounts.list(current_actor()):
        _row(user)


def _row(user: User) -> None:
    own = user.name == current_actor().name
    badges = [badge("You", "blue")] * own + [badge("Disabled", "red")] * user.disabled
    seen = f"Last signed in {when(user.signed_in_at)}" if user.signed_in_at else "Has not signed in yet"
    with account_row(user.name, user.role, seen, *badges):
        if not own:
            _actions(user)


def _actions(user: User) -> None:
    accounts, actor = current_desk().accounts, current_actor()
    other: Role = "agent" if user.role == "lead" else "lead"
    reset, switch, toggle = "Reset password", f"Make {other}", "Enable" if user.disabled else "Disable"
    chosen = st.menu_button("Manage", [reset, switch, toggle], key=f"manage-{user.name}")
    if chosen == reset:
        password = readable_secret()
        accounts.reset_password(actor, user.name, password)
        _hand_over(user.name, password)
    elif chosen == switch:
        accounts.change(actor, user.name, role=other)
        flash(f"{user.name} will sign in again as {other}.")
    elif chosen == toggle:
        accounts.change(actor, user.name, disabled=not user.disabled)
        flash(f"{toggle}d {user.name}.")
    if chosen:
        st.rerun()


def _hand_over(name: str, password: str) -> None:
    reveal("password", f"Give this password to {name}, who can change it after signing in.", password)
