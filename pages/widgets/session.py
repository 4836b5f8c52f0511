"""The desk, and the person at it."""

import streamlit as st

from backoffice.actors import Actor
from supportdesk.desk import Desk
from supportdesk.web.security import cookie_name
from supportdesk.web.server import get_desk


def current_desk() -> Desk:
    return get_desk()


def session_secret() -> str:
    return st.context.cookies.get(cookie_name(current_desk().settings), "")


def current_actor() -> Actor:
    """Asked anew each time, so that signing out or disabling a user takes effect in open tabs."""
    actor = current_desk().accounts.sessions.actor_of(session_secret())
    if actor is None:
        st.info("You are signed out.")
        st.stop()
    return actor
