"""Gaps, and each time that one was asked about."""

from datetime import datetime

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.conversations.tables import TurnRow
from backoffice.database import Base


class GapRow(Base):
    __tablename__ = "gaps"
    __table_args__ = (
        Index("ix_gaps_rank", "status", "times", "last_asked_at"),
        Index("ix_gaps_recent", "status", "last_asked_at"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    status: Mapped[str] = mapped_column(default="open")  # or answered, dismissed
    times: Mapped[int]
    last_asked_at: Mapped[datetime]
    # The sum of its questions' vectors. Their words stay with their turns, and are deleted with them.
    vector: Mapped[bytes]
    countries: Mapped[str]


class AskingRow(Base):
    __tablename__ = "gap_askings"
    __table_args__ = (Index("ix_gap_askings_gap", "gap", "turn"),)

    turn: Mapped[int] = mapped_column(ForeignKey(TurnRow.id, ondelete="CASCADE"), primary_key=True)
    at: Mapped[datetime]
    question: Mapped[str]
    gap: Mapped[int | None] = mapped_column(ForeignKey("gaps.id", ondelete="CASCADE"))  # None until grouped
