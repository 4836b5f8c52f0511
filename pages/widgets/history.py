"""Past conversations, in the sidebar."""

import streamlit as st

from pages.widgets.session import current_desk
from pages.widgets.text import plain, shorten

SHOWN = 8


def history(current: str | None) -> None:
    st.button(
        "New conversation", icon=":material/edit_square:", width="stretch", on_click=_open, args=(None,)
    )
    text = st.text_input(
        "Search conversations",
        placeholder="Search conversations",
        icon=":material/search:",
        max_chars=200,
        label_visibility="collapsed",
        key="history-search",
    )
    count = st.session_state.get("history-shown", SHOWN)
    found = current_desk().conversations.search(text, limit=count + 1)
    with st.container(key="recent", gap=None):
        if not found:
            st.caption("No conversation has those words." if text else "Your conversations will appear here.")
        for conversation in found[:count]:
            title = plain(shorten(conversation.title, 60))
            st.button(
                f"**{title}**" if conversation.id == current else title,
                key=f"open-{conversation.id}",
                type="tertiary",
                size="small",
                wrap=False,
                on_click=_open,
                args=(conversation.id,),
            )
        if len(found) > count:
            st.button(":gray[Show more]", type="tertiary", size="small", on_click=_show, args=(count * 2,))


def _open(conversation: str | None) -> None:
    st.query_params.from_dict({"conversation": conversation} if conversation else {})


def _show(count: int) -> None:
    st.session_state["history-shown"] = count
