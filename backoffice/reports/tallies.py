"""Keeps the tallies equal to a recount, inside the transaction that changes a turn or a conversation."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from typing import Any
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, bindparam, delete, func, literal_column, select
from sqlalchemy.orm import Session

from backoffice.conversations.tables import ConversationRow, TurnRow
from backoffice.database import Database, row_by_id
from backoffice.preferences import Preferences, Shop
from backoffice.reports.counting import Cell, ConversationFacts, Facts, TurnFacts, count
from backoffice.reports.scope import midnight
from backoffice.reports.tables import CalendarRow, TallyRow

_TALLIES = TallyRow.metadata.tables[TallyRow.__tablename__]
_KEY = [column.name for column in _TALLIES.primary_key]
_DROP_EMPTY = delete(_TALLIES).where(
    _TALLIES.c.amount == literal_column("0"), *(_TALLIES.c[name] == bindparam(name) for name in _KEY)
)


def facts_of(row: TurnRow | ConversationRow) -> Facts:
    kind = TurnFacts if isinstance(row, TurnRow) else ConversationFacts
    return kind._make(getattr(row, name) for name in kind._fields)


def stored_facts(
    session: Session, turns: ColumnElement[bool], conversations: ColumnElement[bool]
) -> Iterator[Facts]:
    for table, kind, chosen in (
        (TurnRow, TurnFacts, turns),
        (ConversationRow, ConversationFacts, conversations),
    ):
        columns = select(*(getattr(table, name) for name in kind._fields))
        yield from map(kind._make, session.execute(columns.where(chosen)))


class Tallies:
    """On PostgreSQL, locks are taken in the order turn, conversation, calendar."""

    def __init__(self, db: Database) -> None:
        self._db = db
        insert = db.insert(_TALLIES)
        self._add = insert.on_conflict_do_update(
            index_elements=_KEY, set_={"amount": TallyRow.amount + insert.excluded.amount}
        )

    @contextmanager
    def following(self, *rows: TurnRow | ConversationRow) -> Iterator[None]:
        """Counts whatever the block changes in these rows."""
        before = [facts_of(row) for row in rows]
        yield
        self.change(before, [facts_of(row) for row in rows])

    def change(self, before: Iterable[Facts], after: Iterable[Facts]) -> None:
        with self._db.write() as session:
            calendar = self._lock_calendar(session)
            zone = ZoneInfo(calendar.zone)
            cells = count(after, zone, calendar.counted_from)
            cells.subtract(count(before, zone, calendar.counted_from))
            self._store(session, cells)

    def catch_up(self, since: date = date.min) -> None:
        """After a change of the shop's time zone, counts again from the newest day, one at a time."""
        while not self.is_counted(since):
            with self._db.write() as session:
                self._count_a_day(session, self._lock_calendar(session))

    def is_counted(self, since: date = date.min) -> bool:
        with self._db.read() as session:
            calendar = session.get(CalendarRow, 1)
            return not calendar or (calendar.zone == self._shop_zone().key and calendar.counted_from <= since)

    def _count_a_day(self, session: Session, calendar: CalendarRow) -> None:
        zone = self._shop_zone()
        if calendar.zone != zone.key:
            session.execute(delete(TallyRow))
            calendar.zone, calendar.counted_from = zone.key, date(9999, 1, 1)
        if calendar.counted_from == date.min:  # another replica has finished meanwhile
            return
        end = midnight(calendar.counted_from, zone)
        latest = session.scalar(select(func.max(TurnRow.at)).where(TurnRow.at < end))
        calendar.counted_from = latest.astimezone(zone).date() if latest else date.min
        if latest:
            start, started = midnight(calendar.counted_from, zone), ConversationRow.started_at
            facts = stored_facts(
                session, (TurnRow.at >= start) & (TurnRow.at < end), (started >= start) & (started < end)
            )
            self._store(session, count(facts, zone))

    def _store(self, session: Session, cells: Counter[Cell]) -> None:
        changes: list[dict[str, Any]] = [
            dict(zip(_KEY, cell, strict=True), amount=amount) for cell, amount in cells.items() if amount
        ]
        if changes:
            session.execute(self._add, changes)
        if lowered := [change for change in changes if change["amount"] < 0]:
            session.execute(_DROP_EMPTY, lowered)

    def _lock_calendar(self, session: Session) -> CalendarRow:
        while not (calendar := row_by_id(session, CalendarRow, 1, lock=True)):
            first = {"id": 1, "zone": self._shop_zone().key, "counted_from": date.min}
            session.execute(self._db.insert(CalendarRow).values(first).on_conflict_do_nothing())
        return calendar

    def _shop_zone(self) -> ZoneInfo:
        return Preferences(self._db).get(Shop).time_zone
