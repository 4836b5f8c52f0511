from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.figures import figures
from knowledge.quoting import quote
from knowledge.wording import statements

PADDING = "Our team is proud of the range and adds to it in each season of the year. " * 3


def quote_of(text, best, *, question="", asks=None):
    """The quote when the reranker prefers the statement that holds `best`."""
    scores = {part: 9.0 * (best in part.text) for part in statements(text)}
    return quote(question, SimpleNamespace(text=text, question=asks), scores)


def test_an_exception_goes_with_its_rule_and_the_rest_stays_behind():
    rule = "Boots can be returned within 30 days. However, they must not have been worn outside."
    assert quote_of(f"{PADDING}{rule} {PADDING}".strip(), "Boots") == rule


def test_a_sentence_that_leans_on_the_one_before_brings_it():
    rule = "Orders can be changed for an hour. After that, the warehouse has the order."
    assert quote_of(f"{PADDING}{rule} {PADDING}".strip(), "warehouse") == rule


def test_a_short_paragraph_keeps_its_opening_rule():
    rule = "You own what you post. If someone else made it, you answer for having the right to publish it."
    assert quote_of(f"{rule} {PADDING}".strip(), "someone") == rule


def test_how_long_prefers_the_statement_with_a_period():
    text = "Export your data first.\n\nEverything is erased within 30 days."
    scores = {part: 1.0 * ("Export" in part.text) for part in statements(text)}
    passage = SimpleNamespace(text=text, question=None)
    assert "30 days" in quote("how long until my data is gone?", passage, scores)
    assert quote("what about my data?", passage, scores).startswith("Export")


def test_an_item_of_a_long_list_comes_with_its_lead_in():
    items = "\n".join(f"- region number {number} of the country" for number in range(20))
    assert quote_of(f"We charge tax in:\n\n{items}", "number 7") == (
        "We charge tax in:\n\n- region number 7 of the country"
    )


def test_a_long_list_of_names_is_cut_to_the_one_asked_about():
    text = (
        "We charge tax in:\n\n- Alaska (towns charge tax)\n- Iowa\n- Ohio\n- Texas\n- Utah\n- Maine\n- Idaho"
    )
    assert quote_of(text, "We", question="do we charge tax in Texas") == "We charge tax in:\n\n- Texas"


def test_a_lead_in_brings_its_list():
    text = "These can't be returned:\n\n- Gift cards\n- Food"
    assert quote_of(f"{text}\n\n{PADDING}", "returned") == text


def test_a_bare_yes_stays_only_for_the_question_that_it_answers():
    text, asks = (
        "Yes. Stoneware is safe in the dishwasher, but gold rims are not.",
        "Is stoneware dishwasher safe?",
    )
    assert quote_of(text, "gold", question="stoneware in the dishwasher?", asks=asks) == text
    assert quote_of(text, "gold", question="gold rims in the dishwasher?", asks=asks).startswith("Stoneware")


LINES = [
    "- item. More",
    "  - inner:",
    "1. Step",
    "A: b; C: d",
    "Lead in:",
    "But not this.",
    "Yes.",
    "",
    PADDING,
]


@given(st.lists(st.sampled_from(LINES) | st.text(max_size=20), min_size=1), st.text(max_size=3))
def test_every_line_of_a_quote_stands_in_the_passage(lines, best):
    text = "\n".join([*lines, "The end."])
    quoted = quote_of(text, best)
    assert quoted
    assert all(line in text for line in quoted.split("\n"))


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("12 months", "a 1-year term", True),
        ("thirty (30) days", "30 days", True),
        ("two weeks", "14 days", True),
        ("$1,000", "1000 dollars", True),
        ("4,50 €", "€4.50", True),
        ("3 to 5 business days", "within 5 days", True),
        ("28 days", "30 days", False),
        ("$5", "£5", False),
        ("2 am", "2 pm", False),
    ],
)
def test_figures_are_compared_by_value(one, other, same):
    [first], [second] = figures(one), figures(other)
    assert first.matches(second) is same


@given(st.text("0123456789.,:-$% daysto", max_size=40))
def test_a_figure_is_a_part_of_its_text(text):
    assert all(figure.text in text and figure.value >= 0 for figure in figures(text))


def test_other_cases_come_with_the_list_that_they_differ_from():
    text = "These are final sale:\n- Gift cards\n- Engraved rings\n\nOther items can be returned."
    assert quote_of(f"{PADDING.strip()}\n\n{text}", "Other items") == text


def test_an_answers_label_is_left_out():
    assert quote_of("A: A fitting costs £60.", "fitting") == "A fitting costs £60."


def test_where_no_sentence_stands_out_its_whole_paragraph_is_quoted():
    text = f"{PADDING}Points lapse after a year.\n\nGift wrap is free."
    scores = {part: -9.0 + ("lapse" in part.text) for part in statements(text)}
    assert quote("", SimpleNamespace(text=text, question=None), scores) == text.partition("\n")[0]


def test_an_item_comes_with_its_variants_unless_the_question_tells_them_apart():
    others = "\n".join(f"- Parcel class {number} for bulky goods: ${number}" for number in range(10, 20))
    text = f"Rates:\n\n- Express to Spain: $9\n- Express to Japan: $20\n{others}"
    assert quote_of(text, "Spain", question="how much is express").count("$") == 2
    assert quote_of(text, "Spain", question="how much is express to Spain").count("$") == 1
