"""Checks written in a file: JSON Lines, or a sheet with a row for each."""

import json
from collections.abc import Iterator
from pathlib import Path

from backoffice.checks.records import Expectation
from backoffice.checks.store import MAX_CHECKS
from backoffice.errors import Refusal, TooLarge
from backoffice.spreadsheets import decode, read_tables

MAX_MEGABYTES = 10
Line = tuple[int, dict[str, object]]


def read_checks(path: Path) -> list[Expectation]:
    with path.open("rb") as file:
        data = file.read(MAX_MEGABYTES * 2**20 + 1)
    if len(data) > MAX_MEGABYTES * 2**20:
        raise TooLarge(f"{path.name} is over {MAX_MEGABYTES} MB.")
    is_sheet = path.suffix.lower() in (".csv", ".tsv", ".xlsx")
    checks = []
    for number, fields in _rows(path.name, data) if is_sheet else _lines(path.name, data):
        try:
            checks.append(Expectation.of(fields))
        except Refusal as refusal:
            raise Refusal(f"{path.name}, line {number}: {refusal}") from None
        if len(checks) > MAX_CHECKS:
            raise TooLarge(f"{path.name} holds more than {MAX_CHECKS:,} checks. Split it.")
    if not checks:
        raise Refusal(
            f"{path.name} holds no checks. Each needs a “question”, and a “fact”, “source” or “tool”."
        )
    return checks


def _lines(name: str, data: bytes) -> Iterator[Line]:
    for number, line in enumerate(decode(data).replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if not line.strip():
            continue
        try:
            fields = json.loads(line)
        except (ValueError, RecursionError):
            fields = None
        if not isinstance(fields, dict):
            raise Refusal(f"{name}, line {number}: each line must be one JSON object.")
        yield number, {key.strip().lower(): value for key, value in fields.items() if value is not None}


def _rows(name: str, data: bytes) -> Iterator[Line]:
    """Rows above the header are a title. A column with no heading is someone's notes."""
    for sheet in read_tables(name, data):
        header: list[str] = []
        for number, row in enumerate(sheet.rows, 1):
            cells = [cell.strip().lower() for cell in row]
            if "question" in cells and (not header or cells == header):
                header = cells
            elif header and any(cells):
                yield number, {heading: cell for heading, cell in zip(header, row, strict=False) if heading}
