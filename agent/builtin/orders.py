"""Orders, refunds and tickets, in words for the customer."""

from agent.context import TurnContext
from agent.tools import facts
from agent.understanding.english import pattern
from backoffice.orders.records import Order
from backoffice.refunds.records import CONFIRMED, UNDECIDED, Refund
from backoffice.refunds.rules import has_shipped
from backoffice.tickets.records import Ticket

ASKS_CONTENTS = pattern(
    r"what(?:'s| is| was)? in|items?|contain\w*|buy|bought|what did \w+(?: \w+)? order|total|how much|cost"
)
ASKS_REFUND = pattern(r"refund\w*|money")
NOT_THERE = pattern(
    r"(?:n't|not|never) (?:\w+ )?(?:arrived?|came|come|received?|got|here|turned up|have it)|lost|missing|nothing"
)
_STATES = {
    "unpaid": "We haven't received the payment for your order #{number} yet, so it hasn't shipped.",
    "on_hold": "Your order #{number} is on hold at the moment.",
    "processing": "We're preparing your order #{number}. It hasn't shipped yet.",
    "partly_shipped": "Part of your order #{number} has shipped{shipped}.",
    "shipped": "Your order #{number} was shipped{shipped}.",
    "delivered": "Our records show that your order #{number} was delivered{delivered}.",
    "returned": "Our records show your order #{number} as returned.",
    "refunded": "Our records show your order #{number} as refunded.",
    "cancelled": "Your order #{number} has been cancelled.",
    "unknown": "We have your order #{number} on record{placed}.",
}
_REFUNDS = {
    "proposed": "We have your request for a refund of {amount} for {what}, and will write again once it is confirmed.",
    "needs_approval": "We're reviewing your request for a refund for {what}, and will write again with a decision.",
    "awaiting_return": "Your refund of {amount} for {what} is confirmed. We'll pay it once your return reaches us.",
    "to_pay": "Your refund of {amount} for {what} is confirmed, and we'll pay it shortly.",
    "processing": "Your refund of {amount} for {what} is confirmed, and the payment is being processed.",
    "failed": "Your refund of {amount} for {what} is confirmed, but the payment didn't go through. We're looking into it.",
    "paid": "We have paid your refund of {amount} for {what}.",
}


def order_news(context: TurnContext, order: Order) -> str:
    asked = context.plan.body
    state = _STATES[order.status].format(
        number=order.number,
        shipped=facts.on(context, order.fulfilled_at),
        delivered=facts.on(context, order.delivered_at),
        placed=f", placed{facts.on(context, order.ordered_at)}" if order.ordered_at else "",
    )
    lines = [state]
    if ASKS_CONTENTS.search(asked):
        lines.append(facts.contents(order))
    if ASKS_REFUND.search(asked):
        ours = [
            one for one in context.refunds.of_order(order.number) if one.status in (*CONFIRMED, *UNDECIDED)
        ]
        lines += map(refund_news, ours)
        lines += [f"We have refunded {order.refunded} of it."] * bool(order.refunded and not ours)
    if order.status == "delivered" and NOT_THERE.search(asked):
        lines.append(
            "If it isn't with a neighbour or in a safe place nearby, let us know and we'll look into it."
        )
    return " ".join([*lines, _tracking(order)]).strip()


def refund_news(refund: Refund) -> str:
    return _REFUNDS.get(refund.status, "").format(amount=refund.amount, what=facts.covering(refund))


def refusal_news(context: TurnContext, order: Order) -> str:
    """Only where the order itself is the reason. A wrong amount or item is for staff to put right."""
    if context.plan.action == "cancel_order" and has_shipped(order):
        sorry = f"I'm afraid that order #{order.number} has already shipped, so we can't cancel it."
        return f"{sorry} If you don't want to keep it, let us know and we'll look at a return. {_tracking(order)}".strip()
    if order.paid is False or order.status == "unpaid":
        return f"We haven't received a payment for order #{order.number}, so there is nothing to refund."
    return "" if order.refundable else order_news(context, order)


def ticket_news(ticket: Ticket) -> str:
    if ticket.reason == "stop_shipment":
        return f"We've asked our team to stop order #{ticket.order} before it ships. Your reference is #{ticket.id}."
    about = f" about order #{ticket.order}" if ticket.order else ""
    return f"I've passed your message{about} to a colleague, who will get back to you. Your reference is #{ticket.id}."


def _tracking(order: Order) -> str:
    if not order.tracking_number or order.status not in ("shipped", "partly_shipped", "delivered"):
        return ""
    number = f"The {order.carrier + ' ' if order.carrier else ''}tracking number is {order.tracking_number}"
    return f"{number}:\n{order.tracking_url}" if order.tracking_url else f"{number}."
