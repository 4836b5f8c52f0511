"""A row, with its cells named by field, and reading those cells."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import TypeVar

from backoffice.errors import Refusal
from backoffice.orders.importing.cells import Unclear, amount, moment
from backoffice.orders.importing.vocabulary import fields

Value = TypeVar("Value")

WRITTEN_WITH_EITHER_SIGN = ("discount", "item_discount", "refunded")


class BadCell(Refusal):
    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row = row


@dataclass
class Row:
    number: int
    cells: dict[str, str]  # without the empty ones
    headings: dict[str, str]

    def amount(self, name: str, decimal_comma: bool | None) -> Decimal:
        value = self._parsed(name, amount, decimal_comma)
        return abs(value) if name in WRITTEN_WITH_EITHER_SIGN else value

    def moment(self, name: str, day_first: bool | None, zone: tzinfo) -> datetime:
        return self._parsed(name, moment, day_first, zone)

    def _parsed(self, name: str, parse: Callable[..., Value], *how: object) -> Value:
        try:
            return parse(self.cells[name], *how)
        except Unclear:
            raise
        except Refusal as refusal:
            raise BadCell(
                self.number, f"{self.headings.get(name) or fields()[name].label}: {refusal}"
            ) from None
