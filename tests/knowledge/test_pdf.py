import io

import pytest
from PIL import Image, ImageDraw, ImageFont

from backoffice.errors import Refusal, TooLarge
from knowledge.page_images import QUOTE_COLOUR, page_image
from knowledge.parsing import parse
from knowledge.readers.pdf import reader, scans
from tests.files import Pdf

PROSE = (
    "Refunds go to the original method of payment within fourteen days of the day on which the goods "
    "reach our warehouse, and we write to you as soon as that has happened, wherever you happen to live."
)
OTHER = PROSE.replace("Refunds go", "Credits never go").replace("fourteen", "ninety")


def read(pdf):
    return [(piece.page, piece.section, piece.text) for piece in parse("a.pdf", pdf.data).passages]


@pytest.fixture
def no_ocr(monkeypatch):
    monkeypatch.setattr(scans, "can_read", lambda: False)


class Letterhead(Pdf):
    def header(self):
        self.text(10, 10, "Fernhill Home policies")
        self.text(100, 290, f"Page {self.page_no()}")
        self.set_y(25)


def test_headings_and_pages_are_kept_and_running_headers_dropped():
    pdf = Letterhead().say("Policies", 20).say("Returns", 14).say(PROSE)
    pdf.add_page()
    pdf.say("Credit", style="B").say(OTHER)
    assert parse("a.pdf", pdf.data).title == "Policies"
    assert read(pdf) == [(1, "Returns", PROSE), (2, "Returns › Credit", OTHER)]


@pytest.mark.parametrize("align", ["LEFT", "JUSTIFY"])
def test_columns_are_read_one_after_the_other(align):
    pdf = Pdf()
    for left, text in ((10, PROSE), (75, OTHER)):
        pdf.set_xy(left, 20)
        pdf.multi_cell(58, 5, text, align=align)
    assert " ".join(read(pdf)[0][2].split()) == f"{PROSE} {OTHER}"


def test_columns_that_were_drawn_line_by_line():
    pdf = Pdf()
    columns = [pdf.multi_cell(80, 5, text, dry_run=True, output="LINES") for text in (PROSE, OTHER)]
    for row, (left, right) in enumerate(zip(*columns, strict=True)):
        pdf.text(10, 20 + 5 * row, left)
        pdf.text(105, 20 + 5 * row, right)
    assert " ".join(read(pdf)[0][2].split()) == f"{PROSE} {OTHER}"


@pytest.mark.parametrize("repeat_headings", [0, 1])
def test_each_row_of_a_table_keeps_its_headings_over_several_pages(repeat_headings):
    rows = [(f"Zone {n}", "Spain" if n % 5 else PROSE[:110].strip(), f"${n}.50") for n in range(1, 60)]
    pdf = Letterhead().say("Our rates are these.")
    with pdf.table([("Area", "Where", "Price"), *rows], repeat_headings=repeat_headings, text_align="LEFT"):
        pass
    lines = [line for _, _, text in read(pdf) for line in text.splitlines() if "Zone" in line]
    assert pdf.page_no() > 2
    assert lines == [f"Area: {area}; Where: {where}; Price: {price}" for area, where, price in rows]


def test_a_sentence_that_runs_over_a_page_stays_whole():
    pdf = Pdf().say("You can return it within")
    pdf.add_page()
    assert [(page, text) for page, _, text in read(pdf.say("thirty days. Gifts differ."))] == [
        (1, "You can return it within thirty days."),
        (2, "Gifts differ."),
    ]


def test_a_footnote_mark_does_not_change_a_figure():
    pdf = Pdf()
    pdf.write_html("<p>The fee is $25<sup>1</sup> for each order.</p>")
    assert read(pdf)[0][2] == "The fee is $25¹ for each order."


def test_a_sideways_page_reads_like_any_other():
    pdf = Pdf()
    with pdf.rotation(90, 105, 105):
        pdf.say(PROSE)
    assert read(pdf) == [(1, "", PROSE)]


def test_a_locked_file_says_so():
    pdf = Pdf().say(PROSE)
    pdf.set_encryption(owner_password="a", user_password="b")
    with pytest.raises(Refusal, match="locked with a password"):
        read(pdf)


def test_too_many_pages_are_refused(monkeypatch):
    monkeypatch.setattr(reader, "MAX_PAGES", 0)
    with pytest.raises(TooLarge, match="more than 0 pages"):
        read(Pdf().say(PROSE))


def test_a_scan_is_refused_with_the_cure(no_ocr):
    with pytest.raises(Refusal, match=r"is a scan.*“ocr” extra"):
        read(Pdf().picture().say("Received"))


def test_a_scanned_page_among_others_is_named_and_a_blank_one_is_not(no_ocr):
    pdf = Pdf().say(PROSE)
    pdf.add_page()
    pdf.add_page()
    [warning] = parse("a.pdf", pdf.picture().data).warnings
    assert warning.startswith("Page 3 is scanned")


@pytest.mark.skipif(not scans.can_read(), reason="the ocr extra is not installed")
def test_a_scan_is_read_by_ocr():
    image = Image.new("L", (1240, 1754), 255)
    ImageDraw.Draw(image).text((100, 200), "Returns are free for 45 days.", font=ImageFont.load_default(32))
    assert read(Pdf().picture(image)) == [(1, "", "Returns are free for 45 days.")]


def test_the_picture_of_a_page_marks_the_quote_and_not_its_lookalike():
    pdf = Pdf().say(PROSE).say(OTHER)

    def top_of_mark(passage):
        picture = Image.open(io.BytesIO(page_image(pdf.data, 1, passage, "the goods reach our warehouse")))
        return next(
            y
            for y in range(picture.height)
            for x in range(0, picture.width, 5)
            if picture.getpixel((x, y)) == QUOTE_COLOUR
        )

    assert top_of_mark(OTHER) > top_of_mark(PROSE) + 50
