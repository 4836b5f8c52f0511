from datetime import datetime
from typing import Any

from sqlalchemy.orm import Mapped, mapped_column

from backoffice.database import Base


class CachedAnswerRow(Base):
    __tablename__ = "cached_answers"

    question: Mapped[str] = mapped_column(primary_key=True)  # a digest
    basis: Mapped[str] = mapped_column(index=True)  # a digest of the documents, prompts and model
    at: Mapped[datetime] = mapped_column(index=True)
    answer: Mapped[dict[str, Any]]
