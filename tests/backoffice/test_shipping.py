from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from backoffice.errors import Refusal
from backoffice.money import Money
from backoffice.shipping import KILOGRAMS, KILOMETRES, ShippingRates

RATES = ShippingRates(
    rates=[
        {"name": "Europe, small", "places": ["France", "Ireland"], "max_weight": 2, "base": 8},
        {"name": "Europe", "places": ["France", "Ireland"], "max_weight": 20, "base": 10, "per_weight": 2},
        {"name": "UK", "places": ["England", "Northern Ireland"], "base": 5},
        {"name": "Van", "max_distance": 100, "base": 4, "per_distance": "0.1"},
    ]
)


@pytest.mark.parametrize(
    ("kilograms", "destination", "kilometres", "price"),
    [
        ("2", "france", None, "$8.00"),
        ("2.001", "Paris, France", None, "$14.00"),
        ("3", "Northern Ireland", None, "$5.00"),
        ("3", "UK", None, "$5.00"),
        ("3", "", Decimal(55), "$9.50"),
    ],
)
def test_takes_the_cheapest_rate_that_fits(kilograms, destination, kilometres, price):
    assert str(RATES.estimate(Decimal(kilograms), destination, kilometres).price) == price


@pytest.mark.parametrize(
    ("kilograms", "destination", "kilometres", "says"),
    [
        ("21", "France", None, "No shipping rate covers 21 kg to France"),
        ("1", "Peru", Decimal(9000), "No shipping rate"),
        ("1", "Peru", None, "distance"),
        ("1", "", Decimal(500), "destination"),
        ("0", "France", None, "not believable"),
    ],
)
def test_says_why_there_is_no_estimate(kilograms, destination, kilometres, says):
    with pytest.raises(Refusal, match=says):
        RATES.estimate(Decimal(kilograms), destination, kilometres)


def test_is_off_without_rates():
    with pytest.raises(Refusal, match="off"):
        ShippingRates().estimate(Decimal(1), "France")


def test_a_limit_in_pounds_and_miles_holds_exactly():
    rate = {"name": "Local", "max_weight": 3, "max_distance": 10, "per_weight": "100.5"}
    rates = ShippingRates(currency="JPY", weight_unit="lb", distance_unit="mi", rates=[rate])
    assert rates.estimate(3 * KILOGRAMS["lb"], "", 10 * KILOMETRES["mi"]).price == Money(302, "JPY")


@given(st.lists(st.decimals("0.001", "20", places=3), min_size=2, max_size=2))
def test_a_heavier_parcel_never_costs_less(weights):
    light, heavy = (RATES.estimate(weight, "France").price for weight in sorted(weights))
    assert light <= heavy
