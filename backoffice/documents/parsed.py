"""What a file says, ready to store. Plain data, since it crosses from the reading process."""

from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple


class File(NamedTuple):
    """`format` is the suffix to read it by, where the name doesn't tell: ".md" for an edited PDF."""

    name: str
    data: bytes
    format: str = ""
    note: str = ""


@dataclass(frozen=True)
class Piece:
    """A passage that is not stored yet.

    `text` is light Markdown: paragraphs, "- " items, and a table's row as "Heading: cell; Heading: cell".
    `section` is its headings, outermost first. Where the last of them asks something, that is `question`.
    """

    text: str
    section: str = ""
    page: int | None = None
    question: str | None = None

    def digest(self, title: str) -> str:
        """Names what is embedded, so that unchanged passages keep their vectors."""
        return sha256("\0".join((title, self.section, self.text)).encode()).hexdigest()[:32]


@dataclass(frozen=True)
class Parsed:
    title: str
    text: str
    passages: list[Piece]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Edition:
    """A version that is not stored yet."""

    name: str
    format: str
    original: bytes
    parsed: Parsed
    note: str = ""


def checksum(original: bytes) -> str:
    return sha256(original).hexdigest()
