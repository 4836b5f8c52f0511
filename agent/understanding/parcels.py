"""A parcel's weight, distance and destination, as people write them."""

import re
from decimal import Decimal

from backoffice.orders.records import Order
from backoffice.shipping import KILOGRAMS, KILOMETRES, ShippingRates

_UNITS = {"kg": r"kgs?|kilos?|kilograms?", "g": r"g|grams?", "lb": r"lbs?|pounds?", "oz": r"oz|ounces?"}
_UNITS |= {"km": r"kms?|kilomet(?:er|re)s?", "mi": r"mi|miles?"}
_DESTINATION = re.compile(
    r"\bto (?:the )?([A-Z][\w-]+(?: [A-Z][\w-]+){0,2})|\b(?i:to) (?!ship|send|post|deliver)([a-z]+)\W*$"
)


def parcel_in(text: str, rates: ShippingRates) -> dict[str, str]:
    named = _DESTINATION.search(text)
    details = {
        "kilograms": _measure(text, KILOGRAMS),
        "kilometres": _measure(text, KILOMETRES),
        "destination": rates.place_in(text) or (named and (named[1] or named[2].title())),
    }
    return {name: str(value) for name, value in details.items() if value is not None}


def parcel_of(order: Order) -> dict[str, str]:
    parcel = {"destination": order.country} if order.country else {}
    if order.items and all(item.grams for item in order.items):
        parcel["kilograms"] = str(
            Decimal(sum((item.grams or 0) * item.quantity for item in order.items)) / 1000
        )
    return parcel


def _measure(text: str, units: dict[str, Decimal]) -> Decimal | None:
    """Adds up the parts of "2 lb 4 oz"."""
    parts = [
        Decimal(re.sub(r",(?=\d{3}$)", "", found[1]).replace(",", ".")) * size
        for unit, size in units.items()
        if (
            found := re.search(
                rf"(?i)(?<![\d.,])(\d{{1,7}}(?:[.,]\d{{1,3}})?)[ -]?(?:{_UNITS[unit]})\b", text
            )
        )
    ]
    return sum(parts, Decimal(0)) if parts else None
