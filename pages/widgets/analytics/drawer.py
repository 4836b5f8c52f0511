"""The conversations behind a figure, with how each turn was answered."""

from dataclasses import dataclass

import streamlit as st

from backoffice.conversations.records import Conversation, StoredTurn
from backoffice.reports.drilling import Pick
from backoffice.reports.scope import Scope
from backoffice.text import counted
from pages.widgets.analytics.wording import duration
from pages.widgets.layout import Colour, badge
from pages.widgets.links import conversation_link
from pages.widgets.session import current_desk
from pages.widgets.text import plain, prose, shorten, when

PAGE = 12
SHOWN_TURNS = 30
_COLOURS: dict[str, Colour] = {"resolved": "green", "escalated": "orange", "unknown": "gray"}


@dataclass(frozen=True)
class Drill:
    title: str
    scope: Scope
    pick: Pick

    def open(self) -> None:
        st.session_state.drawer_page = 0
        _drawer(self)


@st.dialog("Conversations", width=680, position="right")
def _drawer(drill: Drill) -> None:
    desk, page = current_desk(), st.session_state.drawer_page
    ids = desk.reports.behind(drill.scope, drill.pick, PAGE + 1, page * PAGE)
    st.caption(f"{plain(drill.title)}, newest first" if ids else f"{plain(drill.title)}: none.")
    with st.container(gap="xsmall"):
        for conversation in desk.conversations.among(ids[:PAGE]):
            _entry(conversation, expanded=len(ids) == 1)
    if page or len(ids) > PAGE:
        with st.container(horizontal=True, horizontal_alignment="distribute"):
            st.button("Newer", disabled=not page, on_click=_turn_to, args=[page - 1])
            st.button("Older", disabled=len(ids) <= PAGE, on_click=_turn_to, args=[page + 1])


def _turn_to(page: int) -> None:
    st.session_state.drawer_page = page


def _entry(conversation: Conversation, *, expanded: bool) -> None:
    outcome = badge(conversation.outcome.capitalize(), _COLOURS[conversation.outcome])
    label = (
        f"{plain(shorten(conversation.title, 52))} {outcome} :gray[{plain(when(conversation.started_at))}]"
    )
    entry = st.expander(label, expanded, key=f"drawer_{conversation.id}", on_change="rerun")
    if entry.open:
        with entry:
            if conversation.turn_count > SHOWN_TURNS:
                st.caption(f"The last {SHOWN_TURNS} of {conversation.turn_count} turns.")
            for turn in current_desk().conversations.turns(conversation.id, last=SHOWN_TURNS):
                _turn(turn)
            conversation_link(conversation.id, "Open in the chat")


def _turn(turn: StoredTurn) -> None:
    with st.container(gap="xsmall", border=True):
        st.markdown(f"**{plain(turn.staff)}:** {plain(shorten(turn.message, 1000))}")
        st.markdown(prose(turn.reply) or badge(turn.status.capitalize(), "red"))
        st.caption("  \n".join(f"**{name}:** {plain(text)}" for name, text in _details(turn).items() if text))


def _details(turn: StoredTurn) -> dict[str, str]:
    tools = (f"{use.name} ({use.outcome or ('done' if use.ok else 'failed')})" for use in turn.tools)
    sources = (" › ".join(filter(None, (source.document, source.section))) for source in turn.sources)
    tokens = turn.input_tokens + turn.output_tokens
    thumb = {True: "Thumbs up", False: "Thumbs down", None: ""}[turn.rating]
    return {
        "Route": f"{turn.action} to {turn.specialist}, answered by {turn.engine}" if turn.specialist else "",
        "Tools": ", ".join(tools),
        "Sources": "none covers it" if turn.covered is False else "; ".join(sources),
        "Timing": f"{duration(turn.seconds)}, first token after {duration(turn.first_token_seconds)}",
        "Used": counted(tokens, "token") if tokens else "",
        "Notice": turn.notice or "",
        "Rating": ": ".join(filter(None, (thumb, turn.rating_reason))),
    }
