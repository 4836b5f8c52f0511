from backoffice.actors import OWNER
from supportdesk.chat import ask
from tests.orders import add_order


def test_a_closed_ticket_does_not_start_a_loop_of_handoffs(desk):
    add_order(desk.db)
    first = ask(desk, OWNER, "Please escalate order 12345 to a manager")
    again = ask(desk, OWNER, "I need a human on this, escalate it", first.conversation)
    assert (first.ticket.order, again.ticket.id) == ("12345", first.ticket.id)
    assert f"#{first.ticket.id}" in first.reply

    desk.tickets.resolve(OWNER, first.ticket.id, "Called the customer")
    later = ask(desk, OWNER, "How long does shipping take?", first.conversation)
    assert (later.action, later.ticket, len(desk.tickets.list())) == ("knowledge", None, 1)
    assert "Called the customer" in desk.conversations.notes(first.conversation)[-1].text
