"""Which days, and whose turns, a report is about."""

from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement

from backoffice.errors import Refusal
from backoffice.reports.tables import ALL_TIME, EVERYONE, SHOP, TallyRow

FILTERS = ("staff", "specialist", "engine")
EARLIEST, LATEST = date(2000, 1, 1), date(2199, 12, 31)


def midnight(day: date, zone: ZoneInfo) -> datetime:
    return datetime.combine(day, time.min, zone)


@dataclass(frozen=True)
class Scope:
    """Days are the shop's, both ends included. Without an end, the scope is open on that side."""

    first: date | None = None
    last: date | None = None
    staff: str | None = None
    specialist: str | None = None
    engine: str | None = None

    def __post_init__(self) -> None:
        if any(day and not EARLIEST <= day <= LATEST for day in (self.first, self.last)):
            raise Refusal(f"Choose days between {EARLIEST.year} and {LATEST.year}.")
        if self.first and self.last and self.first > self.last:
            raise Refusal(f"The period starts on {self.first}, after its end on {self.last}.")

    @property
    def filters(self) -> dict[str, str]:
        return {name: value for name in FILTERS if (value := getattr(self, name)) is not None}

    @property
    def before(self) -> "Scope | None":
        """As many days, ending the day before these start."""
        if not (self.first and self.last):
            return None
        length = self.last - self.first + timedelta(days=1)
        if self.first - length < EARLIEST:
            return None
        return replace(self, first=self.first - length, last=self.last - length)

    def during(self, moment: Any, zone: ZoneInfo) -> list[ColumnElement[bool]]:
        """Conditions on a column of times."""
        start, end = self.first or EARLIEST, (self.last or LATEST) + timedelta(days=1)
        return [moment >= midnight(start, zone), moment < midnight(end, zone)]

    def matching(self, table: Any) -> list[ColumnElement[bool]]:
        """Conditions on a table with a column for each filter."""
        return [getattr(table, name) == value for name, value in self.filters.items()]

    def tallies(self, *measures: str, by_day: bool = True) -> list[ColumnElement[bool]]:
        days = TallyRow.day.between(self.first or EARLIEST, self.last or LATEST)
        conditions = [TallyRow.measure.in_(measures), *self.matching(TallyRow)]
        conditions.append(days if by_day or self != Scope() else TallyRow.day == ALL_TIME)
        if self.staff is None:
            conditions.append(TallyRow.staff == (EVERYONE if self.filters else SHOP))
        return conditions
