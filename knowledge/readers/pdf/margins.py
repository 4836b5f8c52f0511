"""What is printed on a page without being part of the text: headers, footers and the table of contents."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import partial
from itertools import chain, pairwise, takewhile
from statistics import mode

from knowledge.readers.pdf.flow import Type
from knowledge.readers.pdf.spans import Span, joined, lines_of

PAGE_NUMBER = re.compile(r"\bpage (\d+|[ivx]+)\b|^\W*(\d+|[ivx]+)\W*$", re.I)
CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*(\d{1,4})$")
EDGE_LINES = 4


Line = list[Span]


def without_margins(pages: list[list[Span]]) -> list[list[Span]]:
    body_size = Type.of(pages).body
    edges = [_edges(spans) for spans in pages]
    seen = Counter(
        wording
        for number, page in enumerate(edges, 1)
        for wording in {w for line in chain(*chain(*page)) for w in _wordings(line, number, body_size)}
    )

    def is_running(number: int, lines: list[Line]) -> bool:
        return all(
            any(seen[wording] >= max(2, 0.3 * len(pages)) for wording in _wordings(line, number, body_size))
            or re.fullmatch(rf"\W*(page )?{number}( ?(of|/) ?\d+)?\W*", joined(line).text, re.I)
            for line in lines
        )

    kept = []
    for number, (spans, page) in enumerate(zip(pages, edges, strict=True), 1):
        running = [lines for edge in page for lines in takewhile(partial(is_running, number), edge)]
        dropped = {
            id(span) for line in chain(*running, _contents(lines_of(spans), len(pages))) for span in line
        }
        kept.append([span for span in spans if id(span) not in dropped])
    return kept


def _edges(spans: list[Span]) -> list[list[list[Line]]]:
    """The top, the bottom, and whatever is printed sideways."""
    upright = mode(span.turns for span in spans) if spans else 0
    lines = lines_of([span for span in spans if span.turns == upright])
    sideways = ([[[span]]] for span in spans if span.turns != upright)
    return [list(_set_off(lines)), list(_set_off(lines[::-1])), *sideways]


def _set_off(lines: list[Line]) -> Iterator[list[Line]]:
    """The outermost lines in groups, as gaps part them. A table's repeated heading is none of them."""
    outermost = [joined(line) for line in lines[: EDGE_LINES + 2]]
    gaps = [max(b.top - a.bottom, a.top - b.bottom) / min(a.height, b.height) for a, b in pairwise(outermost)]
    start = 0
    for index, (line, next) in enumerate(pairwise(lines[: EDGE_LINES + 1]), 1):
        if _is_row(line, next):
            return
        gap, following = [*gaps[index - 1 : index + 1], 0][:2]
        if gap > min(max(0.8, 1.2 * following), 1.5) or line[0].size < 0.9 * next[0].size:
            yield lines[start:index]
            start = index


def _is_row(line: Line, next: Line) -> bool:
    in_columns = all(a.overlap(b) > -2 * a.height for a, b in zip(line, next, strict=False))
    return len(line) == len(next) > 1 and in_columns and abs(line[0].top - next[0].top) < 3 * line[0].height


def _wordings(line: Line, page: int, body_size: float) -> set[tuple[str, int]]:
    """The line at its height, and the same with each number taken to count pages."""
    whole = joined(line)
    texts = {whole.text}
    if whole.size < 0.8 * body_size:
        texts.add(re.sub(r"\d+", "#", whole.text))
    if whole.size <= 1.3 * body_size:
        texts.add(PAGE_NUMBER.sub("#", whole.text))
        for number in re.finditer(r"\d{1,6}", whole.text[:300]):
            texts.add(f"{whole.text[: number.start()]}#{int(number[0]) - page}{whole.text[number.end() :]}")
    return {(text, round(whole.top / 10)) for text in texts}


def _contents(lines: list[Line], pages: int) -> list[Line]:
    """A price list has dotted lines too, but its figures are not rising page numbers."""
    entries = [(line, int(end[1])) for line in lines if (end := CONTENTS_ENTRY.search(joined(line).text))]
    numbers = [number for _, number in entries]
    is_contents = len(entries) >= 3 and numbers == sorted(numbers) and numbers[-1] <= pages
    return [line for line, _ in entries] if is_contents else []
