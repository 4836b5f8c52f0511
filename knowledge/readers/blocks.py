"""What every reader produces: a document as a flat run of blocks."""

from dataclasses import dataclass, field
from typing import Literal

# Real headings have levels 1 to 6. Those recognised by their look rank below them.
TITLE, BOLD, CAPITALS, PLAIN, QUESTION = 0, 7, 8, 9, 10
LONGEST_HEADING = 200


@dataclass(frozen=True)
class Block:
    """An "answer" is a sheet's reply to the heading before it, and is kept whole.

    `level` is a heading's rank or a list item's depth. An item's text starts with its marker.
    """

    kind: Literal["heading", "paragraph", "item", "row", "answer"]
    text: str
    level: int = 0
    page: int | None = None


@dataclass
class Reading:
    blocks: list[Block]
    title: str = ""
    warnings: list[str] = field(default_factory=list)
