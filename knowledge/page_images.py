"""A PDF's page as a picture, with a passage marked on it. Run it in the reading room."""

import io
import re
from collections.abc import Iterator
from difflib import SequenceMatcher

import pypdfium2 as pdfium
from PIL import Image, ImageChops, ImageDraw

PIXELS = 1600
# How much of the page shows above and below the passage, so that nobody scrolls to find it.
CONTEXT = 280
PASSAGE_COLOUR = (255, 247, 205)
QUOTE_COLOUR = (255, 221, 90)


def page_image(data: bytes, number: int, passage: str, quote: str) -> bytes:
    with pdfium.PdfDocument(data) as pdf:
        page = pdf[number - 1]
        bitmap = page.render(scale=PIXELS / max(page.get_size()))
        picture, place, text = bitmap.to_pil().convert("RGB"), bitmap.get_posconv(page), page.get_textpage()
        ink = Image.new("RGB", picture.size, "white")
        words = _page_words(text)
        for wanted, colour in ((passage, PASSAGE_COLOUR), (quote, QUOTE_COLOUR)):
            words = list(_matching(words, wanted))
            for left, bottom, right, top in _boxes(text, words):
                xs, ys = zip(place.to_bitmap(left - 2, top), place.to_bitmap(right + 2, bottom), strict=True)
                ImageDraw.Draw(ink).rectangle((min(xs), min(ys), max(xs), max(ys)), colour)
        _, top, _, bottom = ImageChops.invert(ink).getbbox() or (0, 0, *ink.size)
        band = (0, max(top - CONTEXT, 0), ink.width, min(bottom + CONTEXT, ink.height))
        ImageChops.multiply(picture, ink).crop(band).save(png := io.BytesIO(), "PNG", compress_level=3)
    return png.getvalue()


def _page_words(text: pdfium.PdfTextPage) -> list[re.Match[str]]:
    """Character by character, so that a place in the string is a place on the page."""
    letters = (chr(pdfium.raw.FPDFText_GetUnicode(text, index)) for index in range(text.count_chars()))
    return list(re.finditer(r"[\w\x02]+", "".join(letters)))


def _matching(words: list[re.Match[str]], wanted: str) -> Iterator[re.Match[str]]:
    """A passage is not the page's text to the letter: a table's rows gain headings, for one."""
    on_page = [word[0].replace("\x02", "") for word in words]
    sought = re.findall(r"\w+", wanted)
    runs = SequenceMatcher(None, on_page, sought, autojunk=False).get_matching_blocks()
    longest = max(runs, key=lambda run: run.size)
    for run in runs:
        if run.size >= 4 or abs((run.a - longest.a) - (run.b - longest.b)) <= len(sought) / 2:
            yield from words[run.a : run.a + run.size]


def _boxes(
    text: pdfium.PdfTextPage, words: list[re.Match[str]]
) -> Iterator[tuple[float, float, float, float]]:
    for word in words:
        for index in range(
            word.start(), word.end() + (word.string[word.end() : word.end() + 1] in tuple(".,"))
        ):
            yield text.get_charbox(index, loose=True)
