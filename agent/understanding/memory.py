"""What a turn inherits from the last one, and what it leaves to the next."""

from typing import Any

from agent.context import TurnContext
from agent.understanding.pasted import Unwrapped
from agent.understanding.plan import Memory, Pending
from backoffice.text import words


def on_meeting(context: TurnContext, letter: Unwrapped) -> Memory:
    """A message from someone else begins a new case, so that "my order" is never the last customer's."""
    memory = Memory.model_validate(context.request.memory)
    if letter.is_pasted:
        order = context.order_named(memory.order)
        name, email = (order.customer_name, order.email) if order else (memory.name, memory.email)
        if letter.email and email:
            memory = memory if letter.email.casefold() == email.casefold() else Memory()
        elif letter.name and name and not same_person(letter.name, name):
            memory = Memory()
    if letter.name or letter.email:
        memory.name, memory.email = letter.name or memory.name, letter.email or memory.email
        memory.pasted = letter.is_pasted
    return memory


def same_person(name: str, other: str) -> bool:
    shorter, longer = sorted((set(words(name)), set(words(other))), key=len)
    return shorter <= longer


def remember(context: TurnContext) -> dict[str, Any]:
    found, memory = context.found, context.plan.memory.model_copy()
    several = next((lookup.orders for lookup in found.lookups if len(lookup.orders) > 1), found.orders)
    if len(several) > 1:
        memory.order, memory.choices = None, [order.number for order in several]
    elif several:
        memory.order = several[0].number
        memory.choices = memory.choices if memory.order in memory.choices else []
    elif found.lookups:
        # After an unknown number, "refund it" must not fall on the order before.
        memory.order, memory.choices = None, []
    memory.closest = memory.closest if context.plan.chosen else []
    if found.searches and not context.plan.aside:
        memory.question = found.searches[-1].question
        if not any(search.sources for search in found.searches):
            memory.question = found.searches[0].question
            memory.closest = [(source.document, source.passage) for source in found.searches[0].closest]
    pending = memory.pending
    if pending and pending.offers_refund and len(found.quotes) != 1:
        memory.pending = None  # it was refused, so we offered nothing
    if offers_escalation(context):
        memory.pending = Pending(intent="escalate", text=context.plan.body, needs="consent")
    return memory.model_dump(mode="json", exclude_defaults=True)


def offers_escalation(context: TurnContext) -> bool:
    """After an unanswered question or an angry message, unless we have asked something else."""
    plan, found = context.plan, context.found
    unanswered = not plan.aside and any(not search.sources for search in found.searches)
    busy = plan.memory.pending or found.tickets or found.refunds
    return "escalate" not in plan.off and (unanswered or plan.sentiment == "angry") and not busy
