"""A ticket's summary and reason, from the conversation so far."""

from textwrap import shorten

from agent.understanding.english import content, pattern
from agent.understanding.pasted import unwrap
from agent.understanding.reading import Reading
from agent.understanding.reasons import ticket_reason

_PROCEDURE = pattern(
    r"""escalat\w+|open|raise|create|ticket|lead|manager|human|person|agent|speak|talk|urgent\w*|customer|sure
    |order|real|someone|ahead|yeah|yep|\w*\d\w*"""
)


def ticket_arguments(reading: Reading) -> dict[str, str]:
    """A bare "escalate this" or "yes" is summed up by the messages before it."""
    message = reading.letter.body
    said = [message] if content(message) else []
    for exchange in reversed(reading.context.request.history[-3:]):
        if len(content(_PROCEDURE.sub("", " ".join(said)))) >= 2:
            break
        earlier = unwrap(exchange.message).body
        said[:0] = [earlier] if content(earlier) else []
    summary = shorten(" / ".join(said) or message or "Escalated from the chat.", 500, placeholder="…")
    reason = ticket_reason(summary)
    unanswered = reading.memory.last == "knowledge" and reading.memory.pending is not None
    calm = reading.memory.priority == "normal"
    return {"summary": summary, "reason": "not_covered" if unanswered and calm else reason}
