"""Plain text and Markdown."""

import re
from functools import cache

from markdown_it import MarkdownIt

from backoffice.errors import Refusal
from backoffice.spreadsheets import decode
from knowledge.readers.blocks import Block, Reading
from knowledge.readers.html import blocks_of_html

FRONT_MATTER = re.compile(r"(---|\+\+\+) *\n(?=\s*+[\w-]+ ?[:=])(.*?)\n\1 *$", re.S | re.M)
TITLE_FIELD = re.compile(r"^title[ \t]*[:=][ \t]*(\w.*|\".+\"|'.+')", re.M | re.I)
UNDERLINED = re.compile(r"^(\S.{0,120})\n(?:(={3,})|-{3,})[ \t]*$|^(#{1,6}) +(\S.*)$", re.M)
RULE = re.compile(r"^[ \t]*[-=_*]{3,}[ \t]*$", re.M)
# What a site generator would fill in: its tags, a link's address, and attributes for styling.
TEMPLATE_TAG = re.compile(r"\{%[^%\n]{0,200}%\}|(?<=\]\()\{\{[^}\n]{0,200}\}\}|\{:[^}\n]{0,200}\}")


def text_of(data: bytes) -> str:
    text = decode(data)
    if "\0" in text:
        raise Refusal("The file is not text. Save it as text in UTF-8.")
    return "\n".join(text.splitlines())


def read_text(data: bytes) -> Reading:
    text, blocks, start = text_of(data), [], 0
    for heading in UNDERLINED.finditer(text):
        blocks += _paragraphs(text[start : heading.start()])
        level = len(heading[3]) if heading[3] else 1 if heading[2] else 2
        blocks.append(Block("heading", (heading[1] or heading[4]).strip(), level))
        start = heading.end()
    return Reading(blocks + _paragraphs(text[start:]))


def read_markdown(data: bytes) -> Reading:
    text, title = text_of(data).lstrip(), None
    if front := FRONT_MATTER.match(text):
        text, title = text[front.end() :], TITLE_FIELD.search(front[2])
    return Reading(blocks_of_markdown(text), title[1].strip("\"' ") if title else "")


def blocks_of_markdown(text: str) -> list[Block]:
    return blocks_of_html(_markdown().render(TEMPLATE_TAG.sub("", text)))


@cache
def _markdown() -> MarkdownIt:
    # In a policy, an indented line is prose and not code.
    return (
        MarkdownIt("commonmark", {"breaks": True, "maxNesting": 100})
        .enable(["table", "strikethrough"])
        .disable("code")
    )


def _paragraphs(text: str) -> list[Block]:
    return [Block("paragraph", part) for part in re.split(r"\n[ \t]*\n", RULE.sub("", text)) if part.strip()]
