from collections import Counter
from datetime import datetime
from typing import Literal

from pydantic import BaseModel

from backoffice.documents.parsed import Piece
from backoffice.text import counted


class Document(BaseModel, from_attributes=True):
    name: str
    title: str
    version: int
    checksum: str
    size: int
    passages: int
    warnings: list[str]
    internal: bool
    sample: bool
    updated_at: datetime
    updated_by: str


class Version(BaseModel, from_attributes=True):
    document: str
    number: int
    at: datetime
    by: str
    note: str
    format: str


class Passage(BaseModel, from_attributes=True):
    id: int
    document: str
    title: str
    version: int
    position: int
    section: str
    page: int | None
    text: str
    question: str | None
    internal: bool
    digest: str

    @property
    def piece(self) -> Piece:
        return Piece(self.text, self.section, self.page, self.question)


class FileResult(BaseModel):
    name: str
    outcome: Literal["added", "replaced", "unchanged", "refused"]
    version: int | None = None
    passages: int = 0
    error: str | None = None
    warnings: list[str] = []

    @property
    def extent(self) -> str:
        return f"version {self.version}, {counted(self.passages, 'passage')}"

    @property
    def description(self) -> str:
        return self.error or f"{self.outcome}, {self.extent}"


class Upload(BaseModel):
    files: list[FileResult]
    notice: str | None = None
    warnings: list[str] = []
    changed_checks: list[str] = []

    @property
    def changed(self) -> list[FileResult]:
        return [file for file in self.files if file.outcome in ("added", "replaced")]

    @property
    def refused(self) -> list[FileResult]:
        return [file for file in self.files if file.outcome == "refused"]

    @property
    def summary(self) -> str:
        """Such as “2 added, 1 refused”."""
        return ", ".join(f"{count} {what}" for what, count in Counter(f.outcome for f in self.files).items())


class QueuedUpload(BaseModel, from_attributes=True):
    id: int
    at: datetime
    by: str
    internal: bool
    attempts: int
    step: str
    share: float
    result: Upload | None
