"""The shop's shipping rates, and an estimate from them."""

from decimal import ROUND_HALF_UP, Decimal
from typing import Annotated, Literal

from pydantic import BaseModel, Field, StringConstraints

from backoffice.errors import Refusal
from backoffice.money import Amount, Money, decimals
from backoffice.orders.records import Currency
from backoffice.preferences import Preference
from backoffice.text import words

KILOGRAMS = {
    "kg": Decimal(1),
    "g": Decimal("0.001"),
    "lb": Decimal("0.45359237"),
    "oz": Decimal("0.028349523125"),
}
KILOMETRES = {"km": Decimal(1), "mi": Decimal("1.609344")}
Price = Annotated[Decimal, Field(ge=0, lt=10**7)]
Limit = Annotated[Decimal, Field(gt=0, lt=10**6)]


class Rate(BaseModel):
    """Applies to its places, or else to a distance. With neither, it applies everywhere else."""

    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
    places: list[Annotated[str, StringConstraints(max_length=80)]] = Field([], max_length=300)
    max_distance: Limit | None = None
    max_weight: Limit | None = None
    base: Price = Decimal(0)
    per_weight: Price = Decimal(0)
    per_distance: Price = Decimal(0)

    @property
    def by_distance(self) -> bool:
        return self.max_distance is not None or self.per_distance > 0

    def place_in(self, text: str) -> str | None:
        """The longest of its places, or its own name, that the text holds."""
        said = f" {' '.join(words(text))} "
        named = [*self.places, self.name] if self.places else []
        return max((place for place in named if f" {' '.join(words(place))} " in said), key=len, default=None)


class Estimate(BaseModel):
    price: Amount
    rate: str
    parcel: str = Field(description="Such as “2 kg to Germany”.")

    def __str__(self) -> str:
        return f"Sending {self.parcel} comes to {self.price}, at the rate “{self.rate}”."


class ShippingRates(Preference):
    key = "shipping_rates"

    currency: Currency = "USD"
    weight_unit: Literal["kg", "lb"] = "kg"
    distance_unit: Literal["km", "mi"] = "km"
    rates: list[Rate] = Field([], max_length=1000)

    def place_in(self, text: str) -> str | None:
        return max(filter(None, (rate.place_in(text) for rate in self.rates)), key=len, default=None)

    def estimate(
        self, kilograms: Decimal, destination: str = "", kilometres: Decimal | None = None
    ) -> Estimate:
        """By the cheapest rate that takes the parcel."""
        if not self.rates:
            raise Refusal("Shipping estimates are off until a lead sets the rates in Settings.")
        if not 0 < kilograms < 10**6 or not 0 <= (kilometres or 0) < 10**6:
            raise Refusal("The weight or the distance is not believable.")
        weight = round(kilograms / KILOGRAMS[self.weight_unit], 6)
        distance = None if kilometres is None else round(kilometres / KILOMETRES[self.distance_unit], 6)
        parcel = f"{_short(weight)} {self.weight_unit}"
        parcel += f" to {destination}" if destination else ""
        parcel += "" if distance is None else f" over {_short(distance)} {self.distance_unit}"
        prices = [
            (rate.base + rate.per_weight * weight + rate.per_distance * (distance or 0), rate.name)
            for rate in self._reaching(destination, distance)
            if weight <= (rate.max_weight or weight)
        ]
        if not prices:
            raise Refusal(f"No shipping rate covers {parcel}.")
        price, name = min(prices)
        price = price.quantize(Decimal(1).scaleb(-decimals(self.currency)), ROUND_HALF_UP)
        return Estimate(price=Money.of(price, self.currency), rate=name, parcel=parcel)

    def _reaching(self, destination: str, distance: Decimal | None) -> list[Rate]:
        if place := self.place_in(destination):
            zone = [rate for rate in self.rates if rate.place_in(destination) == place]
        else:
            zone = [rate for rate in self.rates if not rate.places]
        measured = [rate for rate in zone if rate.by_distance]
        flat = [rate for rate in zone if not rate.by_distance]
        if distance is None and measured and not (place and flat):
            raise Refusal("The rate depends on the distance, so I need that too.")
        near = [
            rate for rate in measured if distance is not None and distance <= (rate.max_distance or distance)
        ]
        if not (near or destination) and any(rate.places for rate in self.rates):
            raise Refusal("The rate depends on the destination, so I need that too.")
        return near or flat


def _short(number: Decimal) -> str:
    return f"{round(number, 3 if number < 1 else 2).normalize():f}"
