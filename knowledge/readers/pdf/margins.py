"""What is printed on a page without being part of the text: headers, footers and the table of contents."""

import re
from collections import Counter
from itertools import pairwise
from statistics import mode

from knowledge.readers.pdf.flow import Type
from knowledge.readers.pdf.spans import Span, joined, lines_of

PAGE_NUMBER = re.compile(r"\bpage (\d+|[ivx]+)\b|^\W*(\d+|[ivx]+)\W*$", re.I)
CONTENTS_ENTRY = re.compile(r"(?:\. ?){5}\s*(\d{1,4})$")
EDGE_LINES = 3


def without_margins(pages: list[list[Span]]) -> list[list[Span]]:
    body_size = Type.of(pages).body
    edges = [_edges(spans) for spans in pages]
    seen = Counter(
        wording
        for number, page in enumerate(edges, 1)
        for wording in {wording for line in page for wording in _wordings(line, number, body_size)}
    )
    often = max(2, 0.3 * len(pages))
    kept = []
    for number, (spans, edge) in enumerate(zip(pages, edges, strict=True), 1):
        running = [
            line
            for line in edge
            if any(seen[wording] >= often for wording in _wordings(line, number, body_size))
            or re.fullmatch(rf"\W*(page )?{number}( ?(of|/) ?\d+)?\W*", joined(line).text, re.I)
        ]
        dropped = {id(span) for line in running + _contents(lines_of(spans), len(pages)) for span in line}
        kept.append([span for span in spans if id(span) not in dropped])
    return kept


def _edges(spans: list[Span]) -> list[list[Span]]:
    """The top and bottom lines, and whatever is printed sideways."""
    upright = mode(span.turns for span in spans) if spans else 0
    lines = lines_of([span for span in spans if span.turns == upright])
    return _edge(lines) + _edge(lines[::-1]) + [[span] for span in spans if span.turns != upright]


def _edge(lines: list[list[Span]]) -> list[list[Span]]:
    """The outermost lines, as far as a gap sets them off. A table's repeated heading stays."""
    for count in range(min(EDGE_LINES, len(lines) - 1), 0, -1):
        outer, inner = lines[count - 1][0], lines[count][0]
        gap = max(inner.top - outer.bottom, outer.top - inner.bottom) / min(outer.height, inner.height)
        if gap > 0.6 or outer.size < 0.9 * inner.size:
            return [line for line, next in pairwise(lines[: count + 1]) if not _is_row(line, next)]
    return []


def _is_row(line: list[Span], next: list[Span]) -> bool:
    in_columns = all(a.overlap(b) > -2 * a.height for a, b in zip(line, next, strict=False))
    return len(line) == len(next) > 1 and in_columns and abs(line[0].top - next[0].top) < 3 * line[0].height


def _wordings(line: list[Span], page: int, body_size: float) -> set[tuple[str, int]]:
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


def _contents(lines: list[list[Span]], pages: int) -> list[list[Span]]:
    """A price list has dotted lines too, but its figures are not rising page numbers."""
    entries = [(line, int(end[1])) for line in lines if (end := CONTENTS_ENTRY.search(joined(line).text))]
    numbers = [number for _, number in entries]
    is_contents = len(entries) >= 3 and numbers == sorted(numbers) and numbers[-1] <= pages
    return [line for line, _ in entries] if is_contents else []
