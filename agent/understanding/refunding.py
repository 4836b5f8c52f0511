"""The refund tool's arguments for a wish about one order."""

import re
from typing import Any

from agent.understanding import follow_ups
from agent.understanding.english import pattern
from agent.understanding.plan import Memory
from agent.understanding.reading import Reading
from agent.understanding.scope import Scope, reason_in, scope_of
from agent.understanding.wishes import Wish
from backoffice.orders.records import Order
from backoffice.refunds.records import UNDECIDED, Refund

_ON_TOP = pattern(r"another|one more|a second|a further|additional|extra")
_STOPPING = pattern(r"cancel\w*|stop\w*")


def refund_arguments(
    wish: Wish, part: str, order: Order, reading: Reading, before: Memory
) -> dict[str, Any] | str:
    """Or else the question to ask. `part` is the wish's words about this order."""
    story = [reading.without_numbers(text) for text in reading.story]
    arguments: dict[str, Any] = {
        "order": order.number,
        "check_only": wish.intent == "eligibility" or not wish.clear,
    }
    if wish.intent == "cancel_order" or (wish.intent == "eligibility" and _STOPPING.search(part)):
        named = scope_of(reading.without_numbers(part), [], order)
        if named.items and len(order.items) > len(named.items):
            return (
                f"I can cancel order #{order.number} only as a whole. "
                "Tell me to cancel all of it, or to refund an item and escalate so that it is held back."
            )
        return arguments | {"cancel": True}

    others = (
        [text for text in story if text != reading.without_numbers(wish.text)] if part == wish.text else []
    )
    scope = scope_of(reading.without_numbers(part), others, order)
    earlier = _open_proposal(reading, order) if before.last in ("refund", "damage") else None
    if earlier:
        scope = _amended(scope, earlier, part, order)
    if scope.doubt and wish.intent != "eligibility":
        return scope.doubt
    if wish.intent == "damage" and not scope:
        arguments["check_only"] = True  # nobody has said that all of it should be refunded
    waiting = before.pending.text if before.pending and before.pending.needs == "scope" else ""
    reason = reason_in(" ".join([*story, waiting]))
    names = {item.position: item.name for item in order.items}
    return arguments | {
        "items": [{"name": names[at], "quantity": units} for at, units in scope.items.items()],
        "shipping": scope.shipping,
        "amount": None if scope.amount is None else str(scope.amount),
        "reason": earlier.reason if earlier and reason == "other" else None if reason == "other" else reason,
        "another": bool(_ON_TOP.search(part)),
    }


def _open_proposal(reading: Reading, order: Order) -> Refund | None:
    conversation = reading.context.request.conversation
    refunds = reading.context.refunds.of_conversation(conversation) if conversation else []
    return next(
        (refund for refund in refunds if refund.order == order.number and refund.status in UNDECIDED), None
    )


def _amended(scope: Scope, earlier: Refund, text: str, order: Order) -> Scope:
    """A new card replaces the earlier one, so "and the shipping too" has to carry its items along."""
    places = {item.name: item.position for item in order.items}
    items = {places[part.name]: part.quantity for part in earlier.parts if part.name in places}
    shipping = len(items) < len(earlier.parts)
    if len(items) == 1 and not scope.items and scope.amount is None and (count := follow_ups.count_in(text)):
        units = count + (sum(items.values()) if _ON_TOP.search(text) else 0)
        return Scope(dict.fromkeys(items, units), shipping)
    if (scope.items or scope.shipping) and (follow_ups.ADDITION.search(text) or _ON_TOP.search(text)):
        if _ON_TOP.search(text):
            scope.items = {at: units + items.get(at, 0) for at, units in scope.items.items()}
        return Scope(items | scope.items, shipping or scope.shipping)
    if not scope and not re.search(r"(?i)\border\b|\d", text) and earlier.amount < order.refundable:
        # "Yes, refund it" repeats the request. It doesn't widen it to the whole order.
        return Scope(items, shipping, None if earlier.parts else earlier.amount.decimal)
    return scope
