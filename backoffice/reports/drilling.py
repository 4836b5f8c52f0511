"""From a figure to the conversations that it counts."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from zoneinfo import ZoneInfo

from sqlalchemy import ColumnElement, Select, func, select, true
from sqlalchemy.orm import Session

from backoffice.conversations.labels import label
from backoffice.conversations.tables import ConversationRow, TurnRow
from backoffice.conversations.transcripts import first_of_each
from backoffice.reports import casework
from backoffice.reports.scope import Scope, midnight
from backoffice.reports.tables import TallyRow

_OUTCOMES = {
    None: true(),
    "escalated": ConversationRow.escalated.is_(True),
    "resolved": ConversationRow.resolved & ~ConversationRow.escalated,
    "unknown": ~ConversationRow.resolved & ~ConversationRow.escalated,
}
_TIMES = {"seconds": TurnRow.seconds, "first_token": TurnRow.first_token_seconds}


@dataclass(frozen=True)
class Pick:
    """A tally's measure, and one of its keys or all. Or "refund_status", "refund_reason" or "tickets"."""

    measure: str
    key: str | None = None
    weekday: int | None = None  # Monday is 0
    at_least: float = 0  # seconds, for the measures of time


def conversations_behind(session: Session, scope: Scope, pick: Pick, zone: ZoneInfo, limit: int) -> list[str]:
    if pick.measure.startswith(("refund_", "tickets")):
        queries = iter([casework.conversations_of(scope, pick.measure, pick.key, zone)])
    else:
        queries = _day_by_day(session, scope, pick, zone)
    return list(islice(first_of_each(_read(session, queries)), limit))


def _read(session: Session, queries: Iterator[Select[str]]) -> Iterator[str]:
    for query in queries:
        with session.scalars(query, execution_options={"yield_per": 50}) as conversations:
            yield from conversations


def _day_by_day(session: Session, scope: Scope, pick: Pick, zone: ZoneInfo) -> Iterator[Select[str]]:
    """The tallies say which days to look in, so a rare thing is found without reading the rest."""
    days = select(TallyRow.day).where(*scope.tallies(pick.measure)).distinct().order_by(TallyRow.day.desc())
    for day in session.scalars(days.filter_by(key=pick.key) if pick.key else days).all():
        if pick.weekday not in (None, day.weekday()):
            continue
        start, length = midnight(day, zone), timedelta(days=1)
        if pick.measure == "hour" and pick.key:
            start, length = start + timedelta(hours=int(pick.key)), timedelta(hours=1)
        if pick.measure == "outcome":
            query = select(ConversationRow.id).where(_OUTCOMES[pick.key], *scope.matching(ConversationRow))
            moment = ConversationRow.started_at
        else:
            query = select(TurnRow.conversation).where(_counted(pick), *scope.matching(TurnRow))
            moment = TurnRow.at
        yield query.where(moment >= start, moment < start + length).order_by(moment.desc())


def _counted(pick: Pick) -> ColumnElement[bool]:
    match pick.measure, pick.key:
        case "seconds" | "first_token", _:
            return (TurnRow.status == "done") & (_TIMES[pick.measure] >= pick.at_least)
        case "rating", None:
            return TurnRow.rating.is_not(None)
        case "rating", thumb:
            return TurnRow.rating == (thumb == "up")
        case "cited_down", str(document):
            return _counted(Pick("cited", document)) & _counted(Pick("rating", "down"))
        case "status", str(status):
            return TurnRow.status == status
        case "hour", _:
            return true()
    wanted = label(pick.measure, pick.key) if pick.key else label(pick.measure, "").removesuffix("\n")
    # Not LIKE, which on SQLite would take "FAQ.md" for "faq.md".
    return func.replace(TurnRow.labels, wanted, "") != TurnRow.labels
