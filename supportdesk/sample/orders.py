"""The sample shop's orders, priced by its own shipping policy and dated back from today."""

import random
from datetime import datetime, timedelta
from decimal import Decimal
from typing import Any

import yaml

from backoffice.actors import OWNER
from backoffice.database import now
from backoffice.orders.records import ItemInput, OrderInput
from backoffice.settings import DATA
from backoffice.text import words
from supportdesk.desk import Desk

STANDARD, EXPRESS, FREE_FROM = Decimal("5.95"), Decimal("14.95"), 75
SALES_TAX = Decimal("0.07")


def load(desk: Desk) -> None:
    """A real order that has the number of a sample one is left as it is."""
    shop = yaml.safe_load((DATA / "sample" / "orders.yaml").read_text("utf-8"))
    orders = [_order(str(number), entry, shop) for number, entry in shop["orders"].items()]
    desk.orders.apply(OWNER, desk.orders.plan(orders, sample=True), skip_refused=True)


def _order(number: str, entry: dict[str, Any], shop: dict[str, Any]) -> OrderInput:
    return OrderInput(
        number=number,
        status=entry["status"],
        paid=entry["status"] != "unpaid",
        customer_name=entry["name"],
        email=".".join(words(entry["name"])) + "@example.com",
        country=entry.get("country", "US"),
        **_amounts(entry, shop),
        **_journey(entry, random.Random(number)),
    )


def _amounts(entry: dict[str, Any], shop: dict[str, Any]) -> dict[str, Any]:
    currency, rate, shipping_abroad = shop["abroad"].get(entry.get("country"), ("USD", "1", None))
    unit = Decimal(1 if currency == "JPY" else "0.01")
    items, goods = [], Decimal(0)
    for sku, quantity in entry["items"].items():
        name, dollars, grams = shop["products"][sku]
        price = (Decimal(dollars) * Decimal(rate)).quantize(unit)
        items.append(ItemInput(name=name, sku=sku, quantity=quantity, unit_price=price, grams=grams))
        goods += price * quantity
    discount = (goods * entry.get("percent_off", 0) / 100).quantize(unit)
    if shipping_abroad:
        shipping, tax = (Decimal(shipping_abroad) * Decimal(rate)).quantize(unit), Decimal(0)
    else:
        shipping = EXPRESS if entry.get("express") else STANDARD * (goods - discount < FREE_FROM)
        tax = ((goods - discount) * SALES_TAX).quantize(unit)
    total = goods - discount + shipping + tax
    refunded = total if entry["status"] in ("cancelled", "refunded") else entry.get("refunded")
    amounts = {"total": total, "shipping": shipping, "tax": tax, "discount": discount, "refunded": refunded}
    return amounts | {"currency": currency, "items": items}


def _journey(entry: dict[str, Any], chance: random.Random) -> dict[str, Any]:
    # Minutes, not hours, before now: “six days ago” must stay six calendar days for most of the day.
    latest: datetime = now() - timedelta(days=entry["day"], minutes=chance.randint(1, 15))
    if entry["status"] in ("unpaid", "on_hold", "processing", "cancelled"):
        return {"ordered_at": latest}
    arrived = entry["status"] not in ("shipped", "partly_shipped")
    transit = 10 if "country" in entry else 1 if entry.get("express") else chance.randint(3, 5)
    sent = latest - timedelta(days=transit, hours=chance.randint(1, 5)) if arrived else latest
    carrier, prefix, digits = ("DHL", "", 10) if "country" in entry else ("UPS", "1ZF4H720", 10)
    return {
        "ordered_at": sent - timedelta(hours=chance.randint(4, 30)),
        "fulfilled_at": sent,
        "delivered_at": latest if arrived else None,
        "carrier": carrier,
        "tracking_number": prefix + "".join(chance.choices("0123456789", k=digits)),
    }
