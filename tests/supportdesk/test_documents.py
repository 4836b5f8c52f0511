import json
from datetime import timedelta

import pytest
from click.testing import CliRunner

from backoffice.actors import OWNER, Actor
from backoffice.documents import uploads as upload_queue
from backoffice.documents.parsed import File
from backoffice.errors import Conflict, Forbidden, Unavailable
from knowledge.readers.pdf import scans
from supportdesk.cli.documents import main
from supportdesk.desk import Desk
from supportdesk.documents import queue, uploading
from supportdesk.documents.citations import surroundings
from tests.files import Pdf

QUESTION = "How many days do I have to return an item?"


def policy(days, *topics):
    extras = "".join(f"\n## {topic}\nAsk us about {topic.lower()} at any time.\n" for topic in topics)
    return f"# Returns\n## Window\nYou can return an item within {days} days of delivery.\n{extras}".encode()


def add(desk, data, name="returns.md", **options):
    [result] = uploading.upload(desk, OWNER, [(name, data)], **options).files
    return result


def found(desk, question=QUESTION):
    return " ".join(source.text for source in desk.library.search(question).candidates)


def test_the_same_name_replaces_and_the_old_text_can_be_restored(desk):
    assert add(desk, policy(30, "Gifts", "Labels", "Sizes", "Stores")).passages == 5
    [cited] = desk.library.search(QUESTION).sources
    assert surroundings(desk, cited).state == "live"
    replaced = add(desk, policy(14, "Boxes"))
    assert (replaced.outcome, replaced.passages, desk.documents.count()) == ("replaced", 2, 1)
    assert "gives 14 days to return, but the refund rules enforce 30" in replaced.warnings[0]
    assert "14 days" in found(desk)
    assert "30 days" not in found(desk)
    then = surroundings(desk, cited)
    assert (then.state, then.after.section) == ("replaced", "Gifts")
    assert uploading.upload(desk, OWNER, [uploading.restored(desk, "returns.md", 1)]).files[0].version == 3
    assert "30 days" in found(desk)
    assert "14 days" not in found(desk)


def test_a_deleted_file_is_gone_after_a_restart_too_but_its_citation_shows(settings):
    with Desk(settings) as desk:
        add(desk, b"The autumn discount code is MAPLE7.", "codes.txt")
        [cited] = desk.library.search("What is the autumn discount code?").sources
        uploading.delete(desk, OWNER, "codes.txt")
        assert found(desk, "MAPLE7") == ""
    with Desk(settings) as desk:
        assert found(desk, "MAPLE7") == ""
        add(desk, b"Codes come by email.", "codes.txt")
        then = surroundings(desk, cited)
        assert (then.state, then.piece.text) == ("deleted", "The autumn discount code is MAPLE7.")


def test_only_what_changed_is_read_and_embedded(desk, monkeypatch):
    add(desk, policy(30, "Gifts", "Labels"))
    embedder, embedded, steps = desk.library.index.embedder, [], []
    encode = embedder.encode_passages
    monkeypatch.setattr(embedder, "encode_passages", lambda texts: embedded.extend(texts) or encode(texts))
    same = add(desk, policy(30, "Gifts", "Labels"), internal=True, progress=lambda *step: steps.append(step))
    assert (same.outcome, same.version, steps) == ("unchanged", 1, [])
    assert desk.documents.get("returns.md").internal
    add(desk, policy(30, "Gifts", "Boxes"))
    assert ["boxes" in text for text in embedded] == [True]


@pytest.mark.skipif(scans.can_read(), reason="the ocr extra reads scans")
def test_a_scan_leaves_the_old_version_live(desk):
    add(desk, Pdf().say("You can return an item within 30 days.").data, "returns.pdf")
    assert "is a scan" in add(desk, Pdf().picture().data, "returns.pdf").error
    assert desk.documents.get("returns.pdf").version == 1
    assert "30 days" in found(desk)


def test_an_edited_pdf_keeps_its_name_and_its_original(desk):
    original = Pdf().say("You can return an item within 30 days.").data
    add(desk, original, "returns.pdf")
    edition = desk.documents.edition("returns.pdf")
    uploading.upload(
        desk, OWNER, [uploading.edited(edition, uploading.editable_text(edition).replace("30", "45"))]
    )
    assert found(desk) == "You can return an item within 45 days."
    assert desk.documents.edition("returns.pdf", 1).original == original


def test_names_are_tidied_and_two_files_of_one_name_are_refused(desk):
    files = [("cafe\u0301.md", b"One."), ("café.md", b"Two."), ("a\0\udcff 政策.txt", b"Three.")]
    assert uploading.upload(desk, OWNER, files).summary == "2 refused, 1 added"
    assert [document.name for document in desk.documents.list()] == ["a\ufffd\ufffd 政策.txt"]
    with pytest.raises(Conflict):
        uploading.written(desk, "a\0\udcff 政策.txt", "Four.")


def test_an_agent_changes_nothing(desk):
    for send in (uploading.upload, queue.queue):
        with pytest.raises(Forbidden):
            send(desk, Actor("sam", "agent"), [File("a.md", b"Hello.")])


def test_a_queued_upload_resumes_after_its_process_died(desk, monkeypatch):
    uploads = upload_queue.Uploads(desk.db)
    queue.queue(desk, OWNER, [File("returns.md", policy(30)), File("a.pdf", b"x")])
    uploads.claim()
    monkeypatch.setattr(upload_queue, "ABANDONED_AFTER", timedelta(0))
    queue.work_through(desk)
    assert [done.result.summary for done in uploads.finished(OWNER)] == ["1 added, 1 refused"]
    assert "30 days" in found(desk)


def test_an_upload_that_keeps_failing_ends_with_the_reason_and_changes_nothing(desk, monkeypatch):
    def unreachable(*_):
        raise Unavailable("The embedder is out of reach.")

    add(desk, policy(30))
    monkeypatch.setattr(desk.library, "prepare", unreachable)
    monkeypatch.setattr(upload_queue, "ABANDONED_AFTER", timedelta(0))
    queue.queue(desk, OWNER, [File("returns.md", policy(14))])
    for _ in range(queue.ATTEMPTS + 1):
        queue.work_through(desk)
    [done] = upload_queue.Uploads(desk.db).finished(OWNER)
    assert "The embedder is out of reach" in done.result.files[0].error
    assert "30 days" in found(desk)


def test_the_commands_carry_on_past_a_bad_file_and_then_fail(tmp_path):
    def run(*arguments):
        return CliRunner().invoke(
            main, list(map(str, arguments)), env={"SUPPORTDESK_HOME": str(tmp_path / "home")}
        )

    (folder := tmp_path / "policies" / "eu").mkdir(parents=True)
    for name in ("returns.md", "broken.pdf", ".hidden.md", "logo.png"):
        (folder / name).write_bytes(policy(30))
    result = run("ingest", folder.parent, tmp_path / "missing.txt")
    assert (result.exit_code, result.stdout.splitlines()[-1]) == (1, "2 refused, 1 added.")
    assert "eu/broken.pdf: The file is damaged" in result.stderr
    assert "missing.txt: No such file" in result.stderr
    assert [entry["name"] for entry in json.loads(run("documents", "list", "--json").stdout)] == [
        "eu/returns.md"
    ]
    assert run("documents", "delete", "eu/returns.md").exit_code == 0
    assert "There is no document named" in run("documents", "delete", "eu/returns.md").stderr
