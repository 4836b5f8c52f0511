"""Staff can answer from a passage that the built-in engine was not sure of."""

import pytest

from backoffice.actors import OWNER
from supportdesk.chat import ask
from tests.shelves import shelve

FABRICS = "# Fabrics\n\nScreens fib about colour, so we post up to six swatches at no cost."
QUESTION = "can people get samples"


@pytest.fixture
def declined(desk):
    shelve(desk, "fabrics.md", FABRICS)
    shelve(desk, "notes.md", "# Showroom\n\nLend display pieces to regulars only.", internal=True)
    turn = ask(desk, OWNER, QUESTION)
    assert (turn.covered, turn.draft) == (False, None)
    return turn


def use(desk, declined, document):
    number = 1 + [source.document for source in declined.closest].index(document)
    return ask(desk, OWNER, f"Use passage {number}", declined.conversation)


def test_a_chosen_passage_is_cited_and_drafted_from(desk, declined):
    turn = use(desk, declined, "fabrics.md")
    assert (turn.covered, turn.action, turn.question) == (True, "knowledge", QUESTION)
    assert [source.document for source in turn.sources] == ["fabrics.md"]
    assert "six swatches" in turn.draft


def test_another_can_be_chosen_next_and_an_internal_one_stays_out_of_the_draft(desk, declined):
    use(desk, declined, "fabrics.md")
    turn = use(desk, declined, "notes.md")
    assert "regulars" in turn.reply and turn.draft is None


def test_a_passage_that_was_replaced_meanwhile_is_refused(desk, declined):
    shelve(desk, "fabrics.md", FABRICS.replace("six", "two"))
    turn = use(desk, declined, "fabrics.md")
    assert "has changed" in turn.reply and not turn.sources and turn.draft is None


def test_the_numbers_lapse_with_the_next_message(desk, declined):
    ask(desk, OWNER, "where is order 1001?", declined.conversation)
    assert not use(desk, declined, "fabrics.md").sources


def test_the_chosen_passage_is_quoted_as_it_was_shown(shop):
    turn = ask(shop, OWNER, "Is there a student discount?")
    assert ask(shop, OWNER, "quote the third one", turn.conversation).sources == [turn.closest[2]]
