import pytest
from hypothesis import given
from hypothesis import strategies as st

from backoffice.masking import mask_cards


@pytest.mark.parametrize(
    ("text", "masked"),
    [
        ("my card is 4242424242424242.", "my card is [card ending in 4242]."),
        ("4111 1111 1111 1111 12/28 CVV: 123", "[card ending in 1111] 12/28 CVV: [hidden]"),
        ("order 1234 5555-5555-5555-4444", "order 1234 [card ending in 4444]"),
        (
            "Amex 3782 822463 10005, Diners 30569309025904",
            "Amex [card ending in 0005], Diners [card ending in 5904]",
        ),
        ("card #6011\u00a01111\u00a01111\u00a01117", "card #[card ending in 1117]"),
        ("4242 4242 4242 4242 123", "[card ending in 4242] 123"),
    ],
)
def test_cards_are_masked(text, masked):
    assert mask_cards(text) == masked


@pytest.mark.parametrize(
    "text",
    [
        "order #12345 of 2026-03-04, phone +1 415 555 2671",
        "USPS 9400 4242 4242 4242 4242 00",
        "9400424242424242424200",
        "FedEx 449044304137821 and UPS 1Z4242424242424242",
        "tracking number: 4242424242424242",
        "order 4242424242424242",
        "Amazon 402-4242424-4242424",
        "IBAN DE89 4242 4242 4242 4242 00",
        "4242 4242 4242 4241",
    ],
)
def test_other_numbers_stay(text):
    assert mask_cards(text) == text


@given(st.from_regex(r"(4[0-9]|5[1-5])[0-9]{13}", fullmatch=True), st.sampled_from(["", " ", "-"]))
def test_exactly_one_check_digit_makes_a_card(stem, gap):
    numbers = [gap.join((stem + str(check))[at : at + 4] for at in range(0, 16, 4)) for check in range(10)]
    assert sum(mask_cards(number) != number for number in numbers) == 1


@given(st.text("0123456789 -#card", max_size=60))
def test_masking_twice_changes_nothing_more(text):
    assert mask_cards(mask_cards(text)) == mask_cards(text)
