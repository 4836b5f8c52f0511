"""Grouping uncovered questions as they come, so that the list costs the same however long the history is."""

from datetime import datetime
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from backoffice.actors import Actor
from backoffice.conversations.tables import TurnRow
from backoffice.database import Database
from backoffice.errors import Conflict
from backoffice.gaps.tables import AskingRow, GapRow

Status = Literal["open", "answered", "dismissed"]

SAME_MEANING = 0.62  # cosine similarity of MiniLM vectors
COMPARED_GAPS = 1000  # the most recently asked, of each status
SHOWN_ASKINGS = 20


class Meaning(NamedTuple):
    vector: NDArray[np.float32]
    countries: str  # to the encoder, shipping to Brazil and shipping to Japan are much the same


class Asking(BaseModel):
    question: str
    conversation: str


class Gap(BaseModel):
    id: int
    question: str
    times: int
    last_asked_at: datetime
    wordings: list[Asking]  # the latest, each once


class Gaps:
    def __init__(self, db: Database) -> None:
        self._db = db

    def ungrouped(self, limit: int) -> dict[int, str]:
        """Questions by turn, oldest first."""
        waiting = select(AskingRow.turn, AskingRow.question).filter_by(gap=None).order_by(AskingRow.turn)
        with self._db.read() as session:
            return {row.turn: row.question for row in session.execute(waiting.limit(limit))}

    def group(self, meanings: dict[int, Meaning]) -> None:
        """Puts each turn's question with the nearest gap, or starts one. An answered gap takes no more."""
        waiting = select(AskingRow).where(AskingRow.turn.in_(meanings)).filter_by(gap=None)
        with self._db.write() as session:
            known = _known(session)
            for asking in session.scalars(waiting.order_by(AskingRow.turn).with_for_update()).all():
                meaning = meanings[asking.turn]
                nearest = _nearest(meaning, known)
                gap = session.get(GapRow, nearest, with_for_update=True) if nearest else None
                gap = gap or GapRow(times=0, last_asked_at=asking.at, countries=meaning.countries)
                total = meaning.vector + (np.frombuffer(gap.vector, np.float32) if gap.times else 0)
                gap.vector, gap.times = total.astype(np.float32).tobytes(), gap.times + 1
                gap.last_asked_at = max(gap.last_asked_at, asking.at)
                session.add(gap)
                session.flush()
                asking.gap, known[gap.id] = gap.id, Meaning(total, gap.countries)

    def list(self, status: Status = "open", limit: int = 20, offset: int = 0) -> list[Gap]:
        """The most asked first."""
        ranked = (
            select(GapRow).filter_by(status=status).order_by(GapRow.times.desc(), GapRow.last_asked_at.desc())
        )
        with self._db.read() as session:
            return [_gap(session, row) for row in session.scalars(ranked.limit(limit).offset(offset)).all()]

    def count(self, status: Status = "open") -> int:
        with self._db.read() as session:
            return session.scalar(select(func.count()).select_from(GapRow).filter_by(status=status)) or 0

    def mark(self, actor: Actor, gap_id: int, status: Status) -> None:
        actor.require_lead("close or reopen a gap")
        with self._db.write() as session:
            row = session.get(GapRow, gap_id, with_for_update=True)
            if not row or row.status == "answered":
                raise Conflict("This gap has been answered or deleted meanwhile.")
            row.status = status


def _known(session: Session) -> dict[int, Meaning]:
    recent = select(GapRow.id, GapRow.vector, GapRow.countries).order_by(GapRow.last_asked_at.desc())
    return {
        row.id: Meaning(np.frombuffer(row.vector, np.float32), row.countries)
        for status in ("open", "dismissed")
        for row in session.execute(recent.filter_by(status=status).limit(COMPARED_GAPS))
    }


def _nearest(meaning: Meaning, known: dict[int, Meaning]) -> int | None:
    ids = [gap for gap, other in known.items() if other.countries == meaning.countries]
    if not ids:
        return None
    totals = np.array([known[gap].vector for gap in ids])
    similarities = totals @ meaning.vector / np.linalg.norm(totals, axis=1)
    return ids[similarities.argmax()] if similarities.max() >= SAME_MEANING else None


def _gap(session: Session, row: GapRow) -> Gap:
    askings = select(AskingRow.question, TurnRow.conversation).join(TurnRow).where(AskingRow.gap == row.id)
    first = session.scalar(askings.order_by(AskingRow.turn).limit(1))
    wordings: dict[str, Asking] = {}
    for question, conversation in session.execute(
        askings.order_by(AskingRow.turn.desc()).limit(SHOWN_ASKINGS)
    ):
        wordings.setdefault(question.casefold(), Asking(question=question, conversation=conversation))
    return Gap(
        id=row.id,
        question=first or "",
        times=row.times,
        last_asked_at=row.last_asked_at,
        wordings=[*wordings.values()],
    )
