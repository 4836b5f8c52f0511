"""Money as whole minor units of one currency."""

from dataclasses import dataclass
from decimal import Decimal
from functools import total_ordering
from typing import Annotated

from babel.numbers import format_currency
from pydantic import PlainSerializer

from backoffice.errors import Refusal

# ISO 4217's minor units, but for the ariary, which no one pays in parts. Stored amounts depend on these, so
# they aren't Babel's, which follow custom and change between releases.
_DECIMALS = {
    code: places
    for places, codes in (
        (0, "BIF CLP DJF GNF ISK JPY KMF KRW MGA PYG RWF UGX VND VUV XAF XOF XPF"),
        (3, "BHD IQD JOD KWD LYD OMR TND"),
    )
    for code in codes.split()
}


def decimals(currency: str) -> int:
    return _DECIMALS.get(currency, 2)


@total_ordering
@dataclass(frozen=True)
class Money:
    minor: int
    currency: str

    @classmethod
    def of(cls, amount: Decimal | str, currency: str) -> "Money":
        """From major units, such as "12.50". Never rounds."""
        minor = Decimal(amount).scaleb(decimals(currency))
        if minor != minor.to_integral_value():
            raise Refusal(f"{amount} has more decimals than {currency} allows.")
        return cls(int(minor), currency)

    @property
    def decimal(self) -> Decimal:
        return Decimal(self.minor).scaleb(-decimals(self.currency))

    def __str__(self) -> str:
        pattern = f"¤#,##0.{'0' * decimals(self.currency)}".rstrip(".")
        return format_currency(self.decimal, self.currency, pattern, "en_US", currency_digits=False)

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
