from datetime import timedelta

import pytest

from agent.specialists.definitions import Prompt
from agent.specialists.roster import Roster
from backoffice.actors import OWNER
from backoffice.answer_cache.store import AnswerCache
from backoffice.conversations.answers import Answer
from backoffice.corrections.store import Corrections
from backoffice.preferences import Shop
from supportdesk.documents.uploading import upload
from supportdesk.models import choose_model
from tests.model_shop import RETURNS
from tests.model_standin import Fail

CHANGES = {
    "documents": lambda shop: upload(shop, OWNER, [("pets.md", b"Dogs are welcome in the showroom.")]),
    "corrections": lambda shop: Corrections(shop.db).write(OWNER, "Are dogs welcome?", "Yes."),
    "instructions": lambda shop: Roster(shop.db, shop.settings).instruct(
        OWNER, "policies", Prompt(output="Hm")
    ),
    "file": lambda shop: shop.configure(specialists={"policies": {"prompt": {"output": "Be brief."}}}),
    "signature": lambda shop: shop.preferences.put(Shop(signature="Yours, Us"), OWNER),
    "model": lambda shop: choose_model(shop, OWNER, "openai:other"),
}


def test_a_repeated_question_costs_no_call(shop):
    first = shop.ask(RETURNS, "30 days [1].")
    again = shop.ask(f" {RETURNS.upper()}")
    assert (again.cached, again.model_calls, again.input_tokens) == (True, 0, 0)
    assert (again.reply, again.sources, again.engine) == (first.reply, first.sources, first.engine)
    assert len(shop.model.requests) == 1


def test_a_cached_turn_can_be_followed_up(builtin_shop):
    for question, follow_up in (
        (RETURNS, "and for sale items?"),
        ("Do you match competitors' prices?", "yes"),
    ):
        fresh, cached = builtin_shop.ask(question), builtin_shop.ask(question)
        assert cached.cached
        one, other = (builtin_shop.ask(follow_up, after=turn) for turn in (fresh, cached))
        assert (one.action, one.question, one.sources) == (other.action, other.question, other.sources)


def test_each_change_empties_it(shop):
    shop.ask(RETURNS, "30 days [1].")
    for what, change in CHANGES.items():
        change(shop)
        assert [shop.ask(RETURNS).cached for _ in range(2)] == [False, True], what


@pytest.mark.parametrize("message", ["Where is order 1001?", f"Hi,\n\n{RETURNS}\n\nThanks,\nJane Doe"])
def test_nothing_about_an_order_or_a_customer_is_cached(shop, message):
    assert not any(shop.ask(message, "I see.").cached for _ in range(2))


def test_neither_a_fallback_nor_an_answer_that_saw_history_is_kept(shop):
    assert shop.ask(RETURNS, Fail(401)).engine == "builtin"
    assert not shop.ask(RETURNS, "30 days, as I told the lady [1].", after=shop.ask("Hello", "Hi.")).cached
    assert not shop.ask(RETURNS, "30 days [1].").cached


def test_an_answer_lasts_for_its_lifetime_and_basis(db):
    cache = AnswerCache(db, ["first"], timedelta(hours=1))
    for reply in ("old", "new"):
        cache.put("question", Answer(reply=reply))
    assert cache.get("question").reply == "new"
    assert AnswerCache(db, ["first"], timedelta(0)).get("question") is None
    AnswerCache(db, ["second"], timedelta(hours=1)).put("another", Answer())
    assert cache.get("question") is None
