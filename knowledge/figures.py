"""The periods, prices, percentages and times of day that a sentence states."""

import re
from dataclasses import dataclass

# fmt: off
NUMBER_WORDS = {
    "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6, "seven": 7, "eight": 8, "nine": 9,
    "ten": 10, "twelve": 12, "fourteen": 14, "fifteen": 15, "twenty": 20, "thirty": 30, "sixty": 60,
    "ninety": 90,
}
# fmt: on
HOURS = {"minute": 1 / 60, "hour": 1, "day": 24, "week": 168, "month": 720, "year": 8760}
SIGNS = {"dollar": "$", "usd": "$", "euro": "€", "eur": "€", "gbp": "£", "percent": "%"}

_NUMBER = rf"\d{{1,9}}(?:[.,]\d{{1,3}}){{0,3}}|{'|'.join(NUMBER_WORDS)}"
_FIGURE = re.compile(
    rf"(?<![\w.,:-])(?:(?P<sign>[$€£¥]) ?(?P<price>{_NUMBER})"
    rf"|(?P<low>{_NUMBER})(?::(?P<minutes>\d\d))?(?:(?: to | ?[-–] ?)(?P<high>{_NUMBER}))?\)?[ -]?"
    rf"(?:(?:business|working|calendar) )?(?P<unit>[%€]|(?:{'|'.join([*HOURS, *SIGNS])})(?=s?\b)|[ap]m\b)s?)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Figure:
    kind: str  # "period", "clock", "%" or a currency's sign
    value: float  # a range's upper end; a period's is in hours
    text: str

    def matches(self, other: "Figure") -> bool:
        """Twelve months are a year, and "within 5 days" goes with "3 to 5 days"."""
        slack = 1.04 if self.kind == "period" and min(self.value, other.value) >= HOURS["month"] else 1
        return (
            self.kind == other.kind and max(self.value, other.value) <= min(self.value, other.value) * slack
        )


def figures(text: str) -> list[Figure]:
    return [_figure(match) for match in _FIGURE.finditer(text)]


def without_figures(text: str) -> str:
    return _FIGURE.sub("", text)


def _figure(match: re.Match[str]) -> Figure:
    value = _value(match["price"] or match["high"] or match["low"])
    unit = (match["sign"] or match["unit"]).lower()
    if unit in HOURS:
        return Figure("period", value * HOURS[unit], match[0])
    if unit in ("am", "pm"):
        hour = value % 12 + 12 * (unit == "pm") + int(match["minutes"] or 0) / 60
        return Figure("clock", hour, match[0])
    return Figure(SIGNS.get(unit, unit), value, match[0])


def _value(number: str) -> float:
    if number.isalpha():
        return NUMBER_WORDS.get(number.lower(), 0)
    *whole, last = re.split("[.,]", number)
    has_decimals = whole and len(last) < 3
    return float("".join(whole) + ("." if has_decimals else "") + last)
