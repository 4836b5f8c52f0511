"""The return windows that a policy's text states."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

_UNITS = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
NUMBERS = {word: number for number, word in enumerate(_UNITS.split(), 1)} | {
    "a": 1,
    "twenty": 20,
    "twenty-one": 21,
    "twenty-eight": 28,
    "thirty": 30,
    "forty-five": 45,
    "sixty": 60,
    "ninety": 90,
}
DAYS_IN = {"day": 1, "week": 7, "month": 30, "year": 365}
NEAR = 120
HINTS = ("return", "refund", "back", "your mind")  # a passage with none of these states no window

_PERIOD = re.compile(
    rf"(?<![\w-])(\d{{1,3}}|{'|'.join(NUMBERS)})(?: \(\d{{1,3}}\))?"
    r"[ -](?:calendar )?(day|week|month|year)s?\b"
)
_RETURNING = (
    r"\breturn(?:s|ed|able)?\b|\bsen[dt] (?:\w+ ){0,3}back\b|\brefund requests?\b|\brefundable\b"
    r"|\b(?:request|ask for|get|claim|eligible for|qualify for|entitled to) a (?:full )?refund"
    r"|\brefunds (?:are|is) (?:available|accepted|given)|\bchange your mind"
)
_NAMED_BEFORE = re.compile(r"\b(?:returns?|refund) (?:window|period|policy)\b.{0,40}$|\breturns: $")
_NAMED_AFTER = re.compile(
    r" (?:free )?(?:returns?\b|money[- ]back|refund (?:policy|window|period|guarantee))"
)
_TO_RETURN = re.compile(rf".{{0,70}}\bto (?:\w+ ){{0,2}}(?:{_RETURNING})")
_DEADLINE = re.compile(r"\b(?:within|up to|for|after|than)(?: the first)? $")
_GOODS = re.compile(r"\b(?:refund|item|order|purchase|product|deliver|goods|merchandise|returns|bought|buy)")
# How long the shop, the carrier or the bank takes is another matter, and so are faults and warranties.
_OTHER_MATTERS = re.compile(
    r"\b(?:process|issued?\b|inspect|appear|credited|bank|warrant|defect|faulty|damaged|tax\b|label"
    r"|we(?: will|'ll)? (?:refund|reply|receive)|receiv\w+ (?:the|your) return)"
)


@dataclass(frozen=True)
class StatedWindow:
    days: int
    sentence: str


def stated_windows(text: str, heading: str = "") -> Iterator[StatedWindow]:
    for sentence in re.split(r"(?<=[.!?])\s+|\n", text):
        words = " ".join(sentence.casefold().replace("’", "'").split())
        for period in _PERIOD.finditer(words):
            before = words[max(period.start() - NEAR, 0) : period.start()]
            after = words[period.end() : period.end() + NEAR]
            if _is_window(before, after, heading.casefold()):
                count = NUMBERS.get(period[1]) or int(period[1])
                yield StatedWindow(count * DAYS_IN[period[2]], sentence.strip().removeprefix("- "))


def _is_window(before: str, after: str, heading: str) -> bool:
    if _NAMED_AFTER.match(after):
        return True
    if _OTHER_MATTERS.search(before + after):
        return False
    if _NAMED_BEFORE.search(before) or (
        len(before) < 20 and re.search(r"return window|how long.{0,40}to return", heading)
    ):
        return True
    around = f"{before} {after}"
    deadline = _TO_RETURN.match(after) or (_DEADLINE.search(before) and re.search(_RETURNING, around))
    return bool(deadline and _GOODS.search(f"{around} {heading}"))
