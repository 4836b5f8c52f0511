"""A page's spans as running text and tables."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, pairwise
from statistics import median_low

from knowledge.readers.pdf.spans import WIDE_GAP, Span, joined, lines_of

Cell = list[Span]
Row = list[Cell]
Grid = list[list[str]]


def regions(spans: list[Span]) -> Iterator[tuple[list[Span], Grid | None]]:
    """Runs of spans in reading order, each with its cells if it is a table."""
    spans = _by_column(_unstretched(_top_down(spans)))
    start = 0
    for _, run in groupby(_rows(spans), key=lambda row: len(row) > 1):
        for rows in _apart(list(run)):
            end = start + sum(len(cell) for row in rows for cell in row)
            yield spans[start:end], _grid(rows)
            start = end


def _top_down(spans: list[Span]) -> list[Span]:
    """A title or a text box that was drawn late goes before the text that it stands above."""
    starts = [i for i, (a, b) in enumerate(pairwise(spans), 1) if not -1 < (b.top - a.top) / b.height < 5]
    ordered: list[tuple[Span, list[Span]]] = []
    for start, end in pairwise([0, *starts, len(spans)] if spans else []):
        box = joined(spans[start:end])
        below = (i for i, (other, _) in enumerate(ordered) if _is_above(box, other))
        ordered.insert(next(below, len(ordered)), (box, spans[start:end]))
    return [span for _, run in ordered for span in run]


def _is_above(box: Span, other: Span) -> bool:
    narrower = min(box.right - box.left, other.right - other.left)
    return box.bottom <= other.top + 2 and box.overlap(other) > narrower / 2


def _unstretched(spans: list[Span]) -> list[Span]:
    """Justified text has wide spaces too, but a table's gap goes on in the lines above or below."""
    lines = lines_of(spans)
    place = {id(span): index for index, line in enumerate(lines) for span in line}
    whole = spans[:1]
    for before, span in pairwise(spans):
        gap, at = replace(span, left=before.right, right=span.left), place[id(span)]
        if span.shares_line(before) and -1 < (width := (gap.right - gap.left) / span.height) < 3:
            support = _parted(gap, lines[max(at - 8, 0) : at][::-1]) + _parted(gap, lines[at + 1 : at + 9])
            if support < (1 if width > 1 else 2):
                span = joined([whole.pop(), span])
        whole.append(span)
    return whole


def _parted(gap: Span, lines: list[list[Span]]) -> int:
    """How many lines the gap runs through, with text on both sides, before one closes it."""
    count = 0
    for line in lines:
        edges = [gap.left - 1e6, *(x for span in line for x in (span.left, span.right)), gap.right + 1e6]
        clear = [(max(a, gap.left), min(b, gap.right)) for a, b in zip(edges[::2], edges[1::2], strict=True)]
        left, right = max(clear, key=lambda ends: ends[1] - ends[0])
        if right - left < 0.8 * WIDE_GAP * gap.height:
            break
        gap = replace(gap, left=left, right=right)
        count += line[0].left < left < line[-1].right
    return count


def _by_column(spans: list[Span]) -> list[Span]:
    """Scans, and a few programs, give columns of prose line by line across the page."""
    starts = [b.left - b.height / 2 for a, b in pairwise(spans) if b.left > a.right and len(b.text) > 20]
    if len(starts) < 4:
        return spans
    gutter, ordered = median_low(starts), []
    for _, group in groupby(spans, key=lambda span: span.left < gutter < span.right):
        run = list(group)
        left, right = ([span for span in run if (span.left > gutter) == side] for side in (False, True))
        crossings = sum((a.left > gutter) != (b.left > gutter) for a, b in pairwise(run))
        is_woven = crossings > len(run) / 2 and _is_prose(left) and _is_prose(right)
        ordered += _by_column(left) + _by_column(right) if is_woven else run
    return ordered


def _is_prose(spans: list[Span]) -> bool:
    return sum(len(span.text) > 20 and span.text[0].islower() for span in spans) > max(1, len(spans) / 4)


def _rows(spans: list[Span]) -> list[Row]:
    """Cells are drawn one after another, each line under the last. Running text is a row of one cell."""
    rows: list[Row] = []
    for span in spans:
        row = rows[-1] if rows else []
        if row and _is_beside(span, row):
            if len(row) == 1 and (above := _text_above(row[0], span)):
                rows.insert(-1, [row[0][:above]])
                del row[0][:above]
            row.append([span])
        elif cell := _cell_above(span, row):
            cell.append(span)
        else:
            rows.append([[span]])
    return rows


def _is_beside(span: Span, row: Row) -> bool:
    last = row[-1][-1]
    top = min(cell[0].top for cell in row) - 3 * span.height
    return span.left > last.right and top < span.top < max(cell[-1].bottom for cell in row)


