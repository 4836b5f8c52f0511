import csv
import io
import zipfile
from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from backoffice.errors import Refusal, TooLarge
from backoffice.spreadsheets import check_unpacked_size, read_tables
from tests.files import saved, workbook

ROWS = [["Zone", "Countries", "Price"], ["Home", "Österreich, Italia", "4,90 €"], ["Far", "Japan", "19,90 €"]]


def written(rows, separator):
    csv.writer(text := io.StringIO(), delimiter=separator).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize("separator", ",;\t|")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "windows-1252"])
def test_any_separator_and_encoding_give_the_same_cells(separator, encoding):
    [sheet] = read_tables("rates.csv", written(ROWS, separator).encode(encoding))
    assert sheet.rows == ROWS


def test_rows_keep_their_numbers_under_a_title():
    [sheet] = read_tables("rates.csv", ("Rates, 2026\n\n" + written(ROWS, ";")).encode())
    assert sheet.rows == [["Rates, 2026"], [], *ROWS]


@given(st.lists(st.lists(st.text('ab ,;"\n', max_size=8), min_size=3, max_size=3), max_size=5))
def test_what_a_spreadsheet_writes_reads_back(rows):
    [sheet] = read_tables("any.csv", ("sep=;\n" + written(rows, ";")).encode())
    assert sheet.rows[1:] == [[cell.strip() for cell in row] for row in rows]


def test_an_unclosed_quote_is_named_instead_of_swallowing_rows():
    with pytest.raises(Refusal, match="Row 2 opens a quotation mark"):
        read_tables("faq.csv", b'Question,Answer\nWhy?,"Because\nHow?,So\n')


def test_a_workbook_gives_plain_numbers_and_dates_and_no_hidden_sheet():
    book = workbook(
        Orders=[[1001, 0.1 + 0.2, datetime.fromisoformat("2026-03-01"), "007"]], Margins=[["secret"]]
    )
    book["Margins"].sheet_state = "hidden"
    [sheet] = read_tables("orders.XLSX", saved(book))
    assert sheet.rows == [["1001", "0.3", "2026-03-01", "007"]]


def test_an_archive_that_unpacks_too_far_is_refused():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("sheet.xml", bytes(2 * 2**20))
    with pytest.raises(TooLarge, match="unpacks to more than 1 MB"):
        check_unpacked_size(file.getvalue(), 1)
