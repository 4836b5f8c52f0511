"""Rows as CSV that a spreadsheet opens correctly and never runs."""

import csv
import io
from collections.abc import Iterable, Sequence

FORMULA_STARTS = tuple("=+-@＝＋－＠")


def to_csv(header: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """Pass numbers as numbers: text such as "-5" is marked as text, like any possible formula."""
    text = io.StringIO()
    # Quotes keep a cell whole where a spreadsheet also splits at semicolons and tabs.
    writer = csv.writer(text, quoting=csv.QUOTE_ALL)
    writer.writerow(map(inert, header))
    writer.writerows(map(inert, row) for row in rows)
    # Without the byte-order mark, Excel reads the file in a local encoding.
    return text.getvalue().encode("utf-8-sig")


def inert(cell: object) -> object:
    """Also for a table on a page, which can be copied into a spreadsheet."""
    if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS):
        return f"'{cell}"
    return cell
