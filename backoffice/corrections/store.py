"""Corrections: any agent suggests one, and only a lead's approval makes it a source."""

from __future__ import annotations

import builtins
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, func, select
from sqlalchemy.orm import Session

from backoffice.actors import Actor
from backoffice.conversations.tables import ConversationRow
from backoffice.corrections.records import Correction, Status
from backoffice.corrections.tables import CorrectionRow
from backoffice.database import Database, now, row_by_id
from backoffice.documents.tables import DocumentRow
from backoffice.errors import Conflict, NotFound, Refusal, TooLarge
from backoffice.text import typed

MAX_CHARACTERS = 4000

_checksum = select(DocumentRow.checksum).where(DocumentRow.name == CorrectionRow.document).scalar_subquery()
_flagged = and_(
    CorrectionRow.status == "approved", CorrectionRow.document_checksum.is_distinct_from(_checksum)
)


class Corrections:
    def __init__(self, db: Database) -> None:
        self._db = db

    def suggest(
        self,
        actor: Actor,
        question: str,
        answer: str,
        *,
        turn: int | None = None,
        conversation: str | None = None,
        document: str | None = None,
    ) -> Correction:
        """A second suggestion for a turn replaces the one that is waiting."""
        waiting = select(CorrectionRow).filter_by(turn=turn, status="suggested").with_for_update()
        with self._db.write() as session:
            row = (session.scalar(waiting) if turn else None) or CorrectionRow(turn=turn)
            _reword(row, question, answer)
            row.conversation, row.document = conversation, document
            row.suggested_by, row.suggested_at = actor.name, now()
            session.add(row)
            session.flush()
            return self.get(row.id)

    def write(self, actor: Actor, question: str, answer: str) -> Correction:
        """A lead's own answer, approved at once."""
        with self._db.write():
            return self.approve(actor, self.suggest(actor, question, answer).id)

    def approve(
        self, actor: Actor, id: int, *, question: str | None = None, answer: str | None = None
    ) -> Correction:
        """Retires any earlier answer to the same question."""
        with self._deciding(actor, id, "suggested", "retired") as (session, row):
            _reword(row, question, answer)
            same = func.lower(CorrectionRow.question) == func.lower(row.question)
            for earlier in session.scalars(select(CorrectionRow).filter_by(status="approved").where(same)):
                earlier.status, earlier.reason = "retired", "A newer answer replaced it."
            row.status, row.reason = "approved", ""
        return self.get(id)

    def edit(
        self, actor: Actor, id: int, *, question: str | None = None, answer: str | None = None
    ) -> Correction:
        """Also clears the flag, since a lead has now read it beside the changed document."""
        with self._deciding(actor, id, "suggested", "approved") as (_, row):
            _reword(row, question, answer)
        return self.get(id)

    def reject(self, actor: Actor, id: int, reason: str = "") -> Correction:
        with self._deciding(actor, id, "suggested") as (_, row):
            row.status, row.reason = "rejected", typed(reason, "reason", MAX_CHARACTERS)
        return self.get(id)

    def retire(self, actor: Actor, id: int) -> Correction:
        with self._deciding(actor, id, "approved") as (_, row):
            row.status = "retired"
        return self.get(id)

    def get(self, id: int) -> Correction:
        if found := self._find(CorrectionRow.id == id):
            return found[0]
        raise NotFound(f"There is no correction {id}.")

    def of_turn(self, turn: int) -> Correction | None:
        return next(iter(self._find(CorrectionRow.turn == turn, limit=1)), None)

    def list(
        self,
        status: Status | None = None,
        *,
        flagged: bool = False,
        limit: int | None = None,
        offset: int = 0,
    ) -> builtins.list[Correction]:
        """Newest first."""
        conditions = [CorrectionRow.status == status] if status else []
        return self._find(*conditions, *([_flagged] if flagged else []), limit=limit, offset=offset)

    def count(self, status: Status) -> int:
        return self._count(CorrectionRow.status == status)

    def count_flagged(self) -> int:
        return self._count(_flagged)

    def revision(self) -> str:
        """Changes whenever the approved answers do."""
        summary = select(func.count(), func.sum(CorrectionRow.decisions), func.max(CorrectionRow.decided_at))
        with self._db.read() as session:
            return " ".join(
                map(str, session.execute(summary.where(CorrectionRow.status == "approved")).one())
            )

    def erase(self, conversation_ids: Collection[str]) -> None:
        """Those made in these conversations, since their questions are the customer's words."""
        self._delete(CorrectionRow.conversation.in_(conversation_ids))

    def remove_sample(self) -> None:
        self._delete(CorrectionRow.conversation.in_(select(ConversationRow.id).filter_by(sample=True)))

    def _delete(self, condition: ColumnElement[bool]) -> None:
        with self._db.write() as session:
            session.execute(delete(CorrectionRow).where(condition))

    @contextmanager
    def _deciding(self, actor: Actor, id: int, *allowed: Status) -> Iterator[tuple[Session, CorrectionRow]]:
        actor.require_lead("review corrections")
        with self._db.write() as session:
            if not (row := row_by_id(session, CorrectionRow, id, lock=True)):
                raise NotFound(f"There is no correction {id}.")
            if row.status not in allowed:
                raise Conflict(f"That can't be done to a correction that is {row.status}.")
            yield session, row
            row.decided_by, row.decided_at, row.decisions = actor.name, now(), row.decisions + 1
            row.document_checksum = session.scalar(select(DocumentRow.checksum).filter_by(name=row.document))

    def _find(self, *conditions: Any, limit: int | None = None, offset: int = 0) -> builtins.list[Correction]:
        query = select(CorrectionRow.__table__, _flagged.label("flagged")).where(*conditions)
        with self._db.read() as session:
            rows = session.execute(query.order_by(CorrectionRow.id.desc()).limit(limit).offset(offset))
            return [Correction.model_validate(row) for row in rows]

    def _count(self, condition: ColumnElement[bool]) -> int:
        with self._db.read() as session:
            return session.scalar(select(func.count()).select_from(CorrectionRow).where(condition)) or 0


def _reword(row: CorrectionRow, question: str | None, answer: str | None) -> None:
    if question is not None:
        row.question = " ".join(_checked("question", question).split())
    if answer is not None:
        row.answer = _checked("answer", answer)


def _checked(part: str, text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        raise TooLarge(f"The {part} is over {MAX_CHARACTERS:,} characters: upload it as a document instead.")
    if not (text := typed(text, part, MAX_CHARACTERS)):
        raise Refusal(f"Write the {part} first.")
    return text
