"""A workbook's cells as people see them. Stored, "15%" is 0.15 and "$4.90" is 4.9."""

import io
import re
from decimal import ROUND_HALF_UP, Decimal, localcontext

from openpyxl import load_workbook

from backoffice.spreadsheets import Sheet

# Quoted or escaped text, a currency such as [$€-407], and what only colours or pads a cell.
LITERAL = re.compile(r'"([^"]*)"|\\(.)|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].')
DIGITS = re.compile(r"[#0?][#0?,]*(?:\.([0#?]+))?")
SIMPLE = re.compile(rf"([^#0?]*)({DIGITS.pattern})([^#0?]*)")


def apply_formats(sheets: list[Sheet], data: bytes) -> None:
    """Also repeats a merged cell in each place that it covers."""
    workbook = load_workbook(io.BytesIO(data), data_only=True)
    for sheet in sheets:
        cells = workbook[sheet.name]
        for top, row in enumerate(sheet.rows, 1):
            for left in (left for left, text in enumerate(row, 1) if text):
                cell = cells.cell(top, left)
                if type(cell.value) in (int, float):
                    row[left - 1] = shown(row[left - 1], cell.number_format)
        for merged in cells.merged_cells.ranges:
            rows = sheet.rows[merged.min_row - 1 : merged.max_row]
            for row in rows:
                for column in range(merged.min_col - 1, min(merged.max_col, len(row))):
                    row[column] = rows[0][merged.min_col - 1]


def shown(number: str, format: str) -> str:
    """With its sign, unit and decimals. A format of any other kind leaves the number as it is."""
    positive = format.partition(";")[0]
    parts = SIMPLE.fullmatch(LITERAL.sub(lambda found: found[1] or found[2] or found[3] or "", positive))
    if not parts or parts[2].endswith(","):
        return number
    before, digits, decimals, after = parts.groups("")
    value = Decimal(number) * (100 if "%" in LITERAL.sub("", positive) else 1)
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{abs(value):{',' * (',' in digits)}.{len(decimals)}f}"
    padded = text.zfill(digits.count("0") + bool(decimals)) if "#" not in digits else text
    return f"{'-' * (value < 0)}{before}{padded}{after}".strip()
