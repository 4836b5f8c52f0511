"""Tables from any format: a row keeps its column headings, and a question keeps its answer."""

import re
from collections import Counter
from collections.abc import Iterator

from backoffice.spreadsheets import read_tables
from knowledge.readers.blocks import BOLD, QUESTION, Block, Reading

ASKS = re.compile(r"(\w+ )?(questions?|q|faq|frage|pregunta|domanda|vraag|pergunta)( text)?\W*", re.I)
ANSWERS = re.compile(
    r"(\w+ )?(answers?|a|response|reply|antwort|r[ée]ponse|respuesta|risposta|antwoord|resposta)( text)?\W*",
    re.I,
)
TOPICS = re.compile(r"category|topic|section|subject", re.I)
# What help desks add to an export for their own use.
BOOKKEEPING = re.compile(
    r"(\w*|\w+ )id|#|no\.?|source|metadata|tags?|prompts|suggested ?questions|is\w+only", re.I
)
UNNAMED_SHEET = re.compile(r"((sheet|tabelle|feuil|hoja|foglio|blad) ?\d*)?", re.I)

Rows = list[list[str]]


def read_sheets(suffix: str, data: bytes) -> Reading:
    sheets = [sheet for sheet in read_tables(f"sheet{suffix}", data) if any(map(any, sheet.rows))]
    blocks = []
    for sheet in sheets:
        if len(sheets) > 1:
            blocks.append(Block("heading", "" if UNNAMED_SHEET.fullmatch(sheet.name) else sheet.name, 1))
        for table in _stacked(sheet.rows):
            blocks += blocks_of_table(table)
    return Reading(blocks)


def blocks_of_table(rows: Rows, headed: bool | None = None) -> Iterator[Block]:
    """`headed` is None where the format doesn't say whether the first row names the columns."""
    rows = [[cell.strip() for cell in row] for row in rows if any(cell.strip() for cell in row)]
    width = max(map(len, rows), default=0)
    used = [column for column in range(width) if any(row[column : column + 1] > [""] for row in rows)]
    rows = [[row[column] if column < len(row) else "" for column in used] for row in rows]
    top = _first_full_row(rows)
    for row in rows[:top]:
        yield Block("paragraph", " ".join(_distinct(row)))
    if not (rows := rows[top:]):
        return
    if columns := _question_and_answer(rows):
        yield from _pairs(rows, *columns)
    elif len(rows) > 1 and (headed or _names_columns(rows)):
        yield from _rows(*_split_header(rows))
    else:
        yield from (Block("row", (": " if len(row) == 2 else "; ").join(_distinct(row))) for row in rows)


def _stacked(rows: Rows) -> Iterator[Rows]:
    """A sheet may hold several tables. After a gap, a row of labels above figures starts another."""
    start = 0
    for index in range(1, len(rows) - 1):
        if any(rows[index - 1]) or not any(rows[index]):
            continue
        header, *below = rows[index + (len(_distinct(rows[index])) == 1) :][:2]
        before = next((row for row in reversed(rows[max(start, index - 5) : index]) if any(row)), [])
        pairs = list(zip(header, below[0], before, strict=False)) if below else []
        if not _has_figure(header) and any(label and all(map(_is_figure, cells)) for label, *cells in pairs):
            yield rows[start:index]
            start = index
    yield rows[start:]


def _is_figure(cell: str) -> bool:
    return bool(re.fullmatch(r"\W{0,3}\d[\d.,\s–-]{0,20}\S{0,4}", cell))


def _has_figure(row: list[str]) -> bool:
    return any(map(_is_figure, row))


def _distinct(row: list[str]) -> list[str]:
    """The filled cells, a merged one counted once."""
    return [" ".join(cell.split()) for i, cell in enumerate(row) if cell and (i == 0 or cell != row[i - 1])]


def _first_full_row(rows: Rows) -> int:
    """Titles and notes above a table fill fewer cells than its rows do."""
    usual = Counter(len(_distinct(row)) for row in rows if len(_distinct(row)) > 1).most_common(1)
    enough = max(2, (usual[0][0] + 1) // 2) if usual else 2
    return next((index for index, row in enumerate(rows) if len(_distinct(row)) >= enough), len(rows))


def _names_columns(rows: Rows) -> bool:
    """Two columns may be labels and their values, with no headings above them."""
    first = rows[0]
    if len(first) == 2 and (first[0].endswith(":") or re.search(r"[\d@]", first[1])):
        return False
    return max(map(len, first)) <= 100


def _split_header(rows: Rows) -> tuple[list[str], Rows]:
    """Under a heading that spans columns, the next row names each of them."""
    first, second = rows[:2]
    spans = len(_distinct(first)) < sum(map(bool, first))
    if spans and len(rows) > 2 and not _has_figure(second):
        return [" ".join(_distinct(list(pair))) for pair in zip(first, second, strict=True)], rows[2:]
    return first, rows[1:]


def _rows(header: list[str], rows: Rows) -> Iterator[Block]:
    for row in rows:
        if row == header:
            continue
        if len(_distinct(row)) == 1 and row[0] == row[-1]:
            yield Block("paragraph", row[0])
        else:
            yield Block("row", _labelled(list(zip(header, row, strict=True))))


def _labelled(cells: list[tuple[str, str]]) -> str:
    parts = (f"{name.rstrip(':')}: {cell}" if name else cell for name, cell in cells if cell)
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
