from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest

from backoffice.actors import OWNER, Actor
from backoffice.conversations.answers import Answer
from backoffice.conversations.store import Conversations
from backoffice.database import now
from backoffice.errors import Conflict, Forbidden, NotFound, Refusal
from backoffice.tickets.store import Tickets
from tests.orders import add_order, days_ago

ANN, BO = Actor("Ann", "agent"), Actor("Bo", "agent")


@pytest.fixture
def tickets(db, settings):
    return Tickets(db, settings)


@pytest.fixture
def chats(db):
    return Conversations(db)


def escalate(tickets, **details):
    return tickets.open(ANN, **{"summary": "The parcel is late", "reason": "delivery"} | details)


def test_asking_twice_gives_the_same_open_ticket(db, tickets, chats):
    add_order(db, "1")
    add_order(db, "2")
    here, there = (chats.begin(ANN, "Help").conversation for _ in range(2))
    first = escalate(tickets, conversation=here)
    assert escalate(tickets, conversation=here, order="#1").order == "1"
    assert (
        escalate(tickets, conversation=there, order="1").id
        == escalate(tickets, conversation=here).id
        == first.id
    )
    assert escalate(tickets, conversation=here, order="2").id != first.id
    assert (tickets.count_open(), chats.get(there).escalated) == (2, True)
    tickets.resolve(BO, first.id, "It arrived")
    assert [chats.notes(one)[-1].text for one in (here, there)] == [
        f"Bo resolved ticket #{first.id}: It arrived"
    ] * 2


def test_asking_at_the_same_moment_gives_one_ticket(db, tickets):
    add_order(db)
    with ThreadPoolExecutor(6) as pool:
        assert len(set(pool.map(lambda _: escalate(tickets, order="12345").id, range(12)))) == 1


def test_asking_again_can_only_make_it_more_urgent(db, tickets):
    add_order(db)
    escalate(tickets, order="12345")
    escalate(tickets, order="12345", reason="stop_shipment", summary="Don't ship it", priority="urgent")
    ticket = escalate(tickets, order="12345", priority="low")
    assert (ticket.priority, ticket.reason) == ("urgent", "stop_shipment")
    assert ticket.summary.startswith("Don't ship it") and "The parcel is late" in ticket.summary
    assert ticket.due_at <= now() + timedelta(hours=1)


def test_a_ticket_is_claimed_resolved_and_reopened(tickets):
    number = escalate(tickets, at=days_ago(2)).id
    assert tickets.claim(ANN, number).overdue
    for deed in (tickets.claim, tickets.resolve, tickets.release):
        with pytest.raises(Forbidden, match="Ann has ticket"):
            deed(BO, number)
    tickets.comment(BO, number, "They paid with 4242 4242 4242 4242")
    assert tickets.claim(OWNER, number).owner == "owner"
    tickets.resolve(OWNER, number)
    with pytest.raises(Conflict):
        tickets.resolve(OWNER, number, "Again")
    ticket = tickets.reopen(ANN, number)
    assert (ticket.status, ticket.overdue, tickets.release(OWNER, number).owner) == ("open", False, None)
    assert [note.kind for note in ticket.notes] == ["claimed", "comment", "claimed", "resolved", "reopened"]
    assert "4242 4242 4242 4242" not in ticket.notes[1].text


def test_the_overdue_come_first(tickets):
    usual, urgent, late = (
        escalate(tickets),
        escalate(tickets, priority="urgent"),
        escalate(tickets, at=days_ago(2)),
    )
    assert [ticket.id for ticket in tickets.list("open")] == [late.id, urgent.id, usual.id]
    assert not tickets.set_priority(ANN, late.id, "low").overdue


def test_a_late_reply_does_not_act_on_a_case_that_a_person_took(tickets, chats):
    turn = chats.begin(ANN, "Escalate this")
    ticket = escalate(tickets, conversation=turn.conversation, turn=turn.id)
    tickets.claim(OWNER, ticket.id)
    with pytest.raises(Conflict):
        escalate(tickets, conversation=turn.conversation, turn=turn.id, priority="urgent")
    late = chats.finish(turn.id, Answer(reply="I will handle it"), {}, seconds=9)
    assert (late.status, late.reply, tickets.get(ticket.id).priority) == ("cancelled", "", "normal")


def test_a_refused_claim_stops_no_reply(tickets, chats):
    turn = chats.begin(ANN, "Escalate this")
    ticket = tickets.claim(ANN, escalate(tickets, conversation=turn.conversation).id)
    later = chats.begin(ANN, "And shipping?", turn.conversation)
    with pytest.raises(Forbidden):
        tickets.claim(BO, ticket.id)
    assert chats.turn(later.id).status == "running"


def test_bad_requests_are_refused(tickets):
    for bad in ({"summary": " "}, {"summary": "x" * 20_000}, {"reason": "bored"}, {"priority": "now"}):
        with pytest.raises(Refusal):
            escalate(tickets, **bad)
    with pytest.raises(NotFound):
        tickets.get(10**30)
    assert escalate(tickets, order="404").order is None


def test_erasing_and_removing_the_sample(db, tickets):
    add_order(db, "1")
    add_order(db, "2", sample=True)
    real, sample = escalate(tickets, order="1"), escalate(tickets, order="2")
    tickets.resolve(ANN, real.id, "Called the customer about the parcel")
    tickets.erase(["1"], [])
    assert "parcel" not in tickets.get(real.id).model_dump_json()
    tickets.remove_sample()
    assert [ticket.id for ticket in tickets.list()] == [real.id]
    assert escalate(tickets).id > sample.id  # a number is never given out twice


def test_a_ticket_about_no_order_is_not_taken_for_order_zero(db, tickets):
    add_order(db, "0000")
    first, second = escalate(tickets), escalate(tickets, summary="Another customer wants a call")
    assert (first.order, second.order) == (None, None)
    assert first.id != second.id
