from datetime import datetime

from pydantic import BaseModel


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
