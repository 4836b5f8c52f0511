"""Documents for tests, written by the programs' own libraries."""

import io

import openpyxl
from fpdf import FPDF
from PIL import Image


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def workbook(**sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return book


class Pdf(FPDF):
    def __init__(self, **options):
        super().__init__(**options)
        self.set_font("helvetica", size=11)
        self.add_page()

    def say(self, text, size=11, style=""):
        self.set_font(size=size, style=style)
        self.multi_cell(0, size / 2, text, new_x="LMARGIN")
        self.set_font(size=11, style="")
        self.ln(4)
        return self

    def picture(self, image=None):
        self.image(image or Image.new("L", (200, 280), 200), 0, 0, self.w, self.h)
        return self

    @property
    def data(self):
        return bytes(self.output())
