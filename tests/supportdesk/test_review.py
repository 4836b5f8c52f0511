from datetime import timedelta

import pytest

from backoffice.actors import OWNER
from backoffice.conversations.store import Conversations
from backoffice.database import now
from backoffice.errors import Conflict, Forbidden, Refusal
from supportdesk.chat import ask
from supportdesk.desk import Desk
from supportdesk.documents.uploading import upload
from supportdesk.review import answer_gap, correct, group_gaps, report_wrong
from tests.turns import ANA, add_turn, citing

RETURNS = b"# Returns\n\nItems can be returned within 30 days of delivery."


@pytest.fixture
def either_desk(settings, database_url):
    with Desk(type(settings)(home=settings.home, database_url=database_url)) as desk:
        yield desk


def ask_uncovered(desk, *questions, **details):
    turns = [add_turn(desk.db, question, covered=False, **details) for question in questions]
    group_gaps(desk)
    return turns


def ranked(desk, status="open"):
    return [(gap.question, gap.times) for gap in desk.gaps.list(status)]


def test_gaps_are_grouped_by_meaning_and_ranked_by_count(either_desk):
    desk = either_desk
    add_turn(desk.db, "What is the return window?", **citing("returns.md"))
    ask_uncovered(desk, "Do you ship to Brazil?", "Do you offer gift wrapping?", "Do you ship to Japan?")
    ask_uncovered(
        desk, "Can I get my order gift wrapped?", "is gift wrap available", "shipping to japan possible?"
    )

    assert ranked(desk) == [
        ("Do you offer gift wrapping?", 3),
        ("Do you ship to Japan?", 2),
        ("Do you ship to Brazil?", 1),
    ]
    assert group_gaps(desk) == 0


def test_a_gap_forgets_the_words_and_counts_of_deleted_conversations(either_desk):
    desk = either_desk
    ask_uncovered(desk, "Do you offer gift wrapping?", "Is there a showroom?", at=now() - timedelta(days=9))
    ask_uncovered(desk, "is gift wrap available")

    Conversations(desk.db).expire(now() - timedelta(days=1))

    assert ranked(desk) == [("is gift wrap available", 1)]


def test_a_dismissed_gap_takes_questions_like_it_out_of_sight(desk):
    ask_uncovered(desk, "Who won the football?")
    desk.gaps.mark(OWNER, desk.gaps.list()[0].id, "dismissed")
    ask_uncovered(desk, "who won the football game")

    assert (ranked(desk), ranked(desk, "dismissed")) == ([], [("Who won the football?", 2)])


def test_answering_a_gap_closes_it_and_the_next_question_is_answered(desk):
    upload(desk, OWNER, [("returns.md", RETURNS)])
    assert ask(desk, ANA, "Do you offer gift wrapping?").covered is False
    group_gaps(desk)
    [gap] = desk.gaps.list()
    for actor, answer, refusal in ((ANA, "Yes.", Forbidden), (OWNER, " ", Refusal)):
        with pytest.raises(refusal):
            answer_gap(desk, actor, gap.id, gap.question, answer)
    assert desk.gaps.count() == 1

    wordings = ["do you offer gift wrap", "Can it come in fancy paper with a bow?"]
    answer_gap(desk, OWNER, gap.id, gap.question, "We gift wrap any item for $3.", wordings)

    assert [correction.question for correction in desk.corrections.list()] == [wordings[1], gap.question]
    turn = ask(desk, ANA, "Do we offer gift wrap?")
    assert (turn.covered, "$3" in turn.reply, desk.gaps.count()) == (True, True, 0)
    with pytest.raises(Conflict):
        answer_gap(desk, OWNER, gap.id, gap.question, "A second lead's answer.")


def test_a_thumbs_down_with_the_right_answer_waits_for_a_lead(desk):
    turn = add_turn(
        desk.db, "and sale items?", question="Can sale items be returned?", **citing("returns.md")
    )

    report_wrong(desk, ANA, turn.id, "Wrong for card 4242 4242 4242 4242", "Only within 14 days.")

    [correction] = desk.corrections.list("suggested")
    assert (correction.question, correction.document) == ("Can sale items be returned?", "returns.md")
    stored = desk.conversations.turn(turn.id)
    assert stored.rating is False and "4242 4242" not in stored.rating_reason
    with pytest.raises(Forbidden):
        correct(desk, ANA, turn, "Mine", "Never.")
    assert desk.corrections.list() == [correction]
    assert correct(desk, OWNER, turn, correction.question, "Within 10 days.").status == "approved"
