"""A PDF holds only characters and their places. A span is a run of them with no wide gap."""

import ctypes
import math
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import pairwise

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from knowledge.outline import BULLET, NUMBER

# In heights of the line. A space takes about a quarter.
WIDE_GAP = 0.4
BOLD_FONT = re.compile(rb"bold|black|heavy|demi|cmbx|sfbx", re.I)
RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")
LEFT_TO_RIGHT_RUN = re.compile(r"[0-9A-Za-z](?:[0-9A-Za-z.,:/@ -]*[0-9A-Za-z])?")
LINE_END_HYPHEN = "\x02"
RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")


@dataclass
class Span:
    """In points, with y growing down the page. `turns` counts the quarter turns that set it upright."""

    text: str
    left: float
    top: float
    right: float
    bottom: float
    size: float = 0
    bold: bool = False
    turns: int = 0

    @property
    def height(self) -> float:
        return max(self.bottom - self.top, 0.1)

    def shares_line(self, other: "Span") -> bool:
        return min(self.bottom, other.bottom) - max(self.top, other.top) > min(self.height, other.height) / 2

    def overlap(self, other: "Span") -> float:
        """The width that both cover; when negative, the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)


def joined(spans: list[Span]) -> Span:
    return Span(
        re.sub(r"(?:(?<=\w[-–@])|(?<=://))\n", "", "\n".join(span.text for span in spans)).replace("\n", " "),
        min(span.left for span in spans),
        min(span.top for span in spans),
        max(span.right for span in spans),
        max(span.bottom for span in spans),
        max(spans, key=lambda span: len(span.text)).size,
        all(span.bold for span in spans),
        spans[0].turns,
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
    text, dots = page.get_textpage(), _dots(page)
    spans: list[Span] = []
    for span, run in _runs(text):
        indexes = list(run)
        span.size = _size(text, indexes[len(indexes) // 2])
        span.bold = _is_bold(text, indexes[0]) and _is_bold(text, indexes[-1])
        span.text = _spelled_out(_read_leftwards(run) if RIGHT_TO_LEFT.search(span.text) else span.text)
        if spans and _is_marker(spans[-1].text) and span.shares_line(spans[-1]):
            span = replace(joined([spans.pop(), span]), size=span.size, bold=span.bold)
        elif any(0 < span.left - x < 1.5 * span.height and span.top < y < span.bottom for x, y in dots):
            span.text = f"• {span.text}"
        spans.append(span)
    return spans


def _dots(page: pdfium.PdfPage) -> list[tuple[float, float]]:
    """Browsers draw bullets as shapes. Very many of those are a drawing."""
    shapes = (shape.get_bounds() for shape in page.get_objects([raw.FPDF_PAGEOBJ_PATH]))
    dots = [
        (x, -y - 1) for x, y, right, top in shapes if 2 < right - x < 6 and abs(right - x - top + y) < 0.5
    ]
    return dots if len(dots) < 100 else []


def _runs(text: pdfium.PdfTextPage) -> Iterator[tuple[Span, dict[int, Span]]]:
    """Each span with its characters, by their indexes."""
    span = None
    run: dict[int, Span] = {}
    for index, char in _characters(text):
        reach = 10 if RIGHT_TO_LEFT.search(char.text) else WIDE_GAP
        if span and span.shares_line(char) and -span.overlap(char) < reach * span.height:
            _extend(span, char)
        else:
            if span:
                yield span, run
            span, run = replace(char), {}
        run[index] = char
    if span:
        yield span, run


def _extend(span: Span, char: Span) -> None:
    # A footnote's mark must not become another digit of the figure before it.
    is_raised = char.text[-1].isdigit() and char.bottom < span.bottom - 0.25 * span.height
    span.text += char.text[-1].translate(RAISED) if is_raised else char.text
    span.left, span.right = min(span.left, char.left), max(span.right, char.right)
    if len(span.text) < 4 and char.height > span.height:
        span.top, span.bottom = char.top, char.bottom


def _read_leftwards(run: dict[int, Span]) -> str:
    """Arabic and Hebrew come in no dependable order, so their places decide."""
    chars = sorted(run.values(), key=lambda char: (char.left, char.text.isascii()))
    spaces = ["", *(" " * (b.left - a.right > 0.15 * b.height) for a, b in pairwise(chars))]
    seen = "".join(space + char.text[-1] for space, char in zip(spaces, chars, strict=True))
    return LEFT_TO_RIGHT_RUN.sub(lambda words: words[0][::-1], seen[::-1])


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
        yield index, Span(space + letter, left, top, right, bottom, turns=round(quarters) % 4)
        space = ""


def _matrix(text: pdfium.PdfTextPage, index: int) -> raw.FS_MATRIX:
    matrix = raw.FS_MATRIX()
    raw.FPDFText_GetMatrix(text.raw, index, matrix)
    return matrix


def _size(text: pdfium.PdfTextPage, index: int) -> float:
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
