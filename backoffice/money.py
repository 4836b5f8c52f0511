"""Money as whole minor units of one currency."""

from dataclasses import dataclass
from decimal import Decimal
from functools import total_ordering
from typing import Annotated

from babel.numbers import format_currency, get_currency_precision
from pydantic import PlainSerializer

from backoffice.errors import Refusal


@total_ordering
@dataclass(frozen=True)
class Money:
    minor: int
    currency: str

    @classmethod
    def of(cls, amount: Decimal | str, currency: str) -> "Money":
        """From major units, such as "12.50". Never rounds."""
        minor = Decimal(amount).scaleb(get_currency_precision(currency))
        if minor != minor.to_integral_value():
            raise Refusal(f"{amount} has more decimals than {currency} allows.")
        return cls(int(minor), currency)

    @property
    def decimal(self) -> Decimal:
        return Decimal(self.minor).scaleb(-get_currency_precision(self.currency))

    def __str__(self) -> str:
        return format_currency(self.decimal, self.currency, locale="en_US")

    def __bool__(self) -> bool:
        return self.minor != 0

    def __add__(self, other: "Money") -> "Money":
        return Money(self.minor + self._minor_of(other), self.currency)

    def __sub__(self, other: "Money") -> "Money":
        return Money(self.minor - self._minor_of(other), self.currency)

    def __lt__(self, other: "Money") -> bool:
        return self.minor < self._minor_of(other)

    def _minor_of(self, other: "Money") -> int:
        if other.currency != self.currency:
            raise ValueError(f"{self.currency} and {other.currency} don't mix")
        return other.minor


# A record's field that JSON shows as a decimal string, beside the record's `currency`.
Amount = Annotated[Money, PlainSerializer(lambda money: str(money.decimal), return_type=str)]
