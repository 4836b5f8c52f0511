"""The little that runs in the browser."""

from pathlib import Path

import streamlit as st

_ASSETS = Path(__file__).parent.parent / "assets"
_panel = st.components.v2.component(
    "draft",
    html=(_ASSETS / "draft.html").read_text(encoding="utf-8"),
    js=(_ASSETS / "draft.js").read_text(encoding="utf-8"),
)
_follow = st.components.v2.component("follow", js=(_ASSETS / "follow.js").read_text(encoding="utf-8"))


def follow(turn: int) -> None:
    """Scrolls to the end of the chat once for each turn."""
    _follow(key="follow", data={"turn": turn})  # for anything but a dict, Streamlit would load pandas


def draft(key: str, text: str, *, folded: bool) -> None:
    """The message for the customer, with one click to copy it."""
    _panel(key=key, data={"text": text, "open": not folded})
