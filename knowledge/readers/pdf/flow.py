"""Lines of running text into headings, paragraphs and list items."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

from knowledge.outline import BULLET, NUMBER
from knowledge.readers.blocks import BOLD, Block
from knowledge.readers.pdf.spans import Span, joined

LARGER = 1.08
SENTENCE_ENDS = (".", "!", "?", ":", "”", '"', "。")


@dataclass(frozen=True)
class Type:
    """The size of a document's body text, and the larger ones, largest first."""

    body: float
    larger: list[int]

    @classmethod
    def of(cls, spans: list[Span]) -> "Type":
        amounts: Counter[float] = Counter()
        for span in spans:
            amounts[span.size] += len(span.text)
        body = max(amounts, key=amounts.__getitem__, default=0)
        return cls(body, sorted({round(size) for size in amounts if size > LARGER * body}, reverse=True))

    def level(self, text: Span) -> int | None:
        if len(text.text) > 160 or BULLET.match(text.text) or not re.search(r"[^\W\d]{2}", text.text):
            return None
        if text.size > LARGER * self.body:
            return min(self.larger.index(round(text.size)) + 1, BOLD - 1)
        is_sentence = text.text.endswith((".", "!", ",")) or text.text[0].islower()
        return BOLD if text.bold and not is_sentence else None


def blocks_of_flow(spans: list[Span], type: Type, page: int) -> Iterator[Block]:
    indents: list[float] = []
    for lines in _paragraphs(_lines(spans)):
        whole = joined(lines)
        bullet = BULLET.match(whole.text)
        if level := type.level(whole):
            indents = []
            yield Block("heading", whole.text, level, page)
        elif bullet or NUMBER.match(whole.text):
            start, near = lines[0].left, lines[0].height
            indents = [left for left in indents if near / 2 < start - left < 10 * near] + [start]
            text = "- " + whole.text[bullet.end() :] if bullet else whole.text
            yield Block("item", text, len(indents) - 1, page)
        else:
            indents = []
            yield Block("paragraph", whole.text, page=page)


def across_pages(blocks: list[Block]) -> list[Block]:
    """A sentence that runs over a page's end stays whole, on the page where it starts."""
    whole: list[Block] = []
    for block in blocks:
        last = whole[-1] if whole else block
        is_cut = last.kind in ("paragraph", "item") and not last.text.endswith(SENTENCE_ENDS)
        if last.page != block.page and is_cut and block.kind == "paragraph" and block.text[:1].islower():
            ending, *rest = re.split(r"(?<=[.!?]) (?=[A-Z])", block.text, maxsplit=1)
            whole[-1] = replace(last, text=f"{last.text} {ending}")
            whole += [replace(block, text=text) for text in rest]
        else:
            whole.append(block)
    return whole


def _lines(spans: list[Span]) -> list[Span]:
    lines: list[Span] = []
    for span in spans:
        lines.append(joined([lines.pop(), span]) if lines and span.shares_line(lines[-1]) else span)
    return lines


def _paragraphs(lines: list[Span]) -> Iterator[list[Span]]:
    gaps = sorted(b.top - a.bottom for a, b in pairwise(lines) if b.top > a.top and b.text[0].islower())
    usual_gap = gaps[len(gaps) // 2] if gaps else None
    start = 0
    for index, (above, line) in enumerate(pairwise(lines), 1):
        nearby = lines[max(index - 15, 0) : index + 15]
        margin = max(other.right for other in nearby if abs(other.left - above.left) <= 3 * above.height)
        if not _continues(above, line, margin, usual_gap):
            yield lines[start:index]
            start = index
    if lines:
        yield lines[start:]


def _continues(above: Span, line: Span, margin: float, usual_gap: float | None) -> bool:
    if abs(above.size - line.size) > (LARGER - 1) * line.size or BULLET.match(line.text):
        return False
    ends = above.text.endswith(SENTENCE_ENDS)
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
    had_room = above.right + first_word < margin
    if NUMBER.match(line.text):
        return not (
            ends
            or had_room
            or NUMBER.match(above.text)
            or above.bold != line.bold
            or line.left < above.left - 1
            or above.text.endswith((";", "and", "or"))
        )
    if line.text[0].islower() and not ends:
        return True
    gap = line.top - above.bottom - (0.2 * line.height if usual_gap is None else usual_gap)
    if gap > 0.25 * line.height or above.bold != line.bold:
        return False
    if line.top < above.top:
        return not ends and not had_room
    return not had_room and not (
        ends
        and line.left > above.left + line.height / 2
        and not NUMBER.match(above.text)
        and not BULLET.match(above.text)
    )
