"""Passages as HTML, since Markdown can't highlight across lines. Every piece of text is escaped."""

import re
from html import escape

from backoffice.documents.parsed import Piece

# Translucent, to suit the light and the dark theme.
MARK = "background: rgb(255 200 0 / 0.32); color: inherit; border-radius: 0.2rem; padding: 0.05rem 0"
CITED = "border-left: 3px solid rgb(15 133 123); padding-left: 0.8rem"
AROUND = "opacity: 0.72; font-size: 0.92em; padding-left: calc(0.8rem + 3px)"


def passage_html(text: str, quote: str = "", style: str = "") -> str:
    """Each line of `quote` is highlighted where it stands in `text`."""
    marks = sorted(filter(None, map(str.strip, quote.splitlines())), key=len, reverse=True)
    parts = re.split(f"({'|'.join(map(re.escape, marks))})", text) if marks else [text]
    marked = "".join(
        f'<mark style="{MARK}">{escape(part)}</mark>' if index % 2 else escape(part)
        for index, part in enumerate(parts)
    )
    lines = "".join(map(_line, filter(str.strip, marked.split("\n"))))
    return f'<div style="margin-bottom: 0.7rem; overflow-wrap: anywhere; {style}">{lines}</div>'


def heading_html(piece: Piece, before: Piece | None) -> str:
    """The section and the page, where they change."""
    if (piece.section, piece.page) == ((before.section, before.page) if before else ("", None)):
        return ""
    page = f' <span style="font-weight: 400; opacity: 0.72">page {piece.page}</span>' if piece.page else ""
    return f'<div style="font-weight: 600; margin: 0.9rem 0 0.25rem">{escape(piece.section)}{page}</div>'


def _line(line: str) -> str:
    depth = (len(line) - len(line.lstrip())) // 2
    text, is_item = re.subn(r"^(<mark[^>]*>)?- ", r"\1", line.strip())
    item = f"display: list-item; margin-left: {depth + 1.2}rem" if is_item else f"margin-left: {depth}rem"
    return f'<div dir="auto" style="margin-bottom: 0.3rem; {item}">{text}</div>'
