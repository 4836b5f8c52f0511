"""The table of corrections."""

from datetime import datetime

from sqlalchemy.orm import Mapped, mapped_column

from backoffice.database import Base, now


class CorrectionRow(Base):
    __tablename__ = "corrections"

    id: Mapped[int] = mapped_column(primary_key=True)
    question: Mapped[str]
    answer: Mapped[str]
    status: Mapped[str] = mapped_column(default="suggested", index=True)
    document: Mapped[str | None]
    document_checksum: Mapped[str | None]
    # No foreign keys: a correction outlives its conversation.
    turn: Mapped[int | None] = mapped_column(index=True)
    conversation: Mapped[str | None]
    suggested_by: Mapped[str]
    suggested_at: Mapped[datetime] = mapped_column(default=now)
    decided_by: Mapped[str | None]
    decided_at: Mapped[datetime | None]
    reason: Mapped[str] = mapped_column(default="")
    decisions: Mapped[int] = mapped_column(default=0)
