"""The parts of a passage's text: its heading and its sentences."""

from backoffice.documents.parsed import Piece
from backoffice.documents.records import Passage


def heading(title: str, passage: Piece | Passage) -> str:
    return " › ".join(dict.fromkeys(filter(None, [title, *passage.section.split(" › ")])))


def headed(title: str, passage: Piece | Passage) -> str:
    """What is searched: a passage often names its subject only in its headings."""
    return f"{heading(title, passage)}\n{passage.text}"
