"""Tables from any format: a row keeps its column headings, and a question keeps its answer."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate, groupby

from knowledge.readers.blocks import BOLD, QUESTION, Block

ASKS = re.compile(r"(\w+ )?(questions?|q|faq|frage|pregunta|domanda|vraag|pergunta)( text)?\W*", re.I)
ANSWERS = re.compile(
    r"(\w+ )?(answers?|a|response|reply|antwort|r[ée]ponse|respuesta|risposta|antwoord|resposta)( text)?\W*",
    re.I,
)
PRICE = re.compile(r"[$€£¥] ?\d[\d.,]*|\d[\d.,]{0,15} ?[$€£¥]|\d{1,9}[.,]\d\d")
TOPICS = re.compile(r"category|topic|section|subject", re.I)
# What help desks add to an export for their own use.
BOOKKEEPING = re.compile(
    r"(\w*|\w+ )id|#|no\.?|source|metadata|tags?|prompts|suggested ?questions|is\w+only", re.I
)

Rows = list[list[str]]


def blocks_of_table(rows: Rows, headed: bool | None = None) -> Iterator[Block]:
    """`headed` is None where the format doesn't say whether the first row names the columns."""
    rows = [[cell.strip() for cell in row] for row in rows if any(cell.strip() for cell in row)]
    width = max(map(len, rows), default=0)
    used = [column for column in range(width) if any(row[column : column + 1] > [""] for row in rows)]
    rows = [[row[column] if column < len(row) else "" for column in used] for row in rows]
    top = _first_full_row(rows)
    for row in rows[:top]:
        yield Block("paragraph", " ".join(distinct(row)))
    if not (rows := rows[top:]):
        return
    if columns := _question_and_answer(rows):
        yield from _pairs(rows, *columns)
    elif len(rows) > 1 and (_names_columns(rows) if headed is None else headed):
        yield from _rows(*_split_header(rows))
    else:
        for row in rows:
            label, *cells = distinct(row)[:1] if len(distinct(row)) == 1 else filter(None, row)
            yield Block("row", _labelled([(label, "; ".join(cells))]) or label)


def is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"\W{0,3}\d[\d.,\s–-]{0,20}\S{0,4}", cell))


def distinct(row: list[str]) -> list[str]:
    """The filled cells, a merged one counted once."""
    return [" ".join(cell.split()) for i, cell in enumerate(row) if cell and (i == 0 or cell != row[i - 1])]


def _first_full_row(rows: Rows) -> int:
    """Titles and notes above a table fill fewer cells than its rows do."""
    filled = [sum(map(bool, row)) if len(distinct(row)) > 1 else 0 for row in rows]
    usual = Counter(filter(None, filled)).most_common(1)
    enough = max(2, (usual[0][0] + 1) // 2) if usual else 2
    return next((index for index, count in enumerate(filled) if count >= enough), len(rows))


def _names_columns(rows: Rows) -> bool:
    """A table may start with its data: labels and their values, or a price list."""
    first = rows[0]
    if len(first) == 2 and (first[0].endswith(":") or re.match(r"\W{0,2}\d|\S+@", first[1])):
        return False
    prices = (PRICE.fullmatch(a) and PRICE.fullmatch(b) for a, b in zip(first, rows[1], strict=True))
    return max(map(len, first)) <= 100 and not (first[0] and all(map(is_figure, first[1:])) and any(prices))


def _split_header(rows: Rows) -> tuple[list[str], Rows]:
    """Under a heading that spans columns, the next row names each of them."""
    first, second = rows[:2]
    is_merged = len(distinct(first)) < sum(map(bool, first))
    # Saved as CSV, a merged heading leaves blanks after it.
    has_blanks = not all(first[1:]) and all(second) and len(rows) > 2 and any(map(is_figure, rows[2]))
    has_figures = any(is_figure(cell) or PRICE.search(cell) for cell in second)
    if (is_merged or has_blanks) and len(rows) > 2 and not has_figures:
        carried = list(accumulate(first[1:], lambda left, cell: cell or left, initial=first[0]))
        above = first if is_merged else carried
        return [" ".join(distinct(list(pair))) for pair in zip(above, second, strict=True)], rows[2:]
    return first, rows[1:]


def _rows(header: list[str], rows: Rows) -> Iterator[Block]:
    for row in rows:
        if row == header:
            continue
        if len(distinct(row)) == 1 and row[0] == row[-1]:
            yield Block("paragraph", row[0])
        else:
            yield Block("row", _labelled(list(zip(header, row, strict=True))))


def _labelled(cells: list[tuple[str, str]]) -> str:
    parts = []
    for cell, run in groupby(cells, key=lambda named: named[1]):
        names = [name.rstrip(":") for name, _ in run]
        # Long text in neighbouring columns is one merged cell, and is said once.
        if len(cell) > 40 and len(names) > 1:
            names = [", ".join(filter(None, names)) if len(names) <= 4 else ""]
        parts += [f"{name}: {cell}" if name else cell for name in names if cell]
    return " ".join("; ".join(parts).split())


def _question_and_answer(rows: Rows) -> tuple[int, int] | None:
    asks = [column for column, name in enumerate(rows[0]) if ASKS.fullmatch(name)]
    answers = [column for column, name in enumerate(rows[0]) if ANSWERS.fullmatch(name)]
    if asks and answers:
        return asks[0], answers[0]
    for column in range(len(rows[0]) - 1):
        if sum(row[column].endswith("?") for row in rows) > len(rows) / 2:
            return column, column + 1
    return None


def _pairs(rows: Rows, question: int, answer: int) -> Iterator[Block]:
    headed = not rows[0][question].endswith("?")
    header = rows[0] if headed else [""] * len(rows[0])
    topic = next((column for column, name in enumerate(header) if TOPICS.fullmatch(name)), None)
    others = [
        column
        for column, name in enumerate(header)
        if column not in (question, answer, topic) and not BOOKKEEPING.fullmatch(name)
    ]
    current = ""
    for row in rows[headed:]:
        if topic is not None and row[topic] not in ("", current):
            yield Block("heading", current := row[topic], BOLD)
        if row[answer] and row != header:
            details = _labelled([(header[column], row[column]) for column in others])
            if row[question]:
                yield Block("heading", " ".join(row[question].split()), QUESTION)
            yield Block("answer", f"{row[answer]}\n\n{details}".strip())
