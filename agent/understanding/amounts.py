"""Sums of money in a request."""

import re
from dataclasses import dataclass
from decimal import Decimal

from agent.understanding.english import pattern

_FIGURE = r"\d{1,3}(?:,\d{3}){1,4}(?:\.\d{1,6})?|\d{1,3}(?:\.\d{3}){1,4},\d\d|\d{1,12}(?:[.,]\d{1,6})?"
_DOLLARS = ("USD", "CAD", "AUD", "NZD", "SGD", "HKD", "MXN")
_CURRENCIES = {
    **dict.fromkeys(("$", "dollar", "buck"), _DOLLARS),
    **dict.fromkeys(("€", "euro"), ("EUR",)),
    **dict.fromkeys(("£", "pound", "quid"), ("GBP",)),
    **dict.fromkeys(("¥", "yen"), ("JPY", "CNY")),
    **dict.fromkeys(("₹", "rupee"), ("INR",)),
}
_WORDS = r"(?:dollars?|bucks?|euros?|pounds?|quid|yen|rupees?|usd|eur|gbp|cad|aud|jpy|chf|inr|sek|nok|dkk)\b"
_UNIT = rf"[$€£¥₹]|{_WORDS}"
_AMOUNT = re.compile(
    rf"""(?<![\w.,])(?:
        (?P<before>-?(?:{_UNIT}))\ ?(?P<a>-?(?:{_FIGURE}))
      | (?P<b>-?(?:{_FIGURE}))\ ?(?P<after>{_UNIT})
      | (?P<c>\d{{1,9}}[.,]\d\d)(?![.,]?\d|%)
    )
    | (?:\b(?:refund|her|him|them|me|make\ it|(?<!instead\ )(?<!out\ )of|only|just)\ |^)(?P<d>\d{{1,6}})
      (?=\ ?(?:$|[.!?,](?!\d)|(?:on|from|for|to|back|instead|please)\b))""",
    re.I | re.X,
)
_PRICE = re.compile(r"(?i)\b(?:paid|pay|costs?|charged|worth|spent|was|were|at|of the|not|instead of) $")
_OPERATOR = re.compile(
    r"(?i)(?:\b(?:minus|less|deduct\w*|keep\w*|except|plus|(?<!ahead )and)|\+) "
    r"(?:(?:an?|the|our|extra|another) )*$"
)
_MORE_FOLLOWS = re.compile(r"(?i)(?: \w+)? (?:and|plus|\+) (?:the|a|one|shipping|postage)\b")
_APIECE = re.compile(r"(?i) (?:each|apiece|per|(?:for|on|off) each)\b")
_SHARE = pattern(r"(\d{1,3}(?:\.\d)?) ?(?:%|percent)|half(?! (?:of (?:them|the \w+s)|an hour))")
_SPELLED = pattern(rf"[a-z]+(?:ty|teen|red|and|ten|one|two|ree|our|ive|six|ven|ght|ine|lve) {_WORDS}|cents")


@dataclass(frozen=True)
class Sum:
    figure: Decimal
    currencies: tuple[str, ...]  # that its sign may stand for; empty without a sign


def sums_in(text: str) -> list[Sum]:
    """Apart from prices that the text only reports, as in "I paid $40"."""
    found = (one for one in _AMOUNT.finditer(text) if not _PRICE.search(text, 0, one.start()))
    return list(dict.fromkeys(map(_sum, found)))


def needs_arithmetic(text: str) -> bool:
    """A sum that is taken off or added to something else, as in "the mugs less $4" and "a mug plus $5"."""
    return any(
        _OPERATOR.search(text, 0, found.start()) or _MORE_FOLLOWS.match(text, found.end())
        for found in _AMOUNT.finditer(text)
    )


def sums_apiece(text: str) -> list[Sum]:
    return [_sum(found) for found in _AMOUNT.finditer(text) if _APIECE.match(text, found.end())]


def share_in(text: str) -> Decimal | None:
    return (found := _SHARE.search(text)) and Decimal(found[1] or 50) / 100


def spells_a_sum(text: str) -> bool:
    return bool(_SPELLED.search(text))


def _sum(found: re.Match[str]) -> Sum:
    figure, unit = found["a"] or found["b"] or found["c"] or found["d"], found["before"] or found["after"]
    if re.search(r",\d\d?$", figure):
        figure = figure.replace(".", "").replace(",", ".")
    value = Decimal(figure.replace(",", ""))
    if not unit:
        return Sum(value, ())
    name = unit.lstrip("-").lower().removesuffix("s")
    return Sum(-abs(value) if unit[0] == "-" else value, _CURRENCIES.get(name, (name.upper(),)))
