"""Two desks, of which the second is the real app in a process of its own."""

import json
import shutil

import pytest

from backoffice.actors import OWNER
from supportdesk import chat
from supportdesk.documents.uploading import upload
from tests.browser.app import App, free_port
from tests.model_shop import ModelShop
from tests.model_standin import ModelStandin

QUESTION = "How long is the warranty on a bicycle frame?"


def bikes(url):
    return {
        "bikes": {
            "description": "Bicycles.",
            "keywords": ["bicycle"],
            "remote": {"url": url, "token_env": "BIKES", "timeout": 300},
        }
    }


@pytest.fixture(scope="module")
def other(stocked_home, tmp_path_factory):
    home = shutil.copytree(stocked_home, tmp_path_factory.mktemp("other") / "home")
    with ModelStandin() as model, ModelShop(home, model) as shop:
        upload(shop, OWNER, [("bikes.md", b"# Bicycles\n\nThe warranty on a bicycle frame lasts 15 years.")])
        token = shop.accounts.tokens.create(OWNER, "First desk", "agent")
    with App(home, "serve", BIKES=token) as app:
        # It would forward the same questions to itself, for ever.
        (home / "specialists.yaml").write_text(json.dumps({"specialists": bikes(app.url)}))
        yield app


@pytest.fixture
def first(builtin_shop, other, monkeypatch):
    monkeypatch.setenv("BIKES", other.environment["BIKES"])
    builtin_shop.configure(specialists=bikes(other.url))
    return builtin_shop


def conversations(app):
    return {one.id: one.turn_count for one in app.desk.conversations.search("", limit=100, offset=0)}


def test_the_other_desk_answers_in_one_conversation_and_forwards_nothing(first, other):
    before = conversations(other)
    turn = first.ask(QUESTION)
    assert (turn.specialist, turn.notice) == ("bikes", None) and "15 years" in turn.reply
    assert (turn.sources[0].document, turn.sources[0].passage) == ("bikes.md", None)
    first.ask("Is a bicycle frame covered?", after=turn)
    assert [count for key, count in conversations(other).items() if key not in before] == [2]


def test_a_rehearsal_leaves_nothing_there(first, other):
    before = conversations(other)
    chat.rehearse(first, QUESTION)
    assert conversations(other) == before


def test_a_refused_token_or_a_dead_desk_is_named_and_this_one_answers(first, monkeypatch):
    monkeypatch.setenv("BIKES", "sd_wrong")
    refused = first.ask(QUESTION)
    assert "HTTP 401" in refused.notice and "sd_wrong" not in refused.model_dump_json()
    assert "15 years" not in refused.reply
    first.configure(specialists=bikes(f"http://127.0.0.1:{free_port()}"))
    assert "could not be reached" in first.ask(QUESTION).notice
