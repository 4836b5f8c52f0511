import pytest

from backoffice.actors import OWNER, Actor
from backoffice.conversations.store import Conversations
from backoffice.corrections.store import Corrections
from backoffice.documents.parsed import Edition, Parsed, Piece
from backoffice.documents.store import Documents
from backoffice.errors import Conflict, Forbidden, NotFound, Refusal

AGENT = Actor("sam", "agent")


@pytest.fixture
def corrections(db):
    return Corrections(db)


def save(db, text):
    Documents(db).save(
        OWNER, [Edition("returns.md", ".md", text.encode(), Parsed("Returns", text, [Piece(text)]))]
    )


def test_only_a_lead_decides_and_only_once(corrections):
    suggested = corrections.suggest(AGENT, "Return window?", "45 days")
    with pytest.raises(Forbidden):
        corrections.approve(AGENT, suggested.id)
    with pytest.raises(Forbidden):
        corrections.write(AGENT, "Price match?", "Yes")
    approved = corrections.approve(OWNER, suggested.id, answer="40 days")
    assert (approved.status, approved.answer, approved.decided_by) == ("approved", "40 days", "owner")
    with pytest.raises(Conflict):
        corrections.reject(OWNER, suggested.id)
    with pytest.raises(NotFound):
        corrections.retire(OWNER, 99)
    assert corrections.list() == [approved]


def test_a_turn_has_one_waiting_suggestion(corrections):
    corrections.suggest(AGENT, "Return window?", "45 days", turn=7)
    corrections.suggest(AGENT, "Return window?", "60 days", turn=7)
    assert (corrections.count("suggested"), corrections.of_turn(7).answer) == (1, "60 days")


def test_a_newer_answer_retires_the_older(corrections):
    corrections.write(OWNER, "Price match?", "No")
    corrections.write(OWNER, "price match?", "Yes")
    assert [(each.answer, each.status) for each in corrections.list()] == [
        ("Yes", "approved"),
        ("No", "retired"),
    ]


def test_it_is_flagged_when_its_document_changes_until_a_lead_reads_it(db, corrections):
    save(db, "30 days")
    id = corrections.approve(
        OWNER, corrections.suggest(AGENT, "Window?", "45 days", document="returns.md").id
    ).id
    corrections.write(OWNER, "Price match?", "No")
    assert corrections.count_flagged() == 0
    save(db, "14 days")
    assert [each.id for each in corrections.list(flagged=True)] == [id]
    assert not corrections.edit(OWNER, id).flagged
    Documents(db).delete(OWNER, "returns.md")
    assert corrections.get(id).flagged


def test_each_change_of_an_approved_answer_is_a_new_revision(corrections):
    id = corrections.write(OWNER, "Price match?", "No").id
    written = corrections.revision()
    corrections.edit(OWNER, id, answer="Yes")
    edited = corrections.revision()
    corrections.retire(OWNER, id)
    assert len({written, edited, corrections.revision()}) == 3


@pytest.mark.parametrize("answer", [" ", "x" * 5000])
def test_an_empty_or_endless_answer_is_refused(corrections, answer):
    with pytest.raises(Refusal):
        corrections.suggest(AGENT, "Window?", answer)
    assert corrections.list() == []


def test_corrections_go_with_an_erased_or_sample_conversation(db, corrections):
    sample = Conversations(db).begin(OWNER, "Window?", sample=True).conversation
    for conversation in (sample, "erased", "kept"):
        corrections.suggest(AGENT, "Window?", "45 days", conversation=conversation)
    corrections.remove_sample()
    corrections.erase(["erased"])
    assert [each.conversation for each in corrections.list()] == ["kept"]
