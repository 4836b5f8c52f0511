from datetime import datetime
from typing import Any

from sqlalchemy import ForeignKey, Index
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.database import Base


class DocumentRow(Base):
    """Describes the live version, so that a list reads no originals."""

    __tablename__ = "documents"

    name: Mapped[str] = mapped_column(primary_key=True)
    title: Mapped[str]
    version: Mapped[int]
    checksum: Mapped[str]
    size: Mapped[int]
    passages: Mapped[int]
    warnings: Mapped[list[str]]
    internal: Mapped[bool]
    sample: Mapped[bool]
    updated_at: Mapped[datetime] = mapped_column(index=True)
    updated_by: Mapped[str]


class VersionRow(Base):
    __tablename__ = "document_versions"

    document: Mapped[str] = mapped_column(ForeignKey(DocumentRow.name, ondelete="CASCADE"), primary_key=True)
    number: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    by: Mapped[str]
    note: Mapped[str]
    format: Mapped[str]
    parsed: Mapped[dict[str, Any]] = mapped_column(deferred=True)
    original: Mapped[bytes] = mapped_column(deferred=True)


class PassageRow(Base):
    """Live passages only. An id is never reused, and its title, section and text never change."""

    __tablename__ = "passages"
    __table_args__ = (Index(None, "document", "position"), {"sqlite_autoincrement": True})

    id: Mapped[int] = mapped_column(primary_key=True)
    document: Mapped[str] = mapped_column(ForeignKey(DocumentRow.name))
    version: Mapped[int]
    position: Mapped[int]
    page: Mapped[int | None]
    digest: Mapped[str] = mapped_column(index=True)
    title: Mapped[str]
    section: Mapped[str]
    question: Mapped[str | None]
    text: Mapped[str]


class RevisionRow(Base):
    """One row, which counts the changes of documents."""

    __tablename__ = "document_revision"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    number: Mapped[int]
