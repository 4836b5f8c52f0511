"""WooCommerce's exporter packs a record into one cell, as `name:Hat|quantity:1|total:10.00`."""

import re
from decimal import Decimal

from backoffice.orders.importing.table import Table
from backoffice.orders.importing.vocabulary import squeezed

ITEM = {
    "name": "item_name",
    "sku": "item_sku",
    "quantity": "item_quantity",
    "total": "item_total",
    "tax": "item_tax",
}


def item_columns(table: Table) -> list[int]:
    found = (re.fullmatch(r"lineitem(\d{1,4})", squeezed(heading)) for heading in table.headings)
    return [place for _, place in sorted((int(item[1]), place) for place, item in enumerate(found) if item)]


def item_cells(cell: str) -> dict[str, str]:
    """By field. The total is after every coupon."""
    parts = [part.partition(":") for part in re.split(r"\|(?=[\w -]{1,80}:)", cell)]
    # The customer's own options follow, and may repeat a key such as “name”.
    return {ITEM[key]: value.strip() for key, _, value in reversed(parts) if key in ITEM and value.strip()}


def refunded_total(cell: str) -> str:
    """Its later versions list an order's refunds instead of their sum. Any other cell is left as it is."""
    amounts = re.findall(r"(?:^|;)amount:-?(\d+(?:\.\d+)?)\|", cell)
    return f"{sum(map(Decimal, amounts)):.4f}" if amounts else cell
