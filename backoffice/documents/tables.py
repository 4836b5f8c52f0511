from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ForeignKey, Index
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


class UploadRow(Base):
    """Files sent from the page. `beat` is when a process last showed that it is working on them."""

    __tablename__ = "uploads"

    id: Mapped[int] = mapped_column(primary_key=True)
    at: Mapped[datetime]
    by: Mapped[str]
    internal: Mapped[bool]
    attempts: Mapped[int] = mapped_column(default=0)
    beat: Mapped[datetime | None]
    step: Mapped[str] = mapped_column(default="Waiting to start")
    share: Mapped[float] = mapped_column(default=0)
    result: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class UploadFileRow(Base):
    """Kept until the upload ends, so that it can resume after a kill."""

    __tablename__ = "upload_files"

    upload: Mapped[int] = mapped_column(ForeignKey(UploadRow.id, ondelete="CASCADE"), primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    format: Mapped[str]
    note: Mapped[str]
    data: Mapped[bytes]
