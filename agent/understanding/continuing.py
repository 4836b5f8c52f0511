"""Messages that complete or amend what was asked before."""

import re

from agent.understanding import answers, follow_ups
from agent.understanding.english import content, is_question, pattern
from agent.understanding.items import count_in
from agent.understanding.parcels import parcel_in
from agent.understanding.reading import Reading
from agent.understanding.refunding import ADDITION
from agent.understanding.scope import scope_of
from agent.understanding.wishes import DEEDS, LOOKS, Wish

_CHANGE = pattern(
    r"actually|instead|(?:make|change) (?:it|that)|only|just|no|sorry|i meant?|rather|should be|it was|it's"
)
_REQUESTS = (*DEEDS, "eligibility")


def continued(reading: Reading) -> Wish | None:
    """None for a message that stands alone, whatever we were waiting for."""
    text, memory, pending = reading.text, reading.memory, reading.memory.pending
    if pending and pending.needs == "consent" and answers.agrees(text, pending.intent):
        reading.recall(pending.text)
        return Wish(pending.intent, pending.request or pending.text)
    if (place := answers.passage_chosen(text)) in range(len(memory.closest)):
        return Wish("passage", str(place))
    picked = _picks(reading)
    if picked and any(wish.intent in _REQUESTS and wish.clear for wish in reading.wishes):
        return None
    if pending and pending.needs == "order" and (picked or _gives_order(reading)):
        reading.recall(pending.text)
        return Wish(pending.intent, pending.request, pending.clear)
    if picked:
        return Wish("order_status", text)
    if (
        memory.last == "shipping_estimate"
        and len(content(text)) <= 4
        and parcel_in(text, reading.context.rates)
    ):
        return Wish("shipping_estimate", text)
    if memory.last in ("refund", "damage", "eligibility") and _amends_refund(reading):
        return Wish("refund", text)
    return Wish("knowledge", text) if memory.last == "knowledge" and _asks_on(reading) else None


def _picks(reading: Reading) -> bool:
    memory, text = reading.memory, reading.text
    if memory.last == "knowledge" or reading.mentions or len(text.split()) > 12:
        return False
    if order := answers.chosen(text, reading.orders(memory.choices), memory.order):
        reading.given = order.number
    return bool(order)


def _gives_order(reading: Reading) -> bool:
    """Such as "it's 1001", rather than a new request about 1001."""
    if reading.only_identifies or (reading.letter.name and not reading.text):
        return True
    if len(reading.other_words) <= 3 and reading.is_a_name:
        reading.given = " ".join(reading.other_words).title()
        return True
    if is_question(reading.text) or LOOKS.search(reading.text.replace("find it", "")):
        return False
    if reading.mentions or reading.customer:
        denies = any(clause.denied for clause in reading.clauses)
        return not denies and not any(wish.intent in _REQUESTS for wish in reading.wishes)
    return bool(answers.NO_NUMBER.search(reading.text)) and len(reading.text.split()) <= 10


def _amends_refund(reading: Reading) -> bool:
    """Such as "just the mug" and "make it $20", after we asked or proposed."""
    text, memory = reading.text, reading.memory
    asked = memory.pending and memory.pending.needs in ("scope", "consent")
    if not memory.order or reading.mentions or is_question(text) or len(text.split()) > 12:
        return False
    if not (asked or len(text.split()) <= 3 or _CHANGE.search(text) or ADDITION.search(text)):
        return False
    if re.search(r"(?i)\b(?:cancel|escalate|replace|keep|fine|thank)", text) or LOOKS.search(text):
        return False
    said = " ".join(reading.story)
    return any(scope_of(said, [], order) or count_in(said) for order in reading.orders([memory.order]))


def _asks_on(reading: Reading) -> bool:
    """After a policy answer, "how long does it take?" is about that, unless an order is in view."""
    intents = {wish.intent for wish in reading.wishes}
    if reading.mentions or "escalate" in intents or any(clause.denied for clause in reading.clauses):
        return False
    if follow_ups.fragment_of(reading.text):
        return not re.search(r"(?i)\bmy (?:order|parcel|package)\b", reading.text)
    fits = {"knowledge"} if reading.memory.order else {"knowledge", "order_status", "eligibility"}
    return intents <= fits and is_question(reading.text) and follow_ups.points_back(reading.text)
