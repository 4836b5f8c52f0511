"""Pages that are only a picture, read through the optional `ocr` extra."""

import math
import re
from functools import cache
from importlib.util import find_spec
from statistics import median
from typing import Any

import pypdfium2 as pdfium

from knowledge.readers.pdf.spans import LINE_END_HYPHEN, Span, lines_of

PIXELS = 2000


def can_read() -> bool:
    return find_spec("rapidocr") is not None


def read_scan(page: pdfium.PdfPage, size: float) -> list[Span]:
    """Line by line down the page, straightened. A scan's type is uncertain, so all gets one size."""
    scale = PIXELS / max(page.get_size())
    found = _engine()(page.render(scale=scale).to_numpy())
    if not found.txts:
        return []
    corners = [[complex(x, y) / scale for x, y in box] for box in found.boxes.tolist()]
    tilt = median(math.atan2((b - a).imag, (b - a).real) for a, b, _, _ in corners)
    spans = []
    for text, box in zip(found.txts, corners, strict=True):
        a, b, c, d = (corner * complex(math.cos(tilt), -math.sin(tilt)) for corner in box)
        middle, half = (a + b + c + d).imag / 4, (c + d - a - b).imag / 5
        if text.strip():
            words = re.sub(r"(?<=[a-z])-$", LINE_END_HYPHEN, text.strip())
            spans.append(Span(words, a.real + half, middle - half, c.real - half, middle + half, size))
    return [span for line in lines_of(spans) for span in line]


@cache
def _engine() -> Any:
    from rapidocr import RapidOCR

    return RapidOCR(params={"Global.log_level": "critical"})
