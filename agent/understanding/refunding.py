"""The refund tool's arguments for a wish about one order."""

import re
from typing import Any

from agent.understanding.amounts import sums_in
from agent.understanding.english import pattern
from agent.understanding.items import count_in
from agent.understanding.reading import Reading
from agent.understanding.reasons import refund_reason
from agent.understanding.scope import Scope, scope_of, without
from agent.understanding.wishes import Wish
from backoffice.orders.records import Order
from backoffice.refunds.records import UNDECIDED, Refund

ADDITION = pattern(r"also|too\W*$|as well|plus|^and|add")
_ON_TOP = pattern(r"another|one more|a second|a further|additional|extra")
_STOPPING = pattern(r"cancel\w*|stop\w*")
_NEXT_ORDER = re.compile(r"(?i)(?:, and|,| and| &) (?=(?:\S+ ){0,6}?#?[A-Z-]*\d{3})")


def part_for_each(wish: Wish, orders: int) -> list[str]:
    """The halves of "the mug from 1001 and the lamp from 1002"."""
    return _NEXT_ORDER.split(wish.text) if orders > 1 else [wish.text]


def refund_arguments(wish: Wish, part: str, order: Order, reading: Reading) -> dict[str, Any] | str:
    """Or else the question to ask. `part` is the wish's words about this order."""
    request, story = reading.without_numbers(part), [reading.without_numbers(text) for text in reading.story]
    only_asks = wish.intent == "eligibility" or not wish.clear
    if wish.intent == "cancel_order" or (wish.intent == "eligibility" and _STOPPING.search(part)):
        if 0 < len(scope_of(request, [], order).items) < len(order.items):
            whole = f"I can cancel #{order.number} only as a whole."
            return f"{whole} For one item, ask me to refund it, and escalate so that it is held back."
        return {"order": order.number, "cancel": True, "check_only": only_asks}

    scope = scope_of(request, [text for text in story if text != request] if part == wish.text else [], order)
    scope = without(scope, reading.without_numbers(". ".join(reading.denials)), order)
    if earlier := _open_proposal(reading, order):
        scope = _amended(scope, earlier, request, order)
    if scope.doubt and wish.intent != "eligibility":
        return scope.doubt
    pending = reading.memory.pending
    reason = refund_reason(" ".join([*story, pending.text if pending and pending.needs == "scope" else ""]))
    names = {item.position: item.name for item in order.items}
    return {
        "order": order.number,
        "items": [{"name": names[at], "quantity": units} for at, units in scope.items.items()],
        "shipping": scope.shipping,
        "amount": None if scope.amount is None else str(scope.amount),
        "reason": reason if reason != "other" else earlier and earlier.reason,
        "another": bool(_ON_TOP.search(" ".join(story))) and bool(scope),
        # "It arrived damaged" doesn't say that all of it should be refunded.
        "check_only": only_asks or (wish.intent == "damage" and not scope),
    }


def _open_proposal(reading: Reading, order: Order) -> Refund | None:
    conversation = reading.context.request.conversation
    refunds = reading.context.refunds.of_conversation(conversation) if conversation else []
    return next((one for one in refunds if one.order == order.number and one.status in UNDECIDED), None)


def _amended(scope: Scope, earlier: Refund, text: str, order: Order) -> Scope:
    """A new card replaces the earlier one, so "and the shipping too" has to carry its items along."""
    places = {item.name: item.position for item in order.items}
    items = {places[part.name]: part.quantity for part in earlier.parts if part.name in places}
    shipping, on_top = len(items) < len(earlier.parts), bool(_ON_TOP.search(text))
    if len(items) == 1 and not scope.items and (count := count_in(text)):
        # After a proposal for one mug, a bare "make it 3" counts mugs, if there are that many.
        bought = next(item.quantity for item in order.items if item.position in items)
        bare = scope.amount == count <= bought and not any(each.currencies for each in sums_in(text))
        if scope.amount is None or (bare and not re.search(r"\d[.,]\d", text)):
            scope = Scope(dict.fromkeys(items, count), shipping)
    if (scope.items or scope.shipping) and (on_top or ADDITION.search(text)):
        added = {at: units + on_top * items.get(at, 0) for at, units in scope.items.items()}
        return Scope(items | added, shipping or scope.shipping)
    if not scope and not re.search(r"(?i)\border\b", text) and earlier.amount < order.refundable:
        # "Yes, refund it" repeats the request. It doesn't widen it to the whole order.
        return Scope(items, shipping, None if earlier.parts else earlier.amount.decimal)
    return scope
