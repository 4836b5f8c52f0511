"""Records in words, for staff and for a model. Nothing that the data lacks is filled in."""

import re
from datetime import datetime

from agent.context import Lookup, Quote, TurnContext
from agent.understanding.english import listed
from agent.understanding.pasted import is_stranger
from backoffice.database import now
from backoffice.orders.records import Order
from backoffice.refunds.records import CONFIRMED, STATUS_WORDS, UNDECIDED, Assessment, Refund
from backoffice.tickets.records import Ticket

MOST_ITEMS = 30


def day(context: TurnContext, moment: datetime) -> str:
    local, today = (time.astimezone(context.shop.time_zone) for time in (moment, now()))
    return f"{local.day} {local:%B}" + ("" if local.year == today.year else f" {local.year}")


def unknown(context: TurnContext, query: str) -> str:
    if not context.orders.has_any():
        return "There are no orders to look in yet. A lead can import them on the Orders page."
    if re.fullmatch(r"#?[\w-]*\d[\w-]*", query):
        return f"I can't find order #{query.lstrip('#')}. Check the number, or give me an email or a name."
    return f"I can't find an order for {query}. Give me the order number, or another email or name."


def choices(context: TurnContext, lookup: Lookup) -> str:
    count = f"More than {len(lookup.orders)}" if lookup.more else str(len(lookup.orders))
    lines = [f"{count} orders match {lookup.query}{'. These are the newest' if lookup.more else ''}:"]
    for order in lookup.orders:
        details = [
            order.customer_name,
            day(context, order.ordered_at) if order.ordered_at else None,
            order.status_label,
        ]
        lines.append(
            f"- #{order.number}: {', '.join(filter(None, details))}, {order.total}" + _for(items(order, 2))
        )
    return "\n".join([*lines, "", "Which one do you mean?"])


def standing(context: TurnContext, order: Order) -> str:
    """Such as "Order #1001 (Ann Lee) was delivered on 3 March."."""
    named = f"Order #{order.number}" + (f" ({order.customer_name})" if order.customer_name else "")
    if order.status == "delivered":
        return f"{named} was delivered{on(context, order.delivered_at)}."
    if order.status == "shipped":
        return f"{named} was shipped{on(context, order.fulfilled_at)}."
    placed = f" It was placed{on(context, order.ordered_at)}." if order.ordered_at else ""
    if order.status == "unknown":
        status = f"has the status “{order.shop_status}”" if order.shop_status else "has no status in the data"
        return f"{named} {status}.{placed}"
    waiting = " and hasn't shipped yet" if order.status == "processing" and not order.fulfilled_at else ""
    return f"{named} is {order.status_label}{waiting}.{placed}"


def on(context: TurnContext, moment: datetime | None) -> str:
    return f" on {day(context, moment)}" if moment else ""


def tracking(order: Order) -> str:
    if order.tracking_number:
        return f"Tracking: {' '.join(filter(None, [order.carrier, order.tracking_number]))}."
    return "The data has no tracking number." if order.status in ("shipped", "partly_shipped") else ""


def items(order: Order, most: int = MOST_ITEMS) -> str:
    names = [f"{item.quantity} × {item.name}" for item in order.items[:most]]
    return listed(names + [f"{len(order.items) - most} more"] * (len(order.items) > most))


def contents(order: Order, most: int = MOST_ITEMS) -> str:
    return f"The total is {order.total}{_for(items(order, most))}."


def refunds_on(context: TurnContext, order: Order) -> list[str]:
    ours = [one for one in context.refunds.of_order(order.number) if one.status in (*CONFIRMED, *UNDECIDED)]
    lines = [f"A refund of {one.amount} for {one.covers} is {STATUS_WORDS[one.status]}." for one in ours]
    if order.refunded.minor > sum(one.amount.minor for one in ours if one.status in CONFIRMED):
        lines.append(f"Refunds on this order come to {order.refunded}.")
    return lines


def stranger(context: TurnContext, order: Order) -> str:
    sender = context.plan.sender_email
    if not is_stranger(sender, order):
        return ""
    return f"Check who is asking: the message is from {sender}, but order #{order.number} is {order.email}'s."


