"""A PDF holds only characters and their places. A span is a run of them with no wide gap."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from knowledge.outline import BULLET, NUMBER

# In heights of the line. Justified text stretches its spaces to about this.
WIDE_GAP = 0.7
BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx", re.I)
LINE_END_HYPHEN = "\x02"
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass
class Span:
    """Measured in points, with y growing down the page."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float = 0
    bold: bool = False

    @property
    def height(self) -> float:
        return self.bottom - self.top

    def shares_line(self, other: "Span") -> bool:
        return min(self.bottom, other.bottom) - max(self.top, other.top) > min(self.height, other.height) / 2

    def overlap(self, other: "Span") -> float:
        """The width that both cover; when negative, the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


def joined(spans: list[Span]) -> Span:
    return Span(
        " ".join(span.text for span in spans),
        min(span.left for span in spans),
        min(span.top for span in spans),
        max(span.right for span in spans),
        max(span.bottom for span in spans),
        max(spans, key=lambda span: len(span.text)).size,
        all(span.bold for span in spans),
    )


def lines_of(spans: list[Span]) -> list[list[Span]]:
    """Across the whole page, from the top."""
    lines: list[list[Span]] = []
    for span in sorted(spans, key=lambda span: span.top):
        if lines and span.shares_line(lines[-1][0]):
            lines[-1].append(span)
        else:
            lines.append([span])
    return [sorted(line, key=lambda span: span.left) for line in lines]


def read_spans(page: pdfium.PdfPage) -> list[Span]:
    """In the order they were drawn, which nearly always follows columns and cells."""
    text = page.get_textpage()
    spans: list[Span] = []
    for span, first, last in _runs(text):
        span.size, span.bold = (
            _size(text, (first + last) // 2),
            _is_bold(text, first) and _is_bold(text, last),
        )
        span.text = _spelled_out(span.text)
        if spans and _is_marker(spans[-1].text) and span.shares_line(spans[-1]):
            span = replace(joined([spans.pop(), span]), size=span.size, bold=span.bold)
        spans.append(span)
    return spans


def _runs(text: pdfium.PdfTextPage) -> Iterator[tuple[Span, int, int]]:
    """Each span with the indexes of its first and last character."""
    span, first, last = None, 0, 0
    for index, char in _characters(text):
        if span and span.shares_line(char) and -span.overlap(char) < WIDE_GAP * span.height:
            # A footnote's mark must not become another digit of the figure before it.
            is_raised = char.height < 0.8 * span.height and char.bottom < span.bottom - 0.25 * span.height
            span.text += (
                char.text.strip().translate(RAISED) if is_raised and char.text[-1].isdigit() else char.text
            )
            span.left, span.right = min(span.left, char.left), max(span.right, char.right)
            if len(span.text) < 4 and char.height > span.height:
                span.top, span.bottom = char.top, char.bottom
        else:
            if span:
                yield span, first, last
            span, first = char, index
        last = index
    if span:
        yield span, first, last


def _characters(text: pdfium.PdfTextPage) -> Iterator[tuple[int, Span]]:
    """Turned upright, so that a landscape page reads like any other."""
    box, space, handle = raw.FS_RECTF(), "", text.raw
    for index in range(text.count_chars()):
        letter = chr(min(raw.FPDFText_GetUnicode(handle, index), 0x10FFFF))
        if letter.isspace() or letter == "\0":
            space = " "
            continue
        matrix = _matrix(text, index)
        quarters = math.atan2(matrix.b, matrix.a) / (math.pi / 2)
        if abs(quarters - round(quarters)) > 0.15:
            continue  # a watermark
        raw.FPDFText_GetLooseCharBox(handle, index, box)
        left, top, right, bottom = box.left, -box.top, box.right, -box.bottom
        for _ in range(round(quarters) % 4):
            left, top, right, bottom = -bottom, left, -top, right
        yield index, Span(space + letter, left, top, right, bottom)
        space = ""


def _matrix(text: pdfium.PdfTextPage, index: int) -> raw.FS_MATRIX:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    return matrix


def _size(text: pdfium.PdfTextPage, index: int) -> float:
    while chr(raw.FPDFText_GetUnicode(text.raw, index)).isspace():
        index -= 1
    matrix = _matrix(text, index)
    return float(round(raw.FPDFText_GetFontSize(text.raw, index) * math.hypot(matrix.c, matrix.d), 1))


def _is_bold(text: pdfium.PdfTextPage, index: int) -> bool:
    name = ctypes.create_string_buffer(256)
    raw.FPDFText_GetFontInfo(text.raw, index, name, len(name), None)
    return bool(BOLD_FONT.search(name.value))


def _is_marker(text: str) -> bool:
    return any(
        (found := marker.match(f"{text} x")) and found.end() > len(text) for marker in (BULLET, NUMBER)
    )


def _spelled_out(text: str) -> str:
    """Ligatures and joined letter forms as plain letters, and surrogate pairs as one character."""
    text = text.strip().encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    return re.sub("[\ufb00-\ufefc]", lambda form: unicodedata.normalize("NFKC", form[0]), text)
