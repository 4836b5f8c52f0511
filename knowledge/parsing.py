"""A file into its title, text and passages."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import replace
from pathlib import PurePosixPath

from backoffice.documents.parsed import Parsed
from backoffice.errors import Refusal, TooLarge
from knowledge.outline import is_label, outline
from knowledge.readers.blocks import LONGEST_HEADING, QUESTION, TITLE, Block, Reading
from knowledge.splitting import split, whole_text

SUFFIXES = (".pdf", ".docx", ".html", ".htm", ".md", ".markdown", ".txt", ".csv", ".tsv", ".xlsx")
MAX_FILE_MB = 50
MAX_CHARACTERS = 10_000_000


def suffix_of(name: str) -> str:
    return "." + name.rpartition(".")[2].lower() if "." in name else ""


def check(format: str, size: int) -> None:
    """Refuses what can be refused without opening the file."""
    if format not in SUFFIXES:
        raise Refusal(
            "This kind of file can't be read. Save it as PDF, DOCX, HTML, Markdown, TXT, CSV or XLSX."
        )
    if size > MAX_FILE_MB * 2**20:
        raise TooLarge(f"The file is larger than {MAX_FILE_MB} MB. Split it.")
    if not size:
        raise Refusal("The file is empty.")


def can_read_more(warnings: list[str]) -> bool:
    """Whether pages that these warnings name as unread could be read now, with OCR installed since."""
    if not warnings:
        return False
    from knowledge.readers.pdf import reader, scans

    return scans.can_read() and any(reader.UNREAD in warning for warning in warnings)


def parse(name: str, data: bytes, format: str = "", on_page: Callable[[], None] = lambda: None) -> Parsed:
    """Runs in the caller's process. For a file from outside, use `knowledge.reading_room`."""
    format = format or suffix_of(name)
    check(format, len(data))
    reading = _read(format, data, on_page)
    if sum(len(block.text) for block in reading.blocks) > MAX_CHARACTERS:
        raise TooLarge(f"The file holds more than {MAX_CHARACTERS:,} characters of text. Split it.")
    blocks = outline([replace(b, text=unicodedata.normalize("NFC", b.text)) for b in reading.blocks])
    if not any(re.search(r"\w", block.text) for block in blocks):
        raise Refusal("The file holds no text.")
    title, blocks = _take_title(blocks, reading.title)
    title = title or re.sub(r"[\s_-]+", " ", PurePosixPath(name).stem).strip()
    text = whole_text(blocks)
    return Parsed(title, f"# {title}\n\n{text}\n", split(blocks, title), reading.warnings)


def _read(suffix: str, data: bytes, on_page: Callable[[], None]) -> Reading:
    # Each library is loaded only for a file that needs it.
    if suffix == ".pdf":
        from knowledge.readers.pdf.reader import read_pdf

        return read_pdf(data, on_page)
    if suffix == ".docx":
        from knowledge.readers.word import read_word

        return read_word(data)
    from knowledge.readers import html, sheets, text

    if suffix in (".csv", ".tsv", ".xlsx"):
        return sheets.read_sheets(suffix, data)
    if suffix in (".html", ".htm"):
        return html.read_html(data)
    return text.read_text(data) if suffix == ".txt" else text.read_markdown(data)


def _take_title(blocks: list[Block], stated: str) -> tuple[str, list[Block]]:
    """A title is marked as one, stands alone above the first heading, or opens and outranks the rest."""
    opens_alone = len(blocks) > 1 and blocks[0].kind == "paragraph" and blocks[1].kind == "heading"
    if opens_alone and not stated and blocks[1].level != TITLE and is_label(blocks[0].text):
        return blocks[0].text, blocks[1:]
    first, *others = [block for block in blocks if block.kind == "heading"] or [
        Block("heading", "", QUESTION)
    ]
    outranks = first is blocks[0] and all(other.level > first.level for other in others)
    is_title = first.text == stated if stated else first.level == TITLE or outranks
    if is_title and first.level < QUESTION:
        return first.text, [block for block in blocks if block is not first]
    return stated[:LONGEST_HEADING], blocks
