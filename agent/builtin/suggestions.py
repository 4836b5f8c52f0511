"""Up to three next messages, each one that the built-in engine can answer."""

from agent.context import TurnContext
from agent.understanding.memory import offers_escalation
from backoffice.orders.records import Order
from backoffice.refunds.rules import has_shipped

MOST = 3
ESCALATE = "Escalate this"


def suggestions(context: TurnContext) -> list[str]:
    found, pending = context.found, context.plan.memory.pending
    angry = context.plan.sentiment == "angry" and not found.tickets and "escalate" not in context.plan.off
    offered = offers_escalation(context) or (pending and pending.intent == "escalate")
    ideas = [ESCALATE] if angry or offered else []
    if several := next((lookup.orders for lookup in found.lookups if len(lookup.orders) > 1), None):
        ideas += [f"Order #{order.number}" for order in several]
    elif pending and pending.needs == "scope" and found.orders:
        ideas += _parts_of(found.orders[0])
    elif pending and pending.needs == "consent" and found.quotes:
        ideas.append("Yes, cancel it" if found.quotes[0].cancel else "Yes, prepare the refund")
    elif pending and pending.intent == "withdraw":
        ideas.append("Yes, withdraw it")
    elif len(found.orders) == 1 and not (found.refunds or found.tickets):
        ideas += _about(context, found.orders[0])
    ideas += [] if pending else _related_questions(context)
    return list(dict.fromkeys(ideas))[:MOST]


def _parts_of(order: Order) -> list[str]:
    return [*(f"Refund 1 × {item.name}" for item in order.items[: MOST - 1]), "Refund the whole order"]


def _about(context: TurnContext, order: Order) -> list[str]:
    ideas, plan = [], context.plan
    refundable = order.paid is not False and order.refundable and order.status not in ("unpaid", "refunded")
    if refundable and not plan.calls_tool("refund") and "refund" not in plan.off:
        stoppable = not has_shipped(order) and order.status != "cancelled"
        ideas.append(f"Can order #{order.number} still be {'cancelled' if stoppable else 'refunded'}?")
    if order.email and len(context.orders.find(order.email, limit=2)) > 1:
        ideas.append(f"Show all orders for {order.email}")
    if "escalate" not in plan.off and not offers_escalation(context) and plan.sentiment != "angry":
        ideas.append(f"Escalate order #{order.number}")
    return ideas


def _related_questions(context: TurnContext) -> list[str]:
    """Questions that the documents themselves ask, or their headings, among the runners-up of the search."""
    ideas = []
    for search in context.found.searches:
        cited = {source.section for source in search.sources}
        others = (
            [one for one in search.candidates if one.passage and one.section not in cited]
            if search.sources
            else []
        )
        passages = {
            passage.id: passage
            for passage in context.documents.passages([one.passage or 0 for one in others])
        }
        for passage in filter(None, (passages.get(one.passage or 0) for one in others)):
            heading = passage.section.rpartition(" › ")[2]
            if passage.question and len(passage.question) <= 80:
                ideas.append(passage.question)
            elif passage.document == search.sources[0].document and 2 <= len(heading.split()) <= 7:
                ideas.append(f"Tell me about “{heading}”")
    return ideas
