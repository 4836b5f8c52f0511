from datetime import datetime

from sqlalchemy import Index
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.database import Base


class NoticeRow(Base):
    """The outbox: a row for each channel, deleted once that channel has taken it."""

    __tablename__ = "notices"
    __table_args__ = (Index(None, "channel", "due_at"),)

    id: Mapped[str] = mapped_column(primary_key=True)
    channel: Mapped[str]
    subject: Mapped[str]
    body: Mapped[str]
    ticket: Mapped[int | None]
    posted_at: Mapped[datetime]
    due_at: Mapped[datetime]
    attempts: Mapped[int] = mapped_column(default=0)
    failure: Mapped[str | None]
