"""A new password or token, on screen until the lead has taken it."""

import streamlit as st

from pages.widgets.text import plain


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
