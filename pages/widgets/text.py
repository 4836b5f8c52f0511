"""Text from users, documents and models stays text: Streamlit reads Markdown in nearly every label."""

import re
from datetime import datetime

from backoffice.database import now
from backoffice.preferences import Shop
from pages.widgets.session import current_desk

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit finds links, emoji codes, icons and arrows after escapes are resolved. An empty directive
# breaks each of those patterns, and leaves nothing in what is shown or copied.
_FOUND_LATER = re.compile(
    r"(?<=:)(?=[\w/+-])(?!\d\d\b)|(?<=www)(?=\.)|(?<=\w)(?=@\w)|(?<=[-<>~])(?=[->=])", re.I
)
_BREAK = ":gray[]"
_LIST_ITEM = re.compile(r"[-*•] +(.*)")


def plain(text: object) -> str:
    """Markdown that shows `text` as typed, line breaks included."""
    lines = (_FOUND_LATER.split(line.strip()) for line in str(text).splitlines())
    return "  \n".join(_BREAK.join(_PUNCTUATION.sub(r"\\\g<0>", part) for part in line) for line in lines)


def prose(text: str) -> str:
    """Like `plain`, but lines that begin with a dash form a list."""
    blocks = []
    for line in filter(None, map(str.strip, text.splitlines())):
        item = _LIST_ITEM.fullmatch(line)
        blocks.append(f"- {plain(item[1])}\n" if item else f"\n{plain(line)}\n\n")
    return "".join(blocks)


def shorten(text: str, length: int) -> str:
    line = " ".join(text.split())
    return line if len(line) <= length else line[: length - 1].rstrip() + "…"


def when(moment: datetime, *, time: bool = True) -> str:
    """In the shop's time zone, such as "3 Mar, 14:05". The year shows unless it is this one."""
    zone = current_desk().preferences.get(Shop).time_zone
    local = moment.astimezone(zone)
    day = f"{local.day} {local:%b}" + ("" if local.year == now().astimezone(zone).year else f" {local.year}")
    return f"{day}, {local:%H:%M}" if time else day
