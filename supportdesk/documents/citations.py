"""Where a cited passage stood. A turn holds a copy of the passage, which outlives its document."""

from dataclasses import dataclass
from typing import Literal

from backoffice.conversations.answers import Source
from backoffice.documents.parsed import Piece
from backoffice.errors import NotFound
from supportdesk.desk import Desk

PICTURE_SECONDS = 30


@dataclass(frozen=True)
class Surroundings:
    """`state` is None for a source that is no document, such as an approved answer."""

    state: Literal["live", "replaced", "deleted"] | None
    piece: Piece
    before: Piece | None = None
    after: Piece | None = None
    is_pdf: bool = False


def surroundings(desk: Desk, source: Source) -> Surroundings:
    cited = Piece(source.text, source.section, source.page)
    if source.version is None:
        return Surroundings(None, cited)
    try:
        edition = desk.documents.edition(source.document, source.version)
    except NotFound:
        return Surroundings("deleted", cited)
    pieces = [None, *edition.parsed.passages, None]
    for before, piece, after in zip(pieces, pieces[1:], pieces[2:], strict=False):
        if piece and (piece.text, piece.section, piece.page) == (cited.text, cited.section, cited.page):
            live = (passage.text for passage in desk.documents.passages_of(source.document))
            state: Literal["live", "replaced"] = "live" if source.text in live else "replaced"
            return Surroundings(state, piece, before, after, edition.format == ".pdf")
    return Surroundings("deleted", cited)  # another document has taken the name since


def page_picture(desk: Desk, source: Source) -> bytes:
    from knowledge.page_images import page_image
    from knowledge.reading_room import ReadingRoom

    original = desk.documents.edition(source.document, source.version).original
    with ReadingRoom(PICTURE_SECONDS) as room:
        return room.run(page_image, original, source.page, source.text, source.quote or source.text)
