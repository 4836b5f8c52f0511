"""The learning loop: thumbs down with the right answer, and gaps."""

from collections.abc import Iterable

from backoffice.actors import Actor
from backoffice.conversations.records import StoredTurn
from backoffice.corrections.records import Correction
from backoffice.corrections.store import MAX_CHARACTERS
from backoffice.gaps.store import Meaning
from knowledge.encoders import minilm
from knowledge.places import named_in
from supportdesk.desk import Desk

GROUPED_AT_ONCE = 50


def report_wrong(desk: Desk, actor: Actor, turn_id: int, reason: str = "", right_answer: str = "") -> None:
    """A thumbs down. A right answer becomes a correction that waits for a lead."""
    with desk.db.write():
        turn = desk.conversations.rate(actor, turn_id, False, reason)
        if right_answer.strip():
            _suggest(desk, actor, turn, (turn.question or turn.message)[:MAX_CHARACTERS], right_answer)


def correct(desk: Desk, actor: Actor, turn: StoredTurn, question: str, answer: str) -> Correction:
    """A lead's own correction of a reply, in use at once."""
    with desk.db.write():
        return desk.corrections.approve(actor, _suggest(desk, actor, turn, question, answer).id)


def _suggest(desk: Desk, actor: Actor, turn: StoredTurn, question: str, answer: str) -> Correction:
    document = next((source.document for source in turn.sources if source.cited), None)
    return desk.corrections.suggest(
        actor, question, answer, turn=turn.id, conversation=turn.conversation, document=document
    )


def group_gaps(desk: Desk) -> int:
    """Groups the next few uncovered questions, and says how many."""
    questions = desk.gaps.ungrouped(GROUPED_AT_ONCE)
    if questions:
        vectors = minilm(desk.settings).encode(list(questions.values()))
        named = (" ".join(sorted(named_in(question))) for question in questions.values())
        desk.gaps.group(dict(zip(questions, map(Meaning, vectors, named), strict=True)))
    return len(questions)


def answer_gap(
    desk: Desk, actor: Actor, gap_id: int, question: str, answer: str, also_asked: Iterable[str] = ()
) -> None:
    """Each of `also_asked` that the answer doesn't reach as a paraphrase gets a correction of its own."""
    with desk.db.write():
        desk.gaps.mark(actor, gap_id, "answered")
        written = desk.corrections.write(actor, question, answer)
    for wording in also_asked:
        if not any(written.answer in source.text for source in desk.library.search(wording).sources):
            desk.corrections.write(actor, wording[:MAX_CHARACTERS], answer)
