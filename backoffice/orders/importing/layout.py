"""Which column means what: guessed from the headings and checked against the cells."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import UTC

from pydantic import BaseModel, Field

from backoffice.errors import Refusal
from backoffice.orders.importing.cells import Unclear, moment, readings
from backoffice.orders.importing.table import Table, split_heading
from backoffice.orders.importing.vocabulary import cleaned, fields, squeezed
from backoffice.orders.importing.woocommerce import item_columns
from backoffice.orders.merging import STRIPE_REFERENCES
from backoffice.orders.records import Currency
from backoffice.preferences import Preference
from backoffice.text import words

PRICES = ("total", "item_price", "item_total")
ITEM = ("item_name", "item_sku", "item_quantity")
OF_A_LINE = {"total": "item_total", "tax": "item_tax", "discount": "item_discount"}
# In a carrier's sheet, “Date” is not the order's date and “Shipping” is not what the customer paid.
NEEDS_PRICES = (*ITEM, "item_tax", "item_discount", "shipping", "tax", "discount", "currency")
JUST_DATE = ("date", "datum", "fecha", "data", "created", "createdat", "createddate", "datecreated")
EXAMINED_ROWS = 20_000


class Layout(BaseModel):
    """How to read a file. A choice of None is left to the file to show."""

    columns: dict[str, str] = {}  # a field's heading; "" for none
    currency: Currency | None = None
    day_first: bool | None = None
    decimal_comma: bool | None = None
    paid: bool | None = None  # for orders whose rows don't say


class Layouts(Preference):
    key = "order_layouts"

    by_signature: dict[str, Layout] = Field(default_factory=dict)


@dataclass
class Guess:
    source: str
    columns: dict[str, str] = field(default_factory=dict)
    doubts: dict[str, str] = field(default_factory=dict)


def find_heading(table: Table, typed: str) -> str:
    alike = [heading for heading in table.headings if squeezed(heading) == squeezed(typed)]
    if typed not in table.headings and not alike:
        raise Refusal(f"The file has no column “{typed}”. Its columns are: {', '.join(table.headings)}.")
    return typed if typed in table.headings else alike[0]


def guess_layout(table: Table) -> Guess:
    keys = {heading: split_heading(heading)[0] for heading in table.headings}
    guess = Guess("WooCommerce's export" if item_columns(table) else "")
    if {"name", "lineitemname", "lineitemquantity"} <= set(keys.values()):
        guess.source = "Shopify's export"
        keys = {heading: "ordernumber" if key == "name" else key for heading, key in keys.items()}
    _by_heading(table, keys, guess)
    if not guess.source:
        _by_cells(table, guess)
        _by_hint(table, guess)
        _per_line(table, guess)
    if not item_columns(table) and guess.columns.keys().isdisjoint(PRICES):
        vague = ["ordered_at"] if keys.get(guess.columns.get("ordered_at", "")) in JUST_DATE else []
        for name in (*NEEDS_PRICES, *vague):
            guess.columns.pop(name, None)
            guess.doubts.pop(name, None)
    return guess


def _by_heading(table: Table, keys: dict[str, str], guess: Guess) -> None:
    for name, about in fields().items():
        ranked = sorted(
            (about.headings.index(key), heading) for heading, key in keys.items() if key in about.headings
        )
        fitting = [heading for _, heading in ranked if _fits(table, heading, about.kind)]
        if fitting:
            best = guess.columns[name] = next((one for one in fitting if table.examples(one, 1)), fitting[0])
            twins = [
                one
                for one in keys
                if one != best and (keys[one] == keys[best] or one.startswith(f"{best} ("))
            ]
            if twins and list(table.cells(twins[0])) not in ([], list(table.cells(best))):
                guess.doubts[name] = f"“{best}” and “{twins[0]}” could each be the {about.label.lower()}."
        elif ranked and name in ("total", "refunded", "item_price", "item_quantity", "ordered_at"):
            guess.columns[name] = ranked[0][1]  # too important to drop: its rows will be named as bad
    if "item_price" in guess.columns and guess.columns.keys().isdisjoint(ITEM):
        del guess.columns["item_price"]  # the price of what? It comes back as a hint of the total.


def _by_cells(table: Table, guess: Guess) -> None:
    marks = {
        "email": lambda cell: "@" in cell,
        "payment_reference": lambda cell: cell.startswith(STRIPE_REFERENCES),
    }
    for name, is_one in marks.items():
        showing = [
            one for one in table.headings if (cells := table.examples(one)) and all(map(is_one, cells))
        ]
        if len(showing) == 1 and name not in guess.columns:
            guess.columns = {other: one for other, one in guess.columns.items() if one != showing[0]}
            guess.columns[name] = showing[0]


def _by_hint(table: Table, guess: Guess) -> None:
    # The order of the search gives “Refund total” to the refunds, and “Order date” to the date.
    for name in sorted(fields(), key=lambda name: (name == "number", name == "total", name == "ordered_at")):
        about, columns = fields()[name], guess.columns
        priced = name in PRICES and not columns.keys().isdisjoint(PRICES)
        if name in columns or priced or (name == "item_price" and columns.keys().isdisjoint(ITEM)):
            continue
        for heading in (one for one in table.headings if one not in columns.values()):
            said = words(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading))
            if (
                set(said) & set(about.hints)
                and table.examples(heading, 1)
                and _fits(table, heading, about.kind)
            ):
                columns[name], guess.doubts[name] = heading, f"“{heading}” may be the {about.label.lower()}."
                break


def _per_line(table: Table, guess: Guess) -> None:
    """A bare “Total” or “Tax” is a line's when it differs between the rows of most orders."""
    if "number" not in guess.columns or guess.columns.keys().isdisjoint(ITEM):
        return
    orders = defaultdict(list)
    number = table.headings.index(guess.columns["number"])
    for row in table.rows[:EXAMINED_ROWS]:
        orders[row[number]].append(row)
    orders.pop("", None)
    for name, of_line in OF_A_LINE.items():
        heading = guess.columns.get(name)
        if (
            heading
            and of_line not in guess.columns
            and not re.search("order|grand|invoice", squeezed(heading))
        ):
            place = table.headings.index(heading)
            shown = [[row[place] for row in rows if cleaned(row[place])] for rows in orders.values()]
            several = [
                set(cells)
                for cells in shown
                if len(cells) > 1 and any(readings(cell)[0] != 0 for cell in cells)
            ]
            differ = sum(len(cells) > 1 for cells in several) * 2 >= len(several)
            if several and (differ or (name == "total" and _is_product(table, guess, place))):
                guess.columns[of_line] = guess.columns.pop(name)


def _is_product(table: Table, guess: Guess, total: int) -> bool:
    """Whether each row's total is its own quantity times its price."""
    if not {"item_price", "item_quantity"} <= guess.columns.keys():
        return False
    places = [table.headings.index(guess.columns[name]) for name in ("item_price", "item_quantity")] + [total]
    rows = (
        [readings(row[place])[0] or readings(row[place])[1] or 0 for place in places]
        for row in table.rows[:1000]
    )
    return all(price * quantity == line for price, quantity, line in rows if price and quantity)


def _fits(table: Table, heading: str, kind: str) -> bool:
    """“Shipping” may hold a price or a service's name."""
    cells = table.examples(heading) if kind in ("amount", "date") else []
    fitting = sum(
        readings(cell)[:2] != (None, None) if kind == "amount" else _is_date(cell) for cell in cells
    )
    return fitting * 2 >= len(cells)


def _is_date(cell: str) -> bool:
    try:
        moment(cell, None, UTC)
    except Refusal as refusal:
        return isinstance(refusal, Unclear)
    return True
