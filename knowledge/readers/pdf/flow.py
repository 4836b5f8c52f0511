"""Lines of running text into headings, paragraphs and list items."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, pairwise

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
    def of(cls, pages: list[list[Span]]) -> "Type":
        amounts: Counter[float] = Counter()
        for span in chain(*pages):
            amounts[span.size] += len(span.text)
        body = max(amounts, key=amounts.__getitem__, default=0)
        return cls(body, sorted({round(size) for size in amounts if size > LARGER * body}, reverse=True))

    def level(self, text: Span) -> int | None:
        if len(text.text) > 160 or BULLET.match(text.text) or not re.search(r"[^\W\d]{2}", text.text):
            return None
        if text.size > LARGER * self.body:
            return min(self.larger.index(round(text.size)) + 1, BOLD - 1)
        is_sentence = text.text.endswith((".", "!", ",")) or text.text[0].islower()
        is_step = NUMBER.match(text.text) and text.text.endswith(":")
        return BOLD if text.bold and not is_sentence and not is_step else None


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
    """A sentence that runs over a page's end stays whole, and a lead-in goes with what it leads into."""
    whole: list[Block] = []
    for block in blocks:
        last = whole[-1] if whole else block
        is_cut = last.kind in ("paragraph", "item") and not last.text.endswith(SENTENCE_ENDS)
        if last.page != block.page and is_cut and block.kind == "paragraph" and block.text[:1].islower():
            ending, *rest = re.split(r"(?<=[.!?]) (?=[A-Z])", block.text, maxsplit=1)
            whole[-1] = replace(last, text=f"{last.text} {ending}")
            whole += [replace(block, text=text) for text in rest]
        else:
            if last.page != block.page and last.text.endswith(":"):
                whole[-1] = replace(last, page=block.page)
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
        ends = sorted(other.right for other in nearby if abs(other.left - above.left) <= 3 * above.height)
        margin = ends[len(ends) * 9 // 10]
        if not _continues(above, line, margin, usual_gap):
            yield lines[start:index]
            start = index
    if lines:
        yield lines[start:]


def _continues(above: Span, line: Span, margin: float, usual_gap: float | None) -> bool:
    ends = above.text.endswith(SENTENCE_ENDS)
    change = abs(above.size - line.size) / max(line.size, 1)
    # Had the next word fitted on the line above, the writer broke the line on purpose.
    first_word = (line.right - line.left) * (len(line.text.split()[0]) + 2) / len(line.text)
    had_room = above.right + first_word < margin
    if _is_item(line):
        mid_sentence = not (ends or had_room or _is_item(above) or above.bold != line.bold)
        return mid_sentence and not BULLET.match(line.text) and abs(line.left - above.left) < 1
    if line.text[0].islower() and not ends and change < 0.25:
        return True
    gap = line.top - above.bottom - (0.2 * line.height if usual_gap is None else usual_gap)
    if change > LARGER - 1 or gap > 0.25 * line.height or above.bold != line.bold:
        return False
    is_indented = line.left > above.left + line.height / 2 and not _is_item(above)
    return not had_room and not (ends and (is_indented or line.top < above.top))


def _is_item(line: Span) -> bool:
    return bool(BULLET.match(line.text) or NUMBER.match(line.text))