def customer(context: TurnContext, order: Order) -> str:
    known = [order.customer_name, order.email, order.country]
    return (
        f"Customer: {', '.join(filter(None, known)) or 'not in the data'}. {stranger(context, order)}".strip()
    )


def whole_order(context: TurnContext, order: Order) -> str:
    dates = {"Placed": order.ordered_at, "Shipped": order.fulfilled_at, "Delivered": order.delivered_at}
    charges = {"Shipping": order.shipping, "Tax": order.tax, "Discount": order.discount}
    lines = [
        standing(context, order),
        customer(context, order),
        *(f"{event}{on(context, moment)}." for event, moment in dates.items() if moment),
        f"{tracking(order)} {order.tracking_url or ''}".strip(),
        contents(order),
        *(f"{item.name}: {item.unit_price} each." for item in order.items[:MOST_ITEMS] if item.unit_price),
        *(f"{name}: {charge}." for name, charge in charges.items() if charge),
        {True: "It is paid.", False: "It is not paid.", None: ""}[order.paid],
        *refunds_on(context, order),
    ]
    return "\n".join(filter(None, lines))


def covering(terms: Assessment) -> str:
    """Such as "shipping on order #1001" or "all of order #1001"."""
    share = {
        "the whole order": "all of",
        "the rest of the order": "the rest of",
        "part of the order": "part of",
    }
    return f"{share.get(terms.covers, f'{terms.covers} on')} order #{terms.order}"


def quote(quote: Quote) -> str:
    terms = quote.assessment
    if quote.cancel:
        verdict = (
            f"Order #{terms.order} hasn't shipped, so it can be cancelled, with a refund of {terms.amount}."
        )
    else:
        verdict = f"A refund for {covering(terms)} would come to {terms.amount}."
    if terms.breaches:
        return f"{verdict} It would need a lead's approval. {_breaches(terms)}"
    window = terms.window
    return f"{verdict} It is within the rules" + (
        f", on day {window.day} of the {window.days}-day window." if window else "."
    )


def refund(context: TurnContext, refund: Refund) -> str:
    what = f"{refund.amount} for {covering(refund)}"
    if refund.status == "proposed":
        return f"I've prepared a refund of {what}. Nothing is paid until you confirm it on the card."
    if refund.status == "needs_approval":
        then = (
            "As a lead, you can decide on the card."
            if context.request.actor.is_lead
            else "It is in the leads' queue."
        )
        return f"A refund of {what} needs a lead's approval. {_breaches(refund)} {then}"
    if refund.status == "withdrawn":
        held = " Its ticket says to check whether the order should ship after all." * bool(refund.ticket)
        return f"I've withdrawn the refund of {what}. Nothing was paid.{held}"
    state = STATUS_WORDS[refund.status]
    return f"There is already a refund of {what}, and it is {state}. I haven't prepared another."


def ticket(context: TurnContext, ticket: Ticket) -> str:
    about = f" for order #{ticket.order}" if ticket.order else ""
    if ticket.status == "resolved":
        return f"Ticket #{ticket.id}{about} is resolved" + (
            f": {ticket.resolution}" if ticket.resolution else "."
        )
    purpose = " to stop the shipment" if ticket.reason == "stop_shipment" else ""
    new = ticket.turn is not None and ticket.turn == context.request.turn
    opening = (
        f"I've opened ticket #{ticket.id}{about}{purpose}"
        if new
        else f"Ticket #{ticket.id}{about} is already open"
    )
    holder = f"{ticket.owner} has it" if ticket.owner else "It is waiting in the queue"
    due = f"{ticket.due_at.astimezone(context.shop.time_zone):%H:%M} on {day(context, ticket.due_at)}"
    return f"{opening}, at {ticket.priority} priority. {holder}, due by {due}."


def _breaches(terms: Assessment) -> str:
    return " ".join(breach.text for breach in terms.breaches)


def _for(things: str) -> str:
    return f" for {things}" if things else ""
