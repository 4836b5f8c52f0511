"""A table's orders, with the rows that are bad and the questions that the file leaves open."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import tzinfo

from backoffice.errors import Refusal
from backoffice.orders.importing.assembly import Assembler
from backoffice.orders.importing.cells import Choice, Unclear, readings, shows_day_first, shows_decimal_comma
from backoffice.orders.importing.layout import PRICES, Layout
from backoffice.orders.importing.lines import CreditNote
from backoffice.orders.importing.rows import BadCell, Row
from backoffice.orders.importing.table import Table, split_heading
from backoffice.orders.importing.vocabulary import cleaned, fields
from backoffice.orders.importing.woocommerce import item_cells, item_columns, refunded_total
from backoffice.orders.records import OrderInput, bare_number
from backoffice.text import words

Progress = Callable[[int, int], None]

SUMS = re.compile(r"(grand |sub-?)?(totals?|totale|totaal|sum|summe|gesamt|gesamtsumme) ?:?", re.IGNORECASE)


@dataclass(frozen=True, order=True)
class BadRow:
    row: int
    order: str
    cause: str

    def __str__(self) -> str:
        return f"Row {self.row}" + (f" (order {self.order})" if self.order else "") + f": {self.cause}"


def shown_by_cells(table: Table, columns: dict[str, str]) -> dict[str, bool]:
    """The choices of a layout that the cells leave no doubt of."""

    def cells(kind: str) -> set[str]:
        headings = [heading for name, heading in columns.items() if fields()[name].kind == kind]
        return set().union(*map(table.cells, headings))

    shown = {
        "day_first": shows_day_first(cells("date")),
        "decimal_comma": shows_decimal_comma(cells("amount")),
    }
    return {name: value for name, value in shown.items() if value is not None}


class Reading:
    """Yields the orders one at a time, so that a large file isn't held twice. The lists fill as it goes."""

    def __init__(self, table: Table, layout: Layout, zone: tzinfo, progress: Progress | None = None) -> None:
        self._table, self._headings, self._progress = table, layout.columns, progress
        self._places = [(name, table.headings.index(heading)) for name, heading in layout.columns.items()]
        self._packed = item_columns(table)
        signs = (split_heading(layout.columns[name])[1] for name in PRICES if name in layout.columns)
        priced = bool(self._packed or layout.columns.keys() & PRICES)
        self.assembler = Assembler(layout, zone, priced, next(filter(None, signs), ""))
        self.bad_rows: set[BadRow] = set()
        self.questions: dict[Choice, str] = {}
        self.credit_notes: dict[str, None] = {}
        self.rows_of: dict[str, list[int]] = defaultdict(list)
        self._group(table.headings.index(layout.columns["number"]))

    def __iter__(self) -> Iterator[OrderInput]:
        progress, self._progress = self._progress, None  # its page is gone by a second pass
        for done, (number, places) in enumerate(self.rows_of.items()):
            if progress and done % 2000 == 0:
                progress(done, len(self.rows_of))
            try:
                yield self.assembler.order(number, [row for place in places for row in self._rows(place)])
            except CreditNote:
                self.credit_notes[number] = None
            except Unclear as question:
                self.questions.setdefault(question.choice, str(question))
            except BadCell as bad:
                self.bad_rows.add(BadRow(bad.row, number, str(bad)))
            except Refusal as refusal:
                self.refuse(number, str(refusal))

    def refuse(self, number: str, cause: str) -> None:
        self.bad_rows.add(BadRow(self._table.first_row + self.rows_of[number][0], number, cause))

    def _group(self, column: int) -> None:
        table, above = self._table, ""
        for place, row in enumerate(table.rows):
            number = bare_number(cleaned(row[column]))
            if number.endswith(".0") and number[:-2].isdigit():  # saved by a program that took it for a float
                number = number[:-2]
            if not row[0].lstrip("#").isdigit() and self._is_furniture(row, column):
                above = ""
            elif number or (above and self._continues(place, above)):
                above = number or above
                self.rows_of[above].append(place)
            else:
                above = ""
                self.bad_rows.add(BadRow(table.first_row + place, "", "There is no order number."))

    def _is_furniture(self, row: list[str], column: int) -> bool:
        """An empty row, the headings again, a sum, or a remark on a line of its own."""
        filled = list(filter(None, row))
        if not filled or row[column] == self._table.headings[column]:
            return True
        if len(filled) == 1 and row[0] and len(words(row[0])) not in (1, 2):
            return True
        return bool(SUMS.fullmatch(filled[0])) and (
            row[column] in ("", filled[0]) or all(readings(cell)[:2] != (None, None) for cell in filled[1:])
        )

    def _continues(self, place: int, number: str) -> bool:
        """In a sheet made by hand, an order's later rows hold only their items."""
        first, this = (self._rows(one, whole=False)[0].cells for one in (self.rows_of[number][0], place))
        of_order = [name for name in first if name != "number" and not name.startswith("item_")]
        return bool(of_order and this) and all(name.startswith("item_") for name in this)

    def _rows(self, place: int, whole: bool = True) -> list[Row]:
        row, number = self._table.rows[place], self._table.first_row + place
        if whole and any(row[len(self._table.headings) :]):
            raise BadCell(
                number, "The row has more cells than there are headings. Look for a stray separator."
            )
        cells = {
            name: cell for name, column in self._places if row[column] and (cell := cleaned(row[column]))
        }
        if self._packed and "refunded" in cells:
            cells["refunded"] = refunded_total(cells["refunded"])
        packed = [Row(number, item_cells(row[column]), {}) for column in self._packed if row[column]]
        return [Row(number, cells, self._headings), *packed]
