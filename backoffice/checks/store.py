"""Saved checks and their results."""

from sqlalchemy import case, delete, func, select, update

from backoffice.actors import Actor
from backoffice.checks.records import Check, Expectation, Result, judge
from backoffice.checks.tables import CheckRow
from backoffice.conversations.records import StoredTurn
from backoffice.database import Database, now
from backoffice.errors import Forbidden, TooLarge

MAX_CHECKS = 1000  # they all run after every upload
_NEEDS_ATTENTION = CheckRow.before.is_not(None) | ~CheckRow.latest["passed"].as_boolean()


class Checks:
    def __init__(self, db: Database) -> None:
        self._db = db

    def save(self, actor: Actor, expected: Expectation, turn: StoredTurn | None = None) -> Check:
        """A turn has one check, which saving again replaces. Its answer is the first result."""
        with self._db.write() as session:
            row = session.scalar(select(CheckRow).filter_by(turn=turn.id)) if turn else None
            if row and row.saved_by != actor.name and not actor.is_lead:
                raise Forbidden(f"{row.saved_by} saved this check, and only they or a lead can change it.")
            if not row and (session.scalar(select(func.count(CheckRow.id))) or 0) >= MAX_CHECKS:
                raise TooLarge(f"There is room for {MAX_CHECKS:,} checks. Delete some on the Review page.")
            first = judge(expected, turn, turn.seconds or 0).model_dump(mode="json") if turn else None
            saved = CheckRow(
                id=row.id if row else None,
                turn=turn.id if turn else None,
                saved_by=actor.name,
                saved_at=now(),
                latest=first,
                before=None,
                **expected.model_dump(),
            )
            saved = session.merge(saved)
            session.flush()
            return _check(saved)

    def list(self, limit: int = MAX_CHECKS, offset: int = 0) -> list[Check]:
        """Those that fail or have changed come first."""
        checks = select(CheckRow).order_by(case((_NEEDS_ATTENTION, 0), else_=1), CheckRow.id)
        with self._db.read() as session:
            return [_check(row) for row in session.scalars(checks.limit(limit).offset(offset))]

    def count_needing_attention(self) -> int:
        with self._db.read() as session:
            return session.scalar(select(func.count(CheckRow.id)).where(_NEEDS_ATTENTION)) or 0

    def record(self, check_id: int, result: Result) -> Check | None:
        """None if the check was deleted while it ran."""
        with self._db.write() as session:
            if not (row := session.get(CheckRow, check_id, with_for_update=True)):
                return None
            seen = row.before or row.latest
            changed = seen is not None and not result.says_the_same_as(Result.model_validate(seen))
            row.before, row.latest = seen if changed else None, result.model_dump(mode="json")
            return _check(row)

    def accept_change(self, actor: Actor, check_id: int) -> None:
        actor.require_lead("accept a changed answer")
        with self._db.write() as session:
            session.execute(update(CheckRow).filter_by(id=check_id).values(before=None))

    def edit(self, actor: Actor, check_id: int, expected: Expectation) -> None:
        actor.require_lead("edit a check")
        fields = expected.model_dump() | {"latest": None, "before": None}
        with self._db.write() as session:
            session.execute(update(CheckRow).filter_by(id=check_id).values(fields))

    def delete(self, actor: Actor, check_id: int) -> None:
        actor.require_lead("delete a check")
        with self._db.write() as session:
            session.execute(delete(CheckRow).filter_by(id=check_id))


def _check(row: CheckRow) -> Check:
    expected = Expectation(question=row.question, fact=row.fact, source=row.source, tool=row.tool)
    return Check.model_validate(
        {"id": row.id, "expected": expected, "latest": row.latest, "before": row.before}
    )
