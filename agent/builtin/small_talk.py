"""Replies that need no tool."""

import re

from agent.context import TurnContext
from agent.tools import facts
from backoffice.refunds.records import OWED, STATUS_WORDS, UNDECIDED, Refund

OFFER = "I can answer questions from your documents, look up an order, prepare a refund or escalate a case."


def small_talk(context: TurnContext) -> str:
    kind, memory = context.plan.chat, context.plan.memory
    is_asking = context.plan.sender or not memory.pasted
    called = f", {memory.name.split()[0]}" if memory.name and is_asking else ""
    if kind == "declined":
        return " ".join(["Understood, I'll leave it as it is.", *_still_open(context)])
    if kind == "taken_back":
        return _taking_back(context, context.found.refunds[-1])
    if kind in ("confirm", "agreed"):
        return _about_the_card(context, kind)
    if kind == "recall":
        return _recall(context)
    if kind == "ticket_status":
        return (
            "\n\n".join(facts.ticket(context, ticket) for ticket in context.found.tickets)
            or "There is no ticket for this."
        )
    return {
        "greeting": f"Hello{called}! {OFFER} How can I help?",
        "introduction": f"Thanks{called}, I'll remember the name. " + _next_step(context),
        "thanks": f"You're welcome{called}. Is there anything else I can help with?",
        "goodbye": f"Goodbye{called}.",
        "help": f"I'm the shop's support assistant, a program and not a person. {OFFER} "
        "Type a question, or paste a customer's message and I'll draft the reply.",
        "unclear": f"I'm not sure what you need. {OFFER} Could you say a little more?",
    }.get(kind or "", "")


def _next_step(context: TurnContext) -> str:
    pending = context.plan.memory.pending
    return "What is the order number?" if pending and pending.needs == "order" else "How can I help?"


def _about_the_card(context: TurnContext, kind: str) -> str:
    """Typed words never move money."""
    refunds = context.refunds_here()
    if waiting := [refund for refund in refunds if refund.status in UNDECIDED]:
        refund = waiting[-1]
        context.found.refunds.append(refund)
        what = _state_of(refund)
        if refund.status == "needs_approval":
            return f"{what}. Only a lead can approve it, on its card or on the Queue page."
        return f"{what}. A typed message can't move money: press Confirm on its card."
    if kind == "confirm" and refunds:
        return f"Nothing is left to confirm. {_state_of(refunds[-1])}."
    return {
        "confirm": "There is no refund to confirm here. Name an order to refund, and I'll prepare one.",
        "agreed": "What would you like me to do next?",
    }[kind]


def _taking_back(context: TurnContext, refund: Refund) -> str:
    if refund.status in UNDECIDED:
        return " ".join([f"{_state_of(refund)}, and nothing has been paid.", *_still_open(context)])
    if refund.status in OWED:
        return f"{_state_of(refund)}. Since it is confirmed, only a lead can withdraw it, on its card."
    return f"{_state_of(refund)}, so it can't be taken back."


def _still_open(context: TurnContext) -> list[str]:
    """Taking a request back leaves its ticket, which may be holding a shipment."""
    return [
        f"Ticket #{ticket.id} is still open: resolve it on the Queue page if it isn't needed."
        for ticket in context.tickets_here()
        if ticket.status == "open"
    ]


def _state_of(refund: Refund) -> str:
    return f"The refund of {refund.amount} on order #{refund.order} is {STATUS_WORDS[refund.status]}"


def _recall(context: TurnContext) -> str:
    asked, memory, history = context.plan.body.lower(), context.plan.memory, context.request.history
    order = context.order_named(memory.order)
    if "mail" in asked:
        email = memory.email or (order and order.email)
        return f"The email address is {email}." if email else "You haven't given me an email address yet."
    if re.search(r"\border\b", asked) and "name" not in asked:
        return (
            f"We're looking at order #{memory.order}."
            if memory.order
            else "We haven't settled on an order yet."
        )
    if re.search(r"\b(?:ask|question|talking)", asked):
        return (
            f"Your last message was: “{history[-1].message}”"
            if history
            else "This is your first message here."
        )
    if re.search(r"\b(?:customer|her|his|their)", asked):
        name = (order and order.customer_name) or memory.name
        return f"The customer's name is {name}." if name else "I don't have the customer's name yet."
    return f"Your name is {memory.name}." if memory.name else "You haven't told me your name yet."
