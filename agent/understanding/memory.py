"""What the next turn should know, once the tools have run."""

from typing import Any

from agent.context import TurnContext
from agent.understanding.plan import Pending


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
    if found.searches and not context.plan.aside:
        memory.question = found.searches[-1].question
    if (
        memory.pending
        and memory.pending.needs == "consent"
        and memory.pending.intent != "escalate"
        and not found.quotes
    ):
        memory.pending = None
    if offers_escalation(context):
        memory.pending = Pending(intent="escalate", text=context.plan.body, needs="consent")
    return memory.model_dump(mode="json", exclude_defaults=True)


def offers_escalation(context: TurnContext) -> bool:
    """After a question that the documents don't answer, or an angry message, unless we have asked something else."""
    plan, found = context.plan, context.found
    unanswered = not plan.aside and any(not search.sources for search in found.searches)
    busy = plan.memory.pending or found.tickets or found.refunds
    return "escalate" not in plan.off and (unanswered or plan.sentiment == "angry") and not busy
