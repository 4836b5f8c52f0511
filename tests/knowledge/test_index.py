import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from backoffice.actors import OWNER
from backoffice.errors import Unavailable
from backoffice.settings import Settings
from knowledge import models
from knowledge.encoders import Encoder, download_models
from knowledge.parsing import parse
from supportdesk.desk import Desk
from tests.embeddings_standin import EmbeddingsStandin
from tests.shelves import quoted, shelve

POLICY = """# Policy

## Returns

You can return items within {days} days of delivery.

## Shipping

Shipping costs $5.
"""
QUESTION = "how long do I have to return an item"

# Enough vectors for Chroma to write its graph to disk, then a kill in the middle of more.
KILLED = """
import os, sys, threading, numpy
from backoffice.settings import Settings
from supportdesk.desk import Desk
vectors = Desk(Settings(home=sys.argv[1])).library.index.vectors
for batch in range(100):
    vectors.add([f"{batch}-{row}" for row in range(400)], numpy.random.default_rng(batch).random((400, 384)))
    if batch == 2:
        threading.Timer(0.2, os._exit, [9]).start()
"""


@pytest.fixture
def embedded(monkeypatch):
    """The passages embedded during the test."""
    texts, encode = [], Encoder.encode_passages
    monkeypatch.setattr(Encoder, "encode_passages", lambda self, new: texts.extend(new) or encode(self, new))
    return texts


@pytest.fixture
def indexed(settings):
    """The settings of a closed desk that holds the policy."""
    with Desk(settings) as desk:
        shelve(desk, "policy.md", POLICY.format(days=30))
        desk.library.catch_up()
    return settings


def assert_in_step(desk):
    desk.library.catch_up()
    live = desk.documents.live_digests()
    assert desk.library.index.keywords.digests == live
    assert desk.library.index.vectors.digests() == set(live.values())
    assert len(desk.library.index.similar(QUESTION, 10, also=[], among=None)) == len(live)


def test_an_edit_embeds_only_what_changed_and_the_old_text_is_gone(indexed, embedded):
    with Desk(indexed) as desk:
        desk.library.prepare([parse("policy.md", POLICY.format(days=14).encode())])
        assert "30 days" in quoted(desk, QUESTION)
        shelve(desk, "policy.md", POLICY.format(days=14))
        assert "14 days" in quoted(desk, QUESTION)
        assert not any("30" in source.text for source in desk.library.search("30 days").candidates)
        assert_in_step(desk)
    assert len(embedded) == 1


def test_a_deleted_document_leaves_nothing_even_after_a_restart(indexed):
    with Desk(indexed) as desk:
        desk.documents.delete(OWNER, "policy.md")
        assert desk.library.search(QUESTION).candidates == []
    with Desk(indexed) as desk:
        assert_in_step(desk)


def garble(folder):
    for file in folder.rglob("*"):
        if file.is_file():
            file.write_bytes(b"garbage" * 100)


def truncate_segments(folder):
    for file in [*folder.glob("*.idx"), *folder.glob("*.term")]:
        file.write_bytes(b"")


@pytest.mark.parametrize(
    ("folder", "harm"),
    [
        ("chroma", shutil.rmtree),
        ("chroma", garble),
        ("keywords", shutil.rmtree),
        ("keywords", garble),
        ("keywords", truncate_segments),
    ],
)
def test_a_lost_or_damaged_index_heals_on_the_next_start(indexed, folder, harm):
    harm(indexed.home / folder)
    with Desk(indexed) as desk:
        assert "30 days" in quoted(desk, QUESTION)
        assert_in_step(desk)


def test_a_kill_while_writing_heals_on_the_next_start(indexed):
    killed = subprocess.run([sys.executable, "-c", KILLED, indexed.home], cwd=Path(__file__).parents[2])
    assert killed.returncode == 9
    with Desk(indexed) as desk:
        assert_in_step(desk)


def test_another_embedder_rebuilds_the_vectors_and_its_outage_leaves_keyword_search(indexed):
    with EmbeddingsStandin(indexed) as service, Desk(Settings(home=indexed.home, **service.settings)) as desk:
        assert_in_step(desk)
        assert service.requests[0]["model"] == "text-embedding-3-small"
        assert "30 days" in quoted(desk, QUESTION)

        service.status, service.requests = 401, []
        assert "30 days" in quoted(desk, QUESTION)
        assert "$5" in quoted(desk, "what does shipping cost")
        assert len(service.requests) == 1
        with pytest.raises(Unavailable, match="status 401"):
            desk.library.prepare([parse("new.md", b"Gift wrapping is free.")])
    with Desk(indexed) as desk:
        assert_in_step(desk)


def test_the_multilingual_embedder_answers_across_languages(settings):
    if not models.is_ready(settings.models, models.MULTILINGUAL):
        pytest.skip("run once with SUPPORTDESK_EMBEDDER=multilingual to download that model")
    with Desk(Settings(home=settings.home, embedder="multilingual")) as desk:
        shelve(desk, "rueckgabe.md", "# Rückgabe\n\nSie können Artikel innerhalb von 30 Tagen zurückgeben.")
        shelve(desk, "envio.md", "# Envío\n\nEl envío cuesta 5 euros y tarda tres días laborables.")
        assert "30 Tagen" in quoted(desk, "How long do I have to return an item?")
        assert "5 euros" in quoted(desk, "Combien coûte la livraison ?")
        assert quoted(desk, "Wer hat das Fußballspiel gewonnen?") == ""


def test_a_failed_download_is_one_sentence_and_ready_models_need_none(settings, tmp_path, monkeypatch):
    download_models(settings)

    def offline(*_):
        raise OSError("no route")

    monkeypatch.setattr("huggingface_hub.hf_hub_download", offline)
    download_models(settings)
    with pytest.raises(Unavailable, match="couldn't be downloaded"):
        download_models(Settings(models=tmp_path / "models"))
