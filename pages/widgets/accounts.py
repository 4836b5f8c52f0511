"""What users and API tokens share: a name, a role, and a secret that is shown once."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import get_args

import streamlit as st

from backoffice.accounts.credentials import LONGEST_NAME
from backoffice.actors import Role
from pages.widgets.layout import badge, refusals
from pages.widgets.text import plain


def new_account(label: str, placeholder: str, verb: str, icon: str) -> tuple[str, Role] | None:
    """The name and the role, once they are sent."""
    with st.form(verb, clear_on_submit=True), st.container(horizontal=True, vertical_alignment="bottom"):
        name = st.text_input(label, max_chars=LONGEST_NAME, placeholder=placeholder)
        role = st.selectbox("Role", get_args(Role), format_func=str.capitalize, width=140)
        return (
            (name, role) if st.form_submit_button(verb, type="primary", icon=f":material/{icon}:") else None
        )


@contextmanager
def account_row(name: str, role: Role, caption: str, *badges: str) -> Iterator[None]:
    """The block draws its actions."""
    marks = " ".join([badge(role.capitalize(), "green" if role == "lead" else "gray"), *badges])
    with st.container(border=True, horizontal=True, vertical_alignment="center"), refusals():
        with st.container(gap=None):
            st.markdown(f"**{plain(name)}** &nbsp;{marks}")
            st.caption(plain(caption))
        yield


def reveal(kind: str, message: str, secret: str) -> None:
    st.session_state[f"new-{kind}"] = (message, secret)


def revealed(kind: str) -> None:
    key = f"new-{kind}"
    if key not in st.session_state:
        return
    message, secret = st.session_state[key]
    with st.container(border=True):
        st.success(f"{plain(message)} It is not shown again.", icon=":material/key:")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.code(secret, language=None)
            st.button("Done", key=f"took-{kind}", on_click=lambda: st.session_state.pop(key, None))
