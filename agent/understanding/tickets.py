"""A ticket's summary and reason, from the conversation so far."""

import re
from textwrap import shorten

from agent.context import TurnContext
from agent.understanding.english import content, pattern
from agent.understanding.pasted import unwrap
from agent.understanding.plan import Plan
from agent.understanding.scope import REASONS
from agent.understanding.wishes import Wish
from backoffice.tickets.records import Reason

_PROCEDURE = pattern(
    r"escalat\w+|open|raise|create|ticket|lead|manager|human|person|agent|speak|talk|urgent\w*|customer|sure|order"
)
_REASONS: dict[Reason, re.Pattern[str]] = {
    "chargeback": pattern(r"charge ?backs?|disput\w+|(?:my|her|his|their) bank"),
    "damaged": REASONS["damaged"],
    "payment": pattern(r"charged|payments?|billing|billed|invoice|declined"),
    "refund": pattern(r"refund\w*|money back"),
    "delivery": pattern(r"deliver\w*|parcel|package|courier|arrived?|late|lost|tracking|where is"),
    "complaint": pattern(r"complain\w*|rude"),
}
_PERSON = pattern(r"human|person|agent|operator|representative|manager|supervisor|speak|talk")


def ticket_arguments(context: TurnContext, plan: Plan, wish: Wish) -> dict[str, str]:
    """A bare "escalate this" or "yes" is summed up by the messages before it."""
    said = [plan.body]
    for exchange in reversed(context.request.history[-3:]):
        if len(content(_PROCEDURE.sub("", " ".join(said)))) >= 3:
            break
        said.insert(0, unwrap(exchange.message).body)
    telling = [text for text in said if len(content(text)) > (text is plan.body)] or [wish.text]
    summary = shorten(" / ".join(telling), 500, placeholder="…")
    return {"summary": summary, "reason": _reason(summary, context, plan)}


def _reason(summary: str, context: TurnContext, plan: Plan) -> Reason:
    memory = context.request.memory
    if memory.get("last") == "knowledge" and memory.get("pending") and plan.memory.priority == "normal":
        return "not_covered"
    if reason := next((reason for reason, cue in _REASONS.items() if cue.search(summary)), None):
        return reason
    if plan.memory.priority != "normal" and plan.sentiment == "angry":
        return "complaint"
    return "asked_for_person" if _PERSON.search(summary) else "other"
