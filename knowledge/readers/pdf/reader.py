"""PDF files."""

import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from itertools import groupby

import pypdfium2 as pdfium

from backoffice.errors import Refusal, TooLarge
from knowledge.readers.blocks import Block, Reading
from knowledge.readers.pdf import scans
from knowledge.readers.pdf.flow import Type, across_pages, blocks_of_flow
from knowledge.readers.pdf.layout import Grid, regions
from knowledge.readers.pdf.margins import without_margins
from knowledge.readers.pdf.spans import LINE_END_HYPHEN, Span, read_spans
from knowledge.readers.tables import blocks_of_table

MAX_PAGES = 2000
MAX_SCANNED_PAGES = 100
# A scan often carries a stamp or a page number as text.
FEW_CHARACTERS = 40
UNREAD = "scanned or only a picture, and left unread"
DOTTED_LINE = re.compile(r" ?(?:\. ?){4,}")
BROKEN_WORD = re.compile(rf"\b(\w+)(?:{LINE_END_HYPHEN} ?|\xad )(\w+)")


def read_pdf(data: bytes, on_page: Callable[[], None]) -> Reading:
    try:
        with pdfium.PdfDocument(data) as pdf:
            if len(pdf) > MAX_PAGES:
                raise TooLarge(f"The PDF has more than {MAX_PAGES:,} pages. Split it.")
            pages = without_margins([_spans(page, on_page) for page in pdf])
            warnings = _read_pictures(pdf, pages, on_page)
    except pdfium.PdfiumError as error:
        if error.err_code == pdfium.raw.FPDF_ERR_PASSWORD:
            raise Refusal("The PDF is locked with a password. Save a copy without one.") from None
        raise Refusal("The file is damaged or is not a PDF. Export it again.") from None
    return Reading(_mended(across_pages(list(_blocks(pages)))), warnings=warnings)


def _spans(page: pdfium.PdfPage, on_page: Callable[[], None]) -> list[Span]:
    on_page()
    with closing(page):
        return read_spans(page)


def _read_pictures(
    pdf: pdfium.PdfDocument, pages: list[list[Span]], on_page: Callable[[], None]
) -> list[str]:
    """Fills in the pages that have no text of their own, or says that it can't."""
    sparse = [
        n for n, spans in enumerate(pages, 1) if sum(len(span.text) for span in spans) <= FEW_CHARACTERS
    ]
    if not (pictured := [number for number in sparse if _is_picture(pdf[number - 1])]):
        return []
    listed = ", ".join(map(str, pictured[:12])) + ("…" if len(pictured) > 12 else "")
    which = f"Page {listed} is" if len(pictured) == 1 else f"Pages {listed} are"
    if not scans.can_read():
        cure = "Upload a version with text, or install Support Desk's “ocr” extra and upload it again."
        if not any(spans for number, spans in enumerate(pages, 1) if number not in pictured):
            raise Refusal(f"The PDF is a scan: it has pictures of pages and no text. {cure}")
        return [f"{which} {UNREAD}. {cure}"]
    if len(pictured) > MAX_SCANNED_PAGES:
        raise TooLarge(f"The PDF has more than {MAX_SCANNED_PAGES} scanned pages. Split it.")
    size, scanned = Type.of(pages).body or 10, []
    for number in pictured:
        on_page()
        scanned.append(scans.read_scan(pdf[number - 1], size))
    for number, spans in zip(pictured, without_margins(scanned), strict=True):
        pages[number - 1] = spans
    return [f"{which} read from a picture. Check the figures in the text."]


def _is_picture(page: pdfium.PdfPage) -> bool:
    """A large image, or letters drawn as outlines."""
    if sum(1 for _ in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_PATH])) > 100:
        return True
    images = (image.get_bounds() for image in page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    area = sum((right - left) * (top - bottom) for left, bottom, right, top in images)
    return bool(area > page.get_width() * page.get_height() / 5)


def _blocks(pages: list[list[Span]]) -> Iterator[Block]:
    type = Type.of(pages)
    table: Grid = []
    for number, spans in enumerate(pages, 1):
        carried = table
        for is_table, run in groupby(regions(spans), key=lambda region: region[1] is not None):
            if is_table:
                for _, grid in run:
                    table = _with_heading(grid or [], carried)
                    yield from (replace(block, page=number) for block in blocks_of_table(table))
                    carried = []
            else:
                yield from blocks_of_flow([span for text, _ in run for span in text], type, number)
                table = carried = []


def _with_heading(grid: Grid, carried: Grid) -> Grid:
    """A table that goes on from the page before keeps the heading that it had there."""
    grid = [[DOTTED_LINE.sub(" ", cell).removesuffix("..").strip() for cell in row] for row in grid]
    goes_on = carried and len(carried[0]) == len(grid[0]) and carried[0] != grid[0]
    return [carried[0], *grid] if goes_on else grid


def _mended(blocks: list[Block]) -> list[Block]:
    """Joins a word broken at a line's end, unless the document shows that the hyphen belongs to it."""
    words = set(re.findall(r"[\w-]+", BROKEN_WORD.sub(" ", " ".join(block.text for block in blocks)).lower()))

    def mend(broken: re.Match[str]) -> str:
        start, end = broken.groups()
        whole, hyphened = start + end, f"{start}-{end}"
        is_compound = hyphened.lower() in words or (len(start) > 2 and {start.lower(), end} <= words)
        is_plain = whole.isalpha() and end.islower()
        return whole if whole.lower() in words or (is_plain and not is_compound) else hyphened

    return [replace(block, text=DOTTED_LINE.sub(": ", BROKEN_WORD.sub(mend, block.text))) for block in blocks]
