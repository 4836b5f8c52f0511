"""Who is at this tab. The forms themselves are in `supportdesk.web.sign_in`."""

import streamlit as st

from backoffice.actors import Actor
from pages.widgets.session import current_actor, current_desk, session_secret
from pages.widgets.text import plain, shorten
from supportdesk.web.sign_in import PASSWORD, WATCH

_HIDDEN = '<style>[data-testid="stElementContainer"]:has(#watch) { display: none }</style>'


def gate() -> Actor:
    """Stops the page when nobody is signed in, and has the tab leave once its user is signed out."""
    st.html(f'<i id="watch"></i>{_HIDDEN}<script src="{WATCH}"></script>', unsafe_allow_javascript=True)
    return current_actor()


def account_menu() -> None:
    desk, actor = current_desk(), current_actor()
    with st.popover(plain(shorten(actor.name, 24)), icon=":material/account_circle:", width="stretch"):
        st.caption(f"Signed in as {'a lead' if actor.is_lead else 'an agent'}")
        if not desk.settings.demo:
            st.link_button("Change password", PASSWORD, icon=":material/password:", width="stretch")
        if st.button("Sign out", icon=":material/logout:", width="stretch"):
            desk.accounts.sessions.sign_out(session_secret())
            st.rerun()
