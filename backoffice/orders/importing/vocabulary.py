"""The words of order sheets, from data/order_columns.yaml."""

import re
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any

import yaml

from backoffice.settings import DATA
from backoffice.text import words

# What exports put in a cell that has no value.
NOTHING = {
    "-",
    "--",
    "–",
    "—",
    "n/a",
    "na",
    "#n/a",
    "null",
    "none",
    "nan",
    "nat",
    "\\n",
    "0000-00-00 00:00:00",
}


@dataclass(frozen=True)
class Field:
    label: str
    kind: str
    headings: list[str]
    hints: list[str]


@lru_cache(maxsize=4096)
def squeezed(text: str) -> str:
    """“Order #”, “order_no” and “OrderNo.” are all one heading."""
    return "".join(words(re.sub(r"#|\b[nN][°º]", "no", text)))


@lru_cache(maxsize=4096)  # most of a column is a few values
def cleaned(cell: str) -> str:
    """Without the wrapping that keeps a spreadsheet from dropping zeros: ="007" or '007."""
    if cell.startswith('="') and cell.endswith('"'):
        return cell[2:-1]
    return "" if cell.casefold() in NOTHING else cell.removeprefix("'")


@cache
def fields() -> dict[str, Field]:
    return {
        name: Field(
            about["label"], about.get("kind", "text"), _each(about["headings"]), _each(about.get("hints", ""))
        )
        for name, about in _file()["fields"].items()
    }


@cache
def meanings(group: str) -> dict[str, str]:
    """From a word of the "statuses" or the "payments" to what it means."""
    return {word: meaning for meaning, listed in _file()[group].items() for word in _each(listed)}


@cache
def _file() -> Any:
    return yaml.safe_load((DATA / "order_columns.yaml").read_text("utf-8"))


def _each(listed: str) -> list[str]:
    return [squeezed(word) for word in listed.split(",") if word]
