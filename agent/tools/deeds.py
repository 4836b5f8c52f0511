"""The work of the tools that write. In a rehearsal they store nothing."""

from collections import Counter
from typing import cast

from pydantic import BaseModel, Field

from agent.context import Lookup, Quote, TurnContext
from agent.tools import facts
from agent.tools.outcome import Outcome
from agent.understanding.english import listed
from agent.understanding.items import items_named
from agent.understanding.sentiment import highest
from backoffice.errors import NotFound, Refusal
from backoffice.orders.records import Order
from backoffice.refunds.records import MAX_NOTE, STATUS_WORDS, Wanted
from backoffice.refunds.records import Reason as RefundReason
from backoffice.refunds.rules import has_shipped
from backoffice.tickets.records import Priority
from backoffice.tickets.records import Reason as TicketReason


class Line(BaseModel):
    name: str = Field(description="The item's name or SKU, as the order has it.")
    quantity: int = Field(1, ge=1)


class RefundRequest(BaseModel):
    order: str
    items: list[Line] = []
    shipping: bool = False
    amount: str | None = None
    cancel: bool = False
    reason: RefundReason = "other"
    another: bool = False
    check_only: bool = False


def propose_refund(context: TurnContext, request: RefundRequest) -> Outcome:
    order = _order(context, request.order)
    if request.cancel and not has_shipped(order) and (order.paid is False or order.status == "unpaid"):
        return _cancel_unpaid(context, order, check_only=request.check_only)
    details = request.model_dump(include={"shipping", "amount", "cancel", "reason", "another"})
    wanted = Wanted(items=_units(request.items, order), note=context.plan.body[:MAX_NOTE], **details)
    if request.check_only or context.rehearsal:
        quote = Quote(context.refunds.assess(order.number, wanted), request.cancel)
        context.found.quotes.append(quote)
        return Outcome(
            f"{facts.quote(quote)} Nothing was stored.", f"{quote.assessment.amount}, checked only"
        )

    asked = context.request
    refund = context.refunds.propose(
        asked.actor, order.number, wanted, conversation=asked.conversation, turn=asked.turn
    )
    # A changed request withdraws the card that this same turn made a moment ago.
    context.found.refunds[:] = [*(one for one in context.found.refunds if one.order != refund.order), refund]
    text = [facts.refund(context, refund), facts.customer(context, order)]
    if refund.ticket:
        context.found.add_ticket(ticket := context.tickets.get(refund.ticket))
        text.append(facts.ticket(context, ticket))
    return Outcome("\n".join(text), f"{refund.amount}, {STATUS_WORDS[refund.status]}")


def withdraw(context: TurnContext, refund_id: int) -> Outcome:
    """Without a reason, the store refuses one that has been confirmed meanwhile."""
    refund = context.refunds.withdraw(context.request.actor, refund_id)
    context.found.refunds.append(refund)
    return Outcome(facts.refund(context, refund), str(refund.amount))


def open_ticket(
    context: TurnContext, summary: str, reason: TicketReason, order: str, priority: Priority | None
) -> Outcome:
    priority = cast(Priority, highest(priority or "normal", context.plan.memory.priority))
    if context.rehearsal:
        context.found.notes.append(note := f"A ticket would be opened, at {priority} priority.")
        return Outcome(note, "not stored")
    asked = context.request
    ticket = context.tickets.open(
        asked.actor,
        summary=summary,
        reason=reason,
        order=order or None,
        conversation=asked.conversation,
        turn=asked.turn,
        priority=priority,
    )
    context.found.add_ticket(ticket)
    if ticket.order:
        context.found.add_order(context.orders.get(ticket.order))
    return Outcome(facts.ticket(context, ticket), f"ticket #{ticket.id}")


def _order(context: TurnContext, number: str) -> Order:
    try:
        order = context.orders.get(number)
    except NotFound:
        context.found.lookups.append(Lookup(number, []))
        raise NotFound(facts.unknown(context, number)) from None
    context.found.add_order(order)
    return order


def _cancel_unpaid(context: TurnContext, order: Order, *, check_only: bool) -> Outcome:
    if order.status == "cancelled":
        raise Refusal(f"Order #{order.number} is already cancelled, and nothing was paid for it.")
    note = f"Order #{order.number} hasn't been paid, so cancelling it needs no refund."
    context.found.notes.append(note)
    if check_only:
        return Outcome(note, "checked only")
    summary = f"Cancel unpaid order #{order.number} and don't ship it: the customer no longer wants it."
    opened = open_ticket(context, summary, "stop_shipment", order.number, "urgent")
    return Outcome(f"{note}\n{opened.text}", opened.brief)


def _units(lines: list[Line], order: Order) -> dict[int, int]:
    units: Counter[int] = Counter()
    for line in lines:
        same = [
            item
            for item in order.items
            if line.name.casefold() in (item.name.casefold(), (item.sku or "").casefold())
        ]
        alike = same or [item for items in items_named(line.name, order) for item in items]
        if len({item.name for item in alike}) != 1:
            held = listed([item.name for item in (alike or order.items)[:20]]) or "no items in its data"
            raise Refusal(f"“{line.name}” doesn't name one item of order #{order.number}, which has {held}.")
        left = line.quantity
        for item in alike:  # an export may hold one product on several lines
            taken = left if item is alike[-1] else min(left, item.quantity - units[item.position])
            units[item.position] += taken
            left -= taken
    return dict(+units)
