"""The parts of a passage's text: its heading and its sentences."""

import re
from dataclasses import dataclass
from typing import Any, Literal

from backoffice.documents.parsed import Piece
from backoffice.documents.records import Passage
from knowledge.readers.links import without_links
from knowledge.splitting import SENTENCE_END

ITEM = re.compile(r" *(?:-|\d{1,3}[.)]) ")
_ROW = re.compile(r"[^:;.]{1,80}: [^;]*; [^:;]{1,80}: ")


def heading(title: str, passage: Piece | Passage) -> str:
    return " › ".join(dict.fromkeys(filter(None, [title, *passage.section.split(" › ")])))


def headed(title: str, passage: Piece | Passage, part: str = "") -> str:
    """What is searched: a passage, or a part of it, often names its subject only in its headings."""
    return f"{heading(title, passage)}\n{without_links(part or passage.text)}"


@dataclass(frozen=True)
class Statement:
    """A sentence, a list's item or a table's row, with its place in the passage."""

    text: str
    start: int
    line: int
    kind: Literal["sentence", "item", "row"]

    @property
    def end(self) -> int:
        return self.start + len(self.text)


def statements(text: str) -> list[Statement]:
    found = []
    for number, line in enumerate(re.finditer(r"[^\n]+", text)):
        marker = ITEM.match(line[0])
        kind: Any = "item" if marker else "row" if _ROW.match(line[0]) else "sentence"
        cuts = [] if kind == "row" else SENTENCE_END.finditer(line[0], marker.end() if marker else 0)
        bounds = [0, *(edge for cut in cuts for edge in cut.span()), len(line[0])]
        for start, end in zip(bounds[::2], bounds[1::2], strict=True):
            if line[0][start:end].strip():
                found.append(Statement(line[0][start:end], line.start() + start, number, kind))
    return found