def _text_above(cell: Cell, beside: Span) -> int:
    """How many lines belong to the text above a table, and not to its first cell."""
    for index in range(len(cell) - 1, 0, -1):
        line, below = cell[index - 1], cell[index]
        if line.right > beside.left or (line.bottom <= beside.top and line.size != below.size):
            return index
    return 0


def _cell_above(span: Span, row: Row) -> Cell | None:
    under = [cell for cell in row if span.overlap(joined(cell[-3:])) > 0]
    if len(under) != 1 or span.top <= (last := under[0][-1]).top:
        return None
    gap = (span.top - last.bottom) / span.height
    if len(row) == 1:
        return under[0] if gap < 0.5 else None
    if under[0] is not row[0]:
        return under[0] if gap < 1.5 else None
    # In the first column, a line either wraps or starts the next row.
    return under[0] if gap < 0.5 and span.text[0].islower() and not last.text[0].islower() else None


def _apart(rows: list[Row]) -> Iterator[list[Row]]:
    """A wide gap ends a table."""
    start = 0
    for index, (above, row) in enumerate(pairwise(rows), 1):
        gap = min(cell[0].top for cell in row) - max(cell[-1].bottom for cell in above)
        if abs(gap) > 3 * row[0][0].height:
            yield rows[start:index]
            start = index
    yield rows[start:]


def _grid(rows: list[Row]) -> Grid | None:
    """The fullest rows show where the columns are."""
    cells = [[joined(cell) for cell in row] for row in rows]
    width = max(map(len, cells))
    if width < 2 or len(cells) < 2:
        return None
    full = [row for row in cells if len(row) == width]
    columns = [joined(list(column)) for column in zip(*full, strict=True)]
    if sum(a.right > b.left for a, b in pairwise(columns)) > width // 3 or _is_stretched_prose(cells):
        return None
    if len(cells[0]) < width and any(re.search(r"\d", cell.text) for cell in cells[1][1:]):
        columns = _under(cells[0], columns)
    grid = [_placed(row, columns) for row in cells]
    if 2 < len(cells[0]) <= width / 2 and len(cells[1]) == width:
        grid[0] = _spread(cells[0], columns)
    return _unwrapped(grid, cells)


def _is_stretched_prose(cells: list[list[Span]]) -> bool:
    """The spaces of justified text can line up by chance, but its words go on in lower case."""
    is_narrow = all(b.left - a.right < 2 * a.height for row in cells for a, b in pairwise(row))
    lower = [cell.text[0].islower() or cell.text[0] in ",.;" for row in cells for cell in row]
    return (is_narrow or len(cells) == 2) and len(cells) < 5 and sum(lower) >= len(lower) / 3


def _unwrapped(grid: Grid, cells: list[list[Span]]) -> Grid:
    """Drawn line by line, a row's second line looks like a row with cells missing."""
    whole = grid[:1]
    for (above, row), texts in zip(pairwise(cells), grid[1:], strict=True):
        is_close = row[0].top - joined(above).bottom < min(cell.height for cell in row) / 2
        if is_close and not texts[0] and not (all(texts[1:]) and all(whole[-1][1:])):
            whole[-1] = [f"{a} {b}".strip() for a, b in zip(whole[-1], texts, strict=True)]
        else:
            whole.append(texts)
    return whole


def _under(headings: list[Span], columns: list[Span]) -> list[Span]:
    """With figures straight under the headings, a column with none of its own may be a wide space."""
    merged = columns[:1]
    for column in columns[1:]:
        has_own = any(heading.overlap(column) > 0 >= heading.overlap(merged[-1]) for heading in headings)
        shared = not has_own and column.left - merged[-1].right < headings[0].height
        merged.append(joined([merged.pop(), column]) if shared else column)
    return merged


def _placed(row: list[Span], columns: list[Span]) -> list[str]:
    if len(row) == len(columns):
        return [cell.text for cell in row]
    texts = [""] * len(columns)
    for cell in row:
        covered = [index for index, column in enumerate(columns) if cell.overlap(column) > 0]
        for index in covered or [columns.index(max(columns, key=cell.overlap))]:
            texts[index] = f"{texts[index]} {cell.text}".strip()
    return texts


def _spread(labels: list[Span], columns: list[Span]) -> list[str]:
    """A heading centred over several columns reaches half-way to the next one."""
    reach = max(_middle(b) - _middle(a) for a, b in pairwise(labels)) / 2
    nearest = [min(labels, key=lambda label: abs(_middle(label) - _middle(column))) for column in columns]
    pairs = zip(nearest, columns, strict=True)
    return [
        label.text if abs(_middle(label) - _middle(column)) < 0.8 * reach else "" for label, column in pairs
    ]


def _middle(span: Span) -> float:
    return (span.left + span.right) / 2
