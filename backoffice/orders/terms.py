"""What an order is found by: the same folding serves the index and the query."""

import re
from functools import lru_cache
from itertools import combinations

from backoffice.orders.records import bare_number
from backoffice.text import words

NAME_WORDS = 6


def number_key(number: str) -> str:
    """People drop the case of a number, and spreadsheets drop its leading zeros."""
    return bare_number(number).casefold().lstrip("0") or "0"


def email_term(email: str) -> str:
    return email.strip().casefold()


def code_term(code: str) -> str:
    """A tracking number, however it is spaced."""
    return "".join(words(code))


def parcels(tracking_number: str) -> list[str]:
    return [code.strip() for code in re.split(r"[,;|\n]", tracking_number) if code.strip()]


def pair_term(first: str, second: str) -> str:
    return " ".join(sorted((first, second)))


@lru_cache(maxsize=4096)
def name_terms(name: str) -> frozenset[str]:
    """Each word; each pair, since “John Smith” is far rarer than either; and the whole, for prefixes."""
    parts = words(name)[:NAME_WORDS]
    return frozenset([*parts, *(pair_term(*pair) for pair in combinations(parts, 2)), " ".join(parts)])


def order_terms(number: str, name: str | None, email: str | None, tracking_number: str | None) -> set[str]:
    terms = {
        *name_terms(name or ""),
        email_term(email or ""),
        *map(code_term, parcels(tracking_number or "")),
    }
    if not number.isdigit():  # “FH-1001” is also found as “FH1001” and “1001”
        terms |= {code_term(number), *re.findall(r"[1-9]\d{2,}", number)}
    return terms - {""}
