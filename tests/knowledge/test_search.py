import pytest

from backoffice.actors import OWNER
from backoffice.settings import Settings
from supportdesk.desk import Desk
from tests.shelves import quoted, shelve, shelve_sample


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    with Desk(Settings(home=tmp_path_factory.mktemp("shop"))) as desk:
        shelve_sample(desk)
        yield desk


@pytest.fixture
def approve(shop):
    yield lambda question, answer: shop.corrections.write(OWNER, question, answer)
    for correction in shop.corrections.list("approved"):
        shop.corrections.retire(OWNER, correction.id)


@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("What is the return policy?", "30 days"),
        ("wats the refnud polcy", "30 days"),
        ("can they send back a sale item?", "Other sale items"),
        ("do we ship to Norway", "don't ship to other countries"),
        ("do we ship to brzail", "don't ship to other countries"),
        ("how much is shipping to Germany", "$24.00"),
        ("hw much is expres shiping", "$14.95"),
        ("knife warranty", "5 years"),
        ("Can I stack two coupons?", "One discount code"),
    ],
)
def test_the_quote_holds_the_fact(shop, question, fact):
    assert fact in quoted(shop, question)


@pytest.mark.parametrize(
    "question", ["price match?", "Is there a student discount?", "Who won the cup final?"]
)
def test_an_uncovered_question_gets_no_source_but_the_closest_passages(shop, question):
    finding = shop.library.search(question)
    assert (finding.covered, finding.sources) == (False, [])
    assert finding.candidates


@pytest.mark.parametrize("question", ["", " ?! ", '"AND (*', "\0", "ſhip to İtaly", "ab " * 5000])
def test_odd_input_is_only_text(shop, question):
    assert 0 <= shop.library.search(question).confidence <= 1


def test_a_question_about_one_row_gets_that_row_alone(shop):
    assert quoted(shop, "how much is shipping to Canada").count("$") == 1


def test_a_search_keeps_to_the_named_documents(shop):
    finding = shop.library.search("how long is the return window", documents=["ship*"])
    assert {source.document for source in finding.candidates} == {"shipping.html"}
    assert shop.library.search("return window", documents=["missing.md"]).candidates == []


def test_an_empty_library_declines(desk):
    assert not desk.library.search("What is the return policy?").covered


def test_copies_of_a_policy_do_not_talk_each_other_down(desk):
    for number in range(6):
        shelve(
            desk, f"{number}.md", f"# Returns {number}\n\nYou can return items within 30 days of delivery."
        )
    assert "30 days" in quoted(desk, "how long do I have to return an item")


@pytest.mark.parametrize(
    ("original", "asked", "wins"),
    [
        ("Do we ship to Norway?", "is delivery to norway possible", True),
        ("Do we ship to Norway?", "Can you send my order to Norway?", True),
        ("Do we ship to Norway?", "Do we ship to Sweden?", False),
        ("Do we ship to Norway?", "Where do we ship?", False),
        ("How much is shipping to the UK?", "cost of delivery to Britain", True),
        ("How much is shipping to the UK?", "How long does shipping to the UK take?", False),
        ("How long is the warranty on the kettle?", "kettle guarantee length?", True),
        ("How long is the warranty on the kettle?", "How long is the warranty on the toaster?", False),
        ("How long is the warranty on the kettle?", "How long is the warranty?", False),
        ("How long is the warranty?", "warranty period?", True),
        ("How long is the warranty?", "How long is the warranty on knives?", False),
        ("How long does express shipping take?", "How long does standard shipping take?", False),
        ("Is the X200 waterproof?", "Is the X300 waterproof?", False),
        ("Are men's boots returnable?", "Are women's boots returnable?", False),
        ("Do you price match?", "will we match a competitor's lower price", True),
        ("Do you price match?", "pirce match?", True),
        ("Can sale items be returned?", "can they send back something bought on sale", True),
        ("Can sale items be returned?", "Can gifts be returned?", False),
        ("Do you have a student discount?", "do students get a discount", True),
        ("Do you have a student discount?", "Do you have a military discount?", False),
    ],
)
def test_an_approved_answer_wins_for_paraphrases_and_not_for_look_alikes(
    shop, approve, original, asked, wins
):
    approve(original, "The lead's own words.")
    assert (quoted(shop, asked) == "The lead's own words.") is wins


def test_a_correction_is_a_source_only_while_it_is_approved(shop):
    question = "What is the return window?"
    correction = shop.corrections.suggest(OWNER, question, "It is 45 days in January.", document="returns.md")
    assert "30 days" in quoted(shop, question)
    before = shop.library.revision()

    shop.corrections.approve(OWNER, correction.id)
    [source] = shop.library.search(question).sources
    assert (source.document, source.quote) == ("Approved answer", "It is 45 days in January.")
    assert shop.library.revision() != before

    shop.corrections.retire(OWNER, correction.id)
    assert "30 days" in quoted(shop, question)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("# Returns\n\nYou can return items within 14 days of delivery.", [("14 days", "30 days")]),
        ("# Shipping\n\nStandard shipping is free on orders over $50.", [("$50", "$75")]),
        ("# Returns\n\nYou can return items within thirty days of delivery.", []),
        ("# Warranty\n\nKettles are guaranteed for 24 months.", []),
        ("# Delivery\n\nDelivery to Mexico takes 8 to 12 business days.", []),
        ("# Engraving\n\nEngraving costs $12 per item.", []),
    ],
)
def test_an_upload_is_warned_only_of_the_same_thing_with_another_figure(shop, text, expected):
    shelve(shop, "new.md", text)
    found = shop.library.conflicts("new.md")
    shop.documents.delete(OWNER, "new.md")
    assert [(each.our_figure, each.their_figure) for each in found] == expected


def test_the_sample_shop_agrees_with_itself(shop):
    assert [found for each in shop.documents.list() for found in shop.library.conflicts(each.name)] == []


def test_a_policy_that_stands_on_two_pages_is_no_less_certain(desk):
    policy = (
        "# Gift cards\n\nGift cards are sent by email. They never expire and can't be exchanged for cash."
    )
    shelve(desk, "cards.md", policy)
    alone = desk.library.search("Is there a time limit on using a voucher?").confidence
    shelve(desk, "help.md", policy)
    assert desk.library.search("Is there a time limit on using a voucher?").confidence >= alone


def test_a_question_about_one_model_is_never_answered_from_another(desk):
    rows = [f"KT-{number},Kettle,${number % 90 + 10}" for number in range(1000, 1400) if number != 1234]
    shelve(desk, "prices.csv", "\n".join(["SKU,Product,Price", *rows]))
    shelve(desk, "torch.md", "# X200 torch\n\nThe X200 is waterproof to ten metres.")
    for number in range(1001, 1400, 37):
        assert f"KT-{number}" in quoted(desk, f"how much is the kt-{number}?")
    assert "waterproof" in quoted(desk, "Is the X200 waterproof?")
    assert quoted(desk, "How much is the KT-1234?") == quoted(desk, "Is the X300 waterproof?") == ""
