from contextlib import suppress
from datetime import UTC, date, datetime
from decimal import Decimal
from zoneinfo import ZoneInfo

import pytest
from babel.numbers import format_currency
from hypothesis import given
from hypothesis import strategies as st

from backoffice.errors import Refusal
from backoffice.orders.importing.cells import Unclear, amount, moment, readings, shows_day_first

NEW_YORK = ZoneInfo("America/New_York")


@given(
    st.decimals(-(10**9), 10**9, places=2),
    st.sampled_from(["en_US", "de_DE", "fr_FR", "de_CH", "en_IN", "nl_NL", "es_ES"]),
    st.sampled_from(["EUR", "GBP", "CHF"]),
)
def test_an_amount_reads_back_from_any_locale(value, locale, currency):
    cell = format_currency(value, currency, locale=locale)
    if "GB" not in cell.replace("GBP", ""):  # French writes “£GB”, which no export does
        assert (amount(cell, None), readings(cell)[2]) == (value, currency)


@pytest.mark.parametrize(
    ("cell", "value"),
    [
        ("(5.00)", "-5"),
        ("12,-", "12"),
        (".5", "0.5"),
        ("0,125", "0.125"),
        ("1.25E+01", "12.5"),
        ("$5 CAD", "5"),
    ],
)
def test_other_spellings_of_an_amount(cell, value):
    assert amount(cell, None) == Decimal(value)


def test_an_amount_that_reads_two_ways_is_asked_about():
    with pytest.raises(Unclear, match=r"1\.25 or 1250"):
        amount("1,250", None)
    assert (amount("1,250", False), amount("1,250", True)) == (1250, Decimal("1.25"))


@pytest.mark.parametrize("cell", ["about 5", "1,2,3", "12 5", "1.2.3", "10%", "inf", "5-6", "9" * 500])
def test_what_is_no_amount_is_refused(cell):
    with pytest.raises(Refusal, match="not a number"):
        amount(cell, False)


@given(
    st.datetimes(datetime(2000, 1, 1), datetime(2060, 1, 1), timezones=st.just(UTC)),  # noqa: DTZ001
    st.sampled_from(
        [
            *[("%Y-%m-%dT%H:%M:00Z", None), ("%Y/%m/%d %H:%M", None), ("%d.%m.%Y, %H:%M", None)],
            *[("%d/%m/%y %H:%M", True), ("%m/%d/%Y %I:%M %p", False), ("%a, %d %b %Y %H:%M:00 +0000", None)],
            *[("%B %d, %Y at %I:%M%p", None), ("%d-%b-%y %H:%M UTC", None)],
        ]
    ),
)
def test_a_date_reads_back_from_any_spelling(at, spelling):
    assert moment(at.strftime(spelling[0]), spelling[1], UTC) == at.replace(second=0, microsecond=0)


@pytest.mark.parametrize(
    "cell", ["2026-03-04", "4. März 2026", "4 mars 2026", "Mar 4th, 2026", "20260304", "46085"]
)
def test_a_bare_date_is_in_the_shops_time_zone(cell):
    assert moment(cell, None, NEW_YORK) == datetime(2026, 3, 4, tzinfo=NEW_YORK)


def test_day_and_month_are_asked_unless_a_date_shows_them():
    with pytest.raises(Unclear):
        moment("03/04/2026", None, UTC)
    assert moment("04/04/2026", None, UTC).date() == date(2026, 4, 4)
    assert shows_day_first(["03/04/2026", "13/04/2026"]) is True
    assert shows_day_first(["03/04/2026", "4/22/2016 7:40"]) is False
    assert shows_day_first(["13/04/2026", "04/13/2026", "2026-04-13"]) is None


@given(st.text("0123456789.,-/: TZ+$€()AaPpMmar", max_size=30) | st.text(max_size=20))
def test_no_cell_crashes_a_parser(cell):
    with suppress(Refusal):
        assert amount(cell, True).is_finite()
    with suppress(Refusal):
        assert moment(cell, True, UTC).tzinfo
