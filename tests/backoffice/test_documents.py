from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from backoffice.actors import OWNER, Actor
from backoffice.documents import uploads
from backoffice.documents.parsed import Edition, File, Parsed, Piece
from backoffice.documents.records import Upload
from backoffice.documents.store import Documents
from backoffice.errors import Forbidden, NotFound

AGENT = Actor("sam", "agent")


def edition(*texts, name="returns.md"):
    whole = "\n".join(texts)
    return Edition(name, ".md", whole.encode(), Parsed("Returns", whole, [Piece(text) for text in texts]))


def test_a_new_version_keeps_the_ids_of_unchanged_passages_and_reuses_none(db):
    store = Documents(db)
    store.save(OWNER, [edition("a", "b", "a", "c")])
    old, revision = store.passages_of("returns.md"), store.revision()
    store.save(OWNER, [edition("b", "a", "d")])
    new = store.passages_of("returns.md")
    assert [(p.text, p.version, p.position) for p in new] == [("b", 2, 0), ("a", 2, 1), ("d", 2, 2)]
    assert new[0].id == old[1].id
    assert new[2].id > old[-1].id
    assert store.passages([old[-1].id]) == []
    assert store.revision() > revision
    assert store.edition("returns.md", 1) == edition("a", "b", "a", "c")


def test_two_replacements_at_once_take_turns(db):
    store = Documents(db)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda text: store.save(OWNER, [edition(text, text + "!")]), "abcd"))
    assert [version.number for version in store.versions("returns.md")] == [4, 3, 2, 1]
    assert [passage.piece for passage in store.passages_of("returns.md")] == store.edition(
        "returns.md"
    ).parsed.passages


def test_replacing_an_internal_document_does_not_make_it_public(db):
    store = Documents(db)
    store.save(OWNER, [edition("a")], internal=True)
    store.save(OWNER, [edition("b")])
    assert [passage.internal for passage in store.passages_of("returns.md")] == [True]


def test_a_real_document_inherits_nothing_from_the_sample(db):
    store = Documents(db)
    store.save(OWNER, [edition("a"), edition("b", name="faq.md")], sample=True, internal=True)
    store.save(OWNER, [edition("c")])
    store.remove_sample()
    assert [(d.name, d.version, d.internal) for d in store.list()] == [("returns.md", 1, False)]


def test_deleting_takes_every_version_and_only_a_lead_may(db):
    store = Documents(db)
    store.save(OWNER, [edition("a"), edition("b", name="100%.md")])
    with pytest.raises(Forbidden):
        store.delete(AGENT, "returns.md")
    assert [document.name for document in store.list("%")] == ["100%.md"]
    store.delete(OWNER, "returns.md")
    assert store.versions("returns.md") == store.passages_of("returns.md") == []
    with pytest.raises(NotFound):
        store.delete(OWNER, "returns.md")


def test_queued_uploads_run_one_at_a_time_and_an_abandoned_one_is_taken_up(db, monkeypatch):
    queue = uploads.Uploads(db)
    queue.add(OWNER, [File("a.md", b"1")], internal=False)
    queue.add(OWNER, [File("a.md", b"2")], internal=False)
    first = queue.claim()
    assert queue.claim() is None
    monkeypatch.setattr(uploads, "ABANDONED_AFTER", timedelta(0))
    assert (queue.claim().id, queue.files(first.id)) == (first.id, [File("a.md", b"1")])
    queue.finish(first.id, Upload(files=[]))
    assert queue.files(first.id) == []
    assert queue.files(queue.claim().id) == [File("a.md", b"2")]
