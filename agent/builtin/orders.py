"""What to tell a customer about orders, refunds and tickets."""

from collections.abc import Sequence

from agent.context import Quote, TurnContext
from agent.tools import facts
from agent.understanding.english import pattern
from agent.understanding.reasons import NOT_RECEIVED
from backoffice.orders.records import Order
from backoffice.refunds.records import CONFIRMED, UNDECIDED, Refund
from backoffice.refunds.rules import has_shipped
from backoffice.tickets.records import Ticket

_ASKS_CONTENTS = pattern(r"what(?:'s| is| was)? in|what (?:items|did)|which items|contain\w*|total|how much")
_ASKS_REFUND = pattern(r"refund\w*|money")
_ASKS_ARRIVAL = pattern(
    r"eta|when (?:will|is|do|can|should)|how (?:long|soon|much longer)|expected|estimated"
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
_CONFIRMED = "Your refund of {amount} for {what} is confirmed"
_REFUNDS = {
    "proposed": "We've received your request for a refund of {amount} for {what}, and will update you soon.",
    "needs_approval": "We're reviewing your request to refund {what}, and will write again with a decision.",
    "awaiting_return": _CONFIRMED + ". We'll pay it once your return reaches us.",
    "to_pay": _CONFIRMED + ", and we'll pay it shortly.",
    "processing": _CONFIRMED + ", and the payment is being processed.",
    "failed": _CONFIRMED + ", but the payment didn't go through. We're looking into it.",
    "rejected": "We've reviewed your request, and I'm sorry to say that we can't refund {what}.",
    "paid": "We have paid your refund of {amount} for {what}.",
}


def details_asked(context: TurnContext, order: Order) -> list[str]:
    """For staff: what the message asks about beyond the usual summary, even where the data lacks it."""
    paid = {
        True: "It is paid.",
        False: "It hasn't been paid.",
        None: "The data doesn't say whether it is paid.",
    }
    unrefunded = not (context.plan.calls_tool("refund") or facts.refunds_on(context, order))
    details = {
        _ASKS_REFUND: "There is no refund on it." * unrefunded,
        _ASKS_ARRIVAL: "The data has no expected delivery date."
        * (order.status in ("processing", "shipped")),
        pattern(r"paid|payment"): paid[order.paid],
        pattern(r"who|country|contact"): facts.customer(context, order),
        pattern(r"address"): "Street addresses aren't imported.",
        pattern(
            r"when (?:\w+ ){1,4}(?:placed?|ordered)|order date"
        ): f"It was placed{facts.on(context, order.ordered_at)}."
        * bool(order.ordered_at and order.status in ("shipped", "delivered")),
        pattern(r"tax|discount|shipping (?:cost|charge|fee)|for shipping"): (
            f"Shipping was {order.shipping}, tax {order.tax} and the discount {order.discount}."
        ),
    }
    return [detail for asked, detail in details.items() if asked.search(context.plan.body)]


def order_news(context: TurnContext, order: Order) -> str:
    asked = context.plan.body
    state = _STATES[order.status].format(
        number=order.number,
        shipped=facts.on(context, order.fulfilled_at),
        delivered=facts.on(context, order.delivered_at),
        placed=f", placed{facts.on(context, order.ordered_at)}" if order.ordered_at else "",
    )
    lines = [state]
    if _ASKS_CONTENTS.search(asked):
        lines.append(facts.contents(order))
    only_money = False
    if _ASKS_REFUND.search(asked):
        ours = [
            one for one in context.refunds.of_order(order.number) if one.status in (*CONFIRMED, *UNDECIDED)
        ]
        only_money = bool(ours or order.refunded)
        told_below = {refund.id for refund in context.found.refunds}
        lines += [refund_news(refund) for refund in ours if refund.id not in told_below]
        lines += [f"We have refunded {order.refunded} of it."] * bool(order.refunded and not ours)
    if order.status == "delivered" and NOT_RECEIVED.search(asked):
        lines.append(
            "If it isn't with a neighbour or in a safe place nearby, let us know and we'll look into it."
        )
    return " ".join([*lines, "" if only_money else _tracking(order)]).strip()


def refund_news(refund: Refund) -> str:
    return _REFUNDS.get(refund.status, "").format(amount=refund.amount, what=facts.covering(refund))


def brought_up_to_date(draft: str, decided: Sequence[Refund]) -> str | None:
    """A draft written before its refunds were decided, with the outcome in place of what it said."""
    if not (told := [refund for refund in decided if refund.order in draft]):
        return draft
    paragraphs = draft.split("\n\n")
    news = {
        refund_news(refund.model_copy(update={"status": status, "amount": refund.asked})): refund
        for refund in told
        for status in UNDECIDED
    }
    outdated = [news[paragraph] for paragraph in paragraphs if paragraph in news]
    # Only our own sentences can be swapped one for one, and a cancellation that fell voids the rest too.
    if len(outdated) == len(told) and all(refund_news(one) and not _fell(one) for one in told):
        return "\n\n".join(refund_news(news[one]) if one in news else one for one in paragraphs)
    outcomes = list(filter(None, map(refund_news, told)))
    return (
        "\n\n".join([paragraphs[0], *outcomes, paragraphs[-1]]) if outcomes and len(paragraphs) > 2 else None
    )


def _fell(refund: Refund) -> bool:
    return refund.cancel and refund.status not in CONFIRMED


def quote_news(quote: Quote) -> str:
    """Nothing where a lead would have to decide."""
    terms = quote.assessment
    if terms.breaches:
        return ""
    if quote.cancel:
        able = f"Order #{terms.order} hasn't shipped, so you can still cancel it and get back {terms.amount}."
    else:
        able = f"We can offer a refund of {terms.amount} for {facts.covering(terms)}."
    return f"{able} Let us know if you'd like that."


def refusal_news(context: TurnContext, order: Order) -> str:
    """Only where the order itself is the reason. A wrong amount or item is for staff to put right."""
    if context.plan.action == "cancel_order" and has_shipped(order):
        sorry = f"I'm afraid that order #{order.number} has already shipped, so we can't cancel it."
        instead = "If you don't want to keep it, let us know and we'll look at a return."
        return f"{sorry} {instead} {_tracking(order)}".strip()
    if order.paid is False or order.status == "unpaid":
        return f"We haven't received a payment for order #{order.number}, so there is nothing to refund."
    return "" if order.refundable else order_news(context, order)


def ticket_news(ticket: Ticket) -> str:
    about = f" about order #{ticket.order}" if ticket.order else ""
    done = f"I've passed your message{about} to a colleague, who will get back to you."
    if ticket.reason == "stop_shipment":
        done = f"We've asked our team to stop order #{ticket.order} before it ships."
    return f"{done} Your reference is ticket #{ticket.id}."


def _tracking(order: Order) -> str:
    if not order.tracking_number or order.status not in ("shipped", "partly_shipped", "delivered"):
        return ""
    number = f"The {order.carrier + ' ' if order.carrier else ''}tracking number is {order.tracking_number}"
    return f"{number}:\n{order.tracking_url}" if order.tracking_url else f"{number}."
