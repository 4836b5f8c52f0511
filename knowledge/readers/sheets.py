"""CSV, TSV and XLSX files."""

import re
from collections.abc import Iterator
from dataclasses import replace

from backoffice.spreadsheets import read_tables
from knowledge.readers.blocks import Block, Reading
from knowledge.readers.tables import Rows, blocks_of_table, distinct, is_figure
from knowledge.readers.text import blocks_of_markdown
from knowledge.splitting import render

UNNAMED = re.compile(r"(sheet|tabelle|feuil|hoja|foglio|blad) ?\d*", re.I)
MARKUP = re.compile(r"</(p|a|b|i|li|em|strong|div|span)>|<br ?/?>|\]\(\S|\*\*\w|\\n[\\A-Z\[]")


def read_sheets(suffix: str, data: bytes) -> Reading:
    sheets = [sheet for sheet in read_tables(f"sheet{suffix}", data) if any(map(any, sheet.rows))]
    if suffix == ".xlsx":
        from knowledge.readers.cell_formats import apply_formats

        apply_formats(sheets, data)
    blocks = []
    for sheet in sheets:
        if len(sheets) > 1:
            blocks.append(Block("heading", "" if UNNAMED.fullmatch(sheet.name) else sheet.name, 1))
        for table in _stacked(sheet.rows):
            blocks += map(_without_markup, blocks_of_table(table))
    return Reading(blocks)


def _stacked(rows: Rows) -> Iterator[Rows]:
    """A sheet may hold several tables. After a gap, a row of labels between figures starts another."""
    start = 0
    before: list[str] = []
    for index, row in enumerate(rows):
        if before and any(row) and not any(rows[index - 1]):
            top = index + (len(distinct(row)) == 1)  # under a title
            header, first = [*rows[top : top + 2], [], []][:2]
            columns = zip(header, before, first, strict=False)
            if not any(map(is_figure, header)) and any(
                a and is_figure(b) and is_figure(c) for a, b, c in columns
            ):
                yield rows[start:index]
                start = index
        before = row if any(row) else before
    yield rows[start:]


def _without_markup(block: Block) -> Block:
    """Help desks export answers as HTML or Markdown, with line breaks spelled out."""
    if block.kind != "answer" or not MARKUP.search(block.text):
        return block
    text = re.sub(r"^(\d+\.) *\n+", r"\1 ", block.text.replace("\\n", "\n"), flags=re.M)
    parts = [
        replace(part, kind="paragraph") if part.kind == "heading" else part
        for part in blocks_of_markdown(text)
    ]
    return replace(block, text=render(parts))
