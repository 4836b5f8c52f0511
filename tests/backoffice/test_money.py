import pytest
from hypothesis import given
from hypothesis import strategies as st

from backoffice.errors import Refusal
from backoffice.money import Money

amounts = st.builds(Money, st.integers(-(10**15), 10**15), st.sampled_from(["USD", "JPY", "KWD"]))


@given(amounts)
def test_the_decimal_string_reads_back_as_the_same_money(money):
    assert Money.of(str(money.decimal), money.currency) == money


@pytest.mark.parametrize(
    ("money", "decimal", "shown"),
    [
        (Money(1250, "USD"), "12.50", "$12.50"),
        (Money(0, "EUR"), "0.00", "€0.00"),
        (Money(1250, "JPY"), "1250", "¥1,250"),
        (Money(1250, "KWD"), "1.250", "KWD1.250"),
        (Money(125_050, "IDR"), "1250.50", "IDR1,250.50"),
    ],
)
def test_each_currency_has_its_own_decimals(money, decimal, shown):
    assert (str(money.decimal), str(money)) == (decimal, shown)


def test_a_fraction_of_a_cent_is_refused_not_rounded():
    with pytest.raises(Refusal, match="more decimals"):
        Money.of("1.005", "USD")


def test_currencies_dont_mix():
    with pytest.raises(ValueError, match="don't mix"):
        Money(1, "USD") + Money(1, "EUR")
