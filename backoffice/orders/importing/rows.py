"""One order out of its rows."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, tzinfo
from decimal import Decimal
from typing import Any, TypeVar

from pydantic import ValidationError

from backoffice.errors import Refusal
from backoffice.orders.importing.cells import Unclear, amount, currency_of, moment, readings
from backoffice.orders.importing.layout import Layout
from backoffice.orders.importing.statuses import standing
from backoffice.orders.importing.vocabulary import fields, squeezed
from backoffice.orders.merging import decimals
from backoffice.orders.records import OrderInput

Cells = dict[str, str]
Value = TypeVar("Value")

AMOUNTS = ("total", "shipping", "tax", "discount", "refunded")
ITEM_AMOUNTS = {
    "item_price": "unit_price",
    "item_discount": "discount",
    "item_tax": "tax",
    "item_total": "total",
}
WRITTEN_WITH_EITHER_SIGN = ("discount", "item_discount", "refunded")
DATES = ("ordered_at", "fulfilled_at", "delivered_at")
TEXTS = (
    "customer_name",
    "email",
    "country",
    "carrier",
    "tracking_number",
    "tracking_url",
    "payment_reference",
)
# Rows that share a number but differ in one of these are two orders, or two versions of one.
MUST_AGREE = (*AMOUNTS, "currency", "email", "customer_name", "status", "payment_status")
PACKED = {
    "name": "item_name",
    "sku": "item_sku",
    "quantity": "item_quantity",
    "total": "item_total",
    "tax": "item_tax",
}
ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+", re.IGNORECASE)


class CreditNote(Exception):
    """Goods or money going back, under a number of its own: not an order."""


class BadCell(Refusal):
    def __init__(self, row: int, cause: str) -> None:
        super().__init__(cause)
        self.row = row


@dataclass
class Row:
    number: int
    cells: Cells  # by field, without the empty ones


@dataclass
class OrderReader:
    layout: Layout
    zone: tzinfo
    priced: bool
    heading_currency: str
    bare_dollars: bool = False
    _decimal_comma: bool | None = field(init=False, default=None)  # for the order being read

    def read(self, number: str, rows: Sequence[Row]) -> OrderInput:
        shared = self._shared(rows)
        cells = {name: row.cells[name] for name, row in shared.items()}
        order = _texts(number, rows, cells) | standing(cells, self.priced)
        order["currency"] = self._currency(rows, cells)
        order |= {name: self._date(name, rows) for name in DATES if name in cells}
        order |= {name: self._amount(shared[name], name) for name in AMOUNTS if name in cells}
        self._add_items(order, rows)
        if order.pop("fully_refunded", False) and not order.get("refunded"):
            order["refunded"] = order.get("total")
        if self.layout.paid and self.priced and "paid" not in order and order.get("status") != "cancelled":
            order["paid"] = True
        try:
            return OrderInput(**order)
        except ValidationError as error:
            first = error.errors()[0]
            what, why = str(first["loc"][-1]).replace("_", " "), first["msg"].removeprefix("Value error, ")
            raise Refusal(f"The {what} is not valid: {why.lower()}.") from None

    def _shared(self, rows: Sequence[Row]) -> dict[str, Row]:
        """For each field, the first row that has it."""
        shared = dict.fromkeys(rows[0].cells, rows[0])
        for row in rows[1:]:
            for name, cell in row.cells.items():
                known = shared.setdefault(name, row).cells[name]
                if cell != known and name in MUST_AGREE and not _agree(name, known, cell):
                    both = f"“{cell}” here and “{known}” in row {shared[name].number}"
                    raise BadCell(row.number, f"The same order has {self.layout.columns[name]} {both}.")
        return shared

    def _currency(self, rows: Sequence[Row], cells: Cells) -> str | None:
        stated = currency_of(cells["currency"]) if "currency" in cells else ""
        if stated is None:
            raise Refusal(f"“{cells['currency']}” is not a currency code such as USD.")
        amounts = (row.cells[name] for row in rows for name in (*AMOUNTS, *ITEM_AMOUNTS) if name in row.cells)
        shown = {stated or self.heading_currency, *(readings(cell)[2] for cell in amounts)} - {""}
        if stated not in ("", "$", "JPY"):
            shown.discard("JPY" if stated == "CNY" else "")  # both are written ¥
        if len(shown - {"$"}) > 1:
            raise Refusal(f"The order mixes {' and '.join(sorted(shown - {'$'}))}.")
        currency = next(iter(shown - {"$"}), self.layout.currency if self.priced else None)
        if currency is None and shown:
            currency, self.bare_dollars = "USD", True
        self._decimal_comma = self.layout.decimal_comma
        if currency and self._decimal_comma is None and decimals(currency) == 0:
            self._decimal_comma = any(
                "." in row.cells.get(name, "") for row in rows for name in ("total", "item_price")
            )
        return currency

    def _amount(self, row: Row, name: str) -> Decimal:
        value = self._cell(row, name, amount, self._decimal_comma)
        return abs(value) if name in WRITTEN_WITH_EITHER_SIGN else value

    def _date(self, name: str, rows: Sequence[Row]) -> datetime:
        """An order in two parcels has arrived when the last one has."""
        spellings = {row.cells[name]: row for row in rows if name in row.cells}.values()
        moments = [self._cell(row, name, moment, self.layout.day_first, self.zone) for row in spellings]
        return min(moments) if name == "ordered_at" else max(moments)

    def _cell(self, row: Row, name: str, parse: Callable[..., Value], *how: object) -> Value:
        try:
            return parse(row.cells[name], *how)
        except Unclear:
            raise
        except Refusal as refusal:
            heading = self.layout.columns.get(name) or fields()[name].label
            raise BadCell(row.number, f"{heading}: {refusal}") from None

    def _add_items(self, order: dict[str, Any], rows: Sequence[Row]) -> None:
        lines = [line for row in rows if (line := self._line(row, needs_price="total" not in order))]
        going_back = [line["quantity"] < 0 or _worth(line) < 0 for line in lines]
        if order.get("total", 0) < 0 or (lines and all(going_back)):
            raise CreditNote
        half = lines[: len(lines) // 2]
        pasted_twice = "total" in order and half and half * 2 == lines
        if pasted_twice and sum(map(_worth, lines)) - order.get("discount", 0) > order["total"]:
            lines = half
        order["items"] = []
        for line in lines:
            if line["quantity"] < 0:  # goods that came back
                if "refunded" not in self.layout.columns:
                    order["refunded"] = order.get("refunded", 0) + abs(_worth(line))
            elif _worth(line) < 0:  # a voucher, entered as an item
                order["discount"] = order.get("discount", 0) - _worth(line)
            elif line["quantity"]:
                order["items"].append(line)

    def _line(self, row: Row, needs_price: bool) -> dict[str, Any] | None:
        cells = row.cells
        if not cells.keys() & {"item_name", "item_sku", "item_price", "item_total"}:
            return None
        line: dict[str, Any] = {
            name: self._amount(row, column) for column, name in ITEM_AMOUNTS.items() if column in cells
        }
        if needs_price and self.priced and line.keys().isdisjoint(("unit_price", "total")):
            raise BadCell(row.number, "The item has no price, and the order no total.")
        quantity = self._amount(row, "item_quantity") if "item_quantity" in cells else 1
        if quantity != int(quantity) or (
            "item_quantity" not in cells and "item_quantity" in self.layout.columns
        ):
            raise BadCell(
                row.number, f"The quantity “{cells.get('item_quantity', '')}” is not a whole number."
            )
        if "item_grams" in cells:
            line["grams"] = round(self._amount(row, "item_grams"))
        name = cells.get("item_name") or cells.get("item_sku") or "Unnamed item"
        return line | {"name": name, "sku": cells.get("item_sku"), "quantity": int(quantity)}


def unpacked(cell: str) -> Cells:
    """One of WooCommerce's item columns. Its total is after every coupon."""
    parts = (part.partition(":") for part in re.split(r"\|(?=[\w -]+:)", cell))
    return {
        PACKED[key]: value.strip()
        for key, _, value in reversed(list(parts))
        if key in PACKED and value.strip()
    }


def _texts(number: str, rows: Sequence[Row], cells: Cells) -> dict[str, Any]:
    texts = {name: cells[name] for name in TEXTS if name in cells} | {"number": number}
    if "customer_name" not in texts and ("first_name" in cells or "last_name" in cells):
        texts["customer_name"] = f"{cells.get('first_name', '')} {cells.get('last_name', '')}"
    codes = [row.cells["tracking_number"] for row in rows if "tracking_number" in row.cells]
    for code in filter(ROUNDED.fullmatch, (number, *codes)):
        raise Refusal(f"A spreadsheet rounded a long number to “{code}”. Export it again, as text.")
    return texts | ({"tracking_number": ", ".join(dict.fromkeys(codes))} if codes else {})


def _agree(name: str, first: str, later: str) -> bool:
    if name not in AMOUNTS:
        return squeezed(first) == squeezed(later)
    # Some exports fill an order's later rows with zeros.
    return any(
        value is not None and value in (0, known)
        for known, value in zip(readings(first)[:2], readings(later), strict=False)
    )


def _worth(line: dict[str, Any]) -> Decimal:
    return Decimal(line.get("total", line.get("unit_price", 0) * line["quantity"]))
