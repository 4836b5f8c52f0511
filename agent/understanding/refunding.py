"""The refund tool's arguments for a wish about one order."""

import re
from typing import Any

from agent.understanding.amounts import share_in, sums_in
from agent.understanding.english import pattern
from agent.understanding.items import COUNT, count_in, items_named
from agent.understanding.pasted import is_stranger
from agent.understanding.reading import Reading
from agent.understanding.reasons import refund_reason
from agent.understanding.scope import Scope, ask_amount, ask_count, scope_of, without
from agent.understanding.wishes import Wish
from backoffice.orders.records import Order
from backoffice.refunds.records import UNDECIDED, Refund

ADDITION = pattern(r"also|too\W*$|as well|plus|^and|add")
_ON_TOP = pattern(r"another|one more|a second|a further|additional|extra")
_IN_ALL = pattern(r"(?:make|change) (?:it|that)|in (?:all|total)|altogether")
_STOPPING = pattern(r"cancel\w*|stop\w*")
_SHORT_DELIVERY = pattern(
    rf"""only (?:got|received|sent|had|came with|contained) {COUNT}|{COUNT} (?:\w+ ){{0,2}}instead of {COUNT}
    |(?:got|received|sent|came with|contained) (?:only|just) {COUNT}
    |only {COUNT} (?:\w+ ){{0,4}}(?:arrived|came|turned up)(?! \w+(?:ed|en)\b)"""
)
_COUNTED = pattern(rf"(?:refund|return)(?: (?:for|her|him|them|me|the|other|missing))* {COUNT}")
_DESCRIBES = pattern(r"(?:the|total is|price is) \W?\d[\d.,]*")  # "the $40 kettle"
_IN_KIND = pattern(r"(?:store|shop) credit|(?:as|with) an? (?:voucher|gift card|coupon)")
_SIDE_BY_SIDE = re.compile(r"(?i)\d{3}(?:, and|,| and| &) (?:order )?#?[A-Z-]*\d{3}")
_NEXT_ORDER = re.compile(r"(?i)(?:, and|,| and| &) (?=(?:\S+ ){0,6}?#?[A-Z-]*\d{3})")


def part_for_each(wish: Wish, orders: int) -> list[str]:
    """The halves of "the mug from 1001 and the lamp from 1002". Numbers side by side share all the words."""
    if orders > 1 and not _SIDE_BY_SIDE.search(wish.text):
        return _NEXT_ORDER.split(wish.text)
    return [wish.text] * max(orders, 1)


def refund_arguments(wish: Wish, part: str, order: Order, reading: Reading) -> dict[str, Any] | str:
    """Or else the question to ask. `part` is the wish's words about this order."""
    request, *story = (_without_name(reading.without_numbers(text), order) for text in [part, *reading.story])
    unsure = is_stranger(reading.letter.email, order) or reading.only_hints_at(order)
    only_asks = wish.intent == "eligibility" or not wish.clear or unsure
    if wish.intent == "cancel_order" or (wish.intent == "eligibility" and _STOPPING.search(part)):
        if 0 < len(scope_of(request, [], order).items) < len(order.items):
            whole = f"I can cancel #{order.number} only as a whole."
            return f"{whole} For one item, ask me to refund it, and escalate so that it is held back."
        return {"order": order.number, "cancel": True, "check_only": only_asks}

    scope = scope_of(request, [text for text in story if text != request] if part == wish.text else [], order)
    scope = without(scope, reading.without_numbers(". ".join(reading.denials)), order)
    if earlier := _open_proposal(reading, order):
        scope = _amended(scope, earlier, request, order)
    scope = _counted(request, reading, order) or _second_guessed(scope, request, story, order)
    if _IN_KIND.search(request):
        return "I can prepare a refund of money, but not store credit or a voucher. Issue that in your shop."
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


def _without_name(text: str, order: Order) -> str:
    """Grace Bell hasn't asked about the bell in her order."""
    name = order.customer_name or ""
    return re.sub(rf"(?i)\b{re.escape(name)}\b", "her", text) if " " in name else text


def _counted(request: str, reading: Reading, order: Order) -> Scope:
    """After a question about an item, a bare "2" counts it, if there are that many."""
    pending = reading.memory.pending
    if not (pending and pending.needs == "scope" and re.fullmatch(r"\d{1,4}\W*", request)):
        return Scope()
    named, count = [item for alike in items_named(pending.text, order) for item in alike], count_in(request)
    about_money = sums_in(pending.text) or share_in(pending.text)
    fits = count and len(named) == 1 and count <= named[0].quantity and not about_money
    return Scope({named[0].position: count}) if fits and count else Scope()


def _second_guessed(scope: Scope, request: str, story: list[str], order: Order) -> Scope:
    """A question instead, where the rest of the message puts the count or the amount in doubt."""
    if scope.amount is None:
        # "Only two came" counts what arrived, and the refund is for what didn't.
        short = _SHORT_DELIVERY.search(". ".join(story)) and not _COUNTED.search(request)
        return ask_count(order) if short else scope
    later = story[story.index(request) + 1 :] if request in story else []
    others = {each.figure for each in sums_in(_DESCRIBES.sub("", ". ".join(later)))} - {scope.amount}
    return ask_amount(order) if others else scope


def _open_proposal(reading: Reading, order: Order) -> Refund | None:
    refunds = reading.context.refunds_here()
    return next((one for one in refunds if one.order == order.number and one.status in UNDECIDED), None)


def _amended(scope: Scope, earlier: Refund, text: str, order: Order) -> Scope:
    """A new card replaces the earlier one, so "and the shipping too" has to carry its items along."""
    if share_in(text) and not sums_in(text) and earlier.amount < order.refundable:
        return ask_amount(order)  # "make it half" may mean of the proposal or of the order
    places = {item.name: item.position for item in order.items}
    items = {places[part.name]: part.quantity for part in earlier.parts if part.name in places}
    shipping = len(items) < len(earlier.parts)
    on_top = bool(_ON_TOP.search(text)) and not _IN_ALL.search(text)  # not "another broke, so make it 3"
    count = count_in(_IN_ALL.split(text)[-1]) or count_in(text)
    if len(items) == 1 and not scope.items and count:
        # After a proposal for one mug, a bare "make it 3" counts mugs, if there are that many.
        bought = next(item.quantity for item in order.items if item.position in items)
        bare = scope.amount == count <= bought and not any(each.currencies for each in sums_in(text))
        if scope.amount is None or (bare and not re.search(r"\d[.,]\d", text)):
            scope = Scope(dict.fromkeys(items, count), shipping)
    adds = on_top or ADDITION.search(text)
    if adds and (scope.amount is not None or (not earlier.parts and (scope.items or scope.shipping))):
        return ask_amount(order)  # a card holds either one amount, or items and shipping
    if adds and (scope.items or scope.shipping):
        added = {at: units + on_top * items.get(at, 0) for at, units in scope.items.items()}
        return Scope(items | added, shipping or scope.shipping)
    if not scope and not re.search(r"(?i)\border\b", text) and earlier.amount < order.refundable:
        # "Yes, refund it" repeats the request. It doesn't widen it to the whole order.
        return Scope(items, shipping, None if earlier.parts else earlier.amount.decimal)
    return scope
