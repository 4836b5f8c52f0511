"""Blocks into passages that follow the document's structure."""

import re
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, groupby

from backoffice.documents.parsed import Piece
from knowledge.readers.blocks import LONGEST_HEADING, QUESTION, Block
from knowledge.readers.links import without_links

TARGET = 700
# A list or a paragraph may run over, since a cut would part a rule from its conditions.
LONGEST = 1000
LONGEST_ANSWER = 2000
SENTENCE_END = re.compile(r"(?<=[.!?])(?<!\b[A-Za-z]\.)\s+(?=[^\sa-z])|(?<=[。！？])")


def split(blocks: list[Block], title: str) -> list[Piece]:
    pieces = []
    for headings, body in _sections(blocks):
        section = " › ".join(heading.text[:LONGEST_HEADING] for heading in headings if heading.text)
        last = headings[-1] if headings else Block("heading", title)
        question = last.text if last.level == QUESTION or last.text.endswith("?") else None
        pieces += [Piece(render(run), section, run[-1].page, question) for run in _pack(body)]
    return pieces


def whole_text(blocks: list[Block]) -> str:
    """Markdown that reads back to the same passages, for showing, comparing and editing."""
    parts = []
    above: list[Block] = []
    for headings, body in _sections(blocks):
        for depth, heading in enumerate(headings):
            if heading.text and not any(heading is shown for shown in above):
                parts.append(f"{'#' * min(depth + 2, 6)} {heading.text}")
        parts.append(render(body))
        above = headings
    return "\n\n".join(parts)


def render(blocks: list[Block]) -> str:
    parts = []
    for before, block in zip([None, *blocks], blocks, strict=False):
        tight = before and before.kind == block.kind and block.kind in ("item", "row")
        parts.append("\n" if tight else "\n\n")
        parts.append("  " * block.level + block.text if block.kind == "item" else block.text)
    return "".join(parts).strip()


def _sections(blocks: list[Block]) -> Iterator[tuple[list[Block], list[Block]]]:
    headings: list[Block] = []
    for is_heading, run in groupby(blocks, lambda block: block.kind == "heading"):
        if is_heading:
            for heading in run:
                headings = [above for above in headings if above.level < heading.level] + [heading]
        else:
            yield headings, list(run)


def _pack(blocks: list[Block]) -> Iterator[list[Block]]:
    passage: list[Block] = []
    for unit in (part for group in _groups(blocks) for part in _fit(group)):
        # A scrap says too little to be found by itself.
        room = LONGEST if min(_size(passage), _size(unit)) < TARGET / 5 else TARGET
        if passage and (_size(passage) + _size(unit) > room or unit[-1].page != passage[-1].page):
            yield passage
            passage = []
        repeats_lead = any(block is unit[0] for block in passage)
        passage += unit[repeats_lead:]
    yield passage


def _groups(blocks: list[Block]) -> Iterator[list[Block]]:
    """A list or a table, with the paragraph that leads into it; else one block."""
    group: list[Block] = []
    for block in blocks:
        is_led = group and group[-1].kind == "paragraph" and group[-1].text.endswith(":")
        if group and block.kind not in ("item", "row") and not (is_led and len(group) == 1):
            yield group
            group = []
        group.append(block)
    yield group


def _fit(group: list[Block]) -> Iterator[list[Block]]:
    """Parts that each fit a passage. Every part of a long list repeats the sentence that leads into it."""
    if _size(group) <= LONGEST and group[0].page == group[-1].page:
        yield group
        return
    lead: list[Block] = []
    if (
        group[0].kind == "paragraph"
        and len(group) > 1
        and (group[1].kind != "row" or group[0].text[-1] != ".")
    ):
        text = group[0].text
        start = max((end.end() for end in SENTENCE_END.finditer(text[:-1])), default=0)
        if len(text) - start <= TARGET / 2:
            yield from ([part] for part in _cut(replace(group[0], text=text[:start].strip())) if start)
            lead, group = [replace(group[0], text=text[start:])], group[1:]
    part: list[Block] = []
    for block in chain.from_iterable(map(_cut, group)):
        room = LONGEST if block.level else TARGET
        if part and (_size([*lead, *part, block]) > room or block.page != part[-1].page):
            yield lead + part
            part = []
        part.append(block)
    yield lead + part


def _cut(block: Block) -> Iterator[Block]:
    """A long block in even parts, between sentences."""
    if len(without_links(block.text)) <= (LONGEST_ANSWER if block.kind == "answer" else LONGEST):
        yield block
        return
    even = len(block.text) / -(-len(block.text) // TARGET)
    text = ""
    for sentence in SENTENCE_END.split(block.text):
        clauses = (
            [sentence]
            if len(sentence) <= LONGEST
            else textwrap.wrap(sentence, TARGET, break_on_hyphens=False)
        )
        for clause in clauses:
            if text and (len(text) + len(clause) / 2 > even or len(text) + len(clause) >= LONGEST):
                yield replace(block, text=text)
                text = ""
            text = f"{text} {clause}".strip()
    yield replace(block, text=text)


def _size(blocks: list[Block]) -> int:
    return sum(len(without_links(block.text)) + 2 for block in blocks)
