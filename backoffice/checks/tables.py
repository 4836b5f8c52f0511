"""Saved checks, each with its latest result and the one before."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.conversations.tables import TurnRow
from backoffice.database import Base


class CheckRow(Base):
    __tablename__ = "checks"
    __table_args__ = ({"sqlite_autoincrement": True},)

    id: Mapped[int] = mapped_column(primary_key=True)
    question: Mapped[str]
    fact: Mapped[str]
    source: Mapped[str]
    tool: Mapped[str]
    saved_by: Mapped[str]
    saved_at: Mapped[datetime]
    turn: Mapped[int | None] = mapped_column(ForeignKey(TurnRow.id, ondelete="SET NULL"), unique=True)
    latest: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
    before: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))
