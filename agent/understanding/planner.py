"""From a message and the conversation's memory to a plan."""

import re
from collections.abc import Sequence
from dataclasses import replace

from agent.context import TurnContext
from agent.understanding import follow_ups
from agent.understanding.english import content, is_question, spell_out
from agent.understanding.mentions import is_customer, unglue
from agent.understanding.parcels import parcel_in
from agent.understanding.pasted import EMAIL, Unwrapped, unwrap
from agent.understanding.plan import Memory, Pending, Plan, Route
from agent.understanding.reading import Reading
from agent.understanding.router import Router, router_for
from agent.understanding.routes import claiming, is_off, serving, specialist_for
from agent.understanding.scope import scope_of
from agent.understanding.sentiment import highest, priority_of, sentiment_of
from agent.understanding.steps import Steps
from agent.understanding.wishes import CHAT, Wish, read_wishes

ACTIONS = {"damage": "refund", "eligibility": "refund", "ticket_status": "order_status"}
ACTIONS |= dict.fromkeys([*CHAT, "introduction", "declined", "agreed", "confirm"], "small_talk")
MOST_WISHES = 4


def understand(context: TurnContext, routes: Sequence[Route]) -> Plan:
    router, message = router_for(context.settings, routes), context.request.message
    letter = unwrap(unglue(message))
    before = _on_meeting(Memory.model_validate(context.request.memory), letter)
    plan = Plan(body=letter.body, sentiment=sentiment_of(letter.body))
    plan.off = frozenset(route.action for route in routes if is_off(route.action, routes))
    plan.sender = letter.name if letter.signed else None
    plan.memory = before.model_copy(update={"priority": highest(before.priority, priority_of(letter.body))})

    reading = Reading(context, spell_out(letter.body), letter)
    claimed = claiming(message, routes)
    wishes = _continued(reading, before, router) or _fresh(reading, letter, router)
    wishes = [_within_reach(wish, routes, claimed, context) for wish in wishes[:MOST_WISHES]]
    if wishes[0].intent not in (*CHAT, "introduction", "unclear"):
        plan.memory.pending, plan.memory.last = None, wishes[-1].intent
    plan.sender_email = letter.email or (before.email if reading.recalled else None)
    Steps(context, plan, reading, before).take(wishes)

    plan.action = plan.action if plan.action != "unclear" else action_of(wishes[0].intent)
    fits = claimed and (
        claimed in serving(plan.action, routes) or plan.action not in ("refund", "cancel_order", "escalate")
    )
    plan.specialist = (
        claimed.name if claimed and fits else specialist_for(plan.action, plan.body, routes, router)
    )
    only_search = [call.name for call in plan.calls] == ["search_knowledge"] and plan.action == "knowledge"
    personal = (
        letter.name or letter.email or reading.mentions or EMAIL.search(message) or plan.sentiment == "angry"
    )
    plan.stands_alone = only_search and not (personal or plan.follow_up)
    return plan


def action_of(intent: str) -> str:
    return ACTIONS.get(intent, intent)


def _on_meeting(memory: Memory, letter: Unwrapped) -> Memory:
    """A message from someone else begins a new case, so that "my order" is never the last customer's."""
    another = (letter.email and memory.email and letter.email.lower() != memory.email.lower()) or (
        letter.signed and letter.name and memory.name and letter.name.split()[0] != memory.name.split()[0]
    )
    memory = Memory() if another else memory
    return memory.model_copy(
        update={"name": letter.name or memory.name, "email": letter.email or memory.email}
    )


def _fresh(reading: Reading, letter: Unwrapped, router: Router) -> list[Wish]:
    text = reading.text
    if not re.search(r"\w", text):
        chat = "introduction" if letter.name else "greeting" if letter.greeted else "unclear"
        return [Wish("order_status" if letter.email else chat, text)]
    if follow_ups.CONFIRM.match(text):
        return [Wish("confirm", text)]
    if follow_ups.YES.match(text) or follow_ups.NO.match(text):
        return [Wish("declined" if follow_ups.NO.match(text) else "agreed", text)]
    if reading.only_identifies:
        return [Wish("order_status", text)]
    wishes = read_wishes(reading.clauses, reading.mentions, router) or [Wish("declined", text)]
    if wishes[0].intent == "knowledge" and (
        not content(text) or re.fullmatch(r"[a-z]*[b-df-hj-np-tv-xz]{5}[a-z]*", text.lower())
    ):
        return [Wish("unclear", text)]
    return wishes


def _continued(reading: Reading, memory: Memory, router: Router) -> list[Wish]:
    """The wish that this message completes or amends, if it does."""
    text, pending = reading.text, memory.pending
    if pending and pending.needs == "consent" and follow_ups.agrees(text, pending.intent):
        reading.recall(pending.text)
        return [Wish(pending.intent, pending.request or pending.text)]
    if reading.pick(memory.choices) or (
        pending and pending.needs == "order" and _gives_order(reading, router)
    ):
        earlier = (
            pending
            if pending and pending.needs == "order"
            else Pending(intent="order_status", text="", needs="order")
        )
        if reading.picked and (wishes := read_wishes(reading.clauses, reading.mentions, router)):
            if wishes[0].intent in ("refund", "cancel_order", "escalate", "eligibility") and wishes[0].clear:
                return wishes
        reading.recall(earlier.text)
        return [Wish(earlier.intent, earlier.request or earlier.text, earlier.clear)]
    if (
        memory.last == "shipping_estimate"
        and parcel_in(text, reading.context.rates)
        and len(content(text)) <= 4
    ):
        return [Wish("shipping_estimate", text)]
    if memory.last in ("refund", "damage", "eligibility") and _amends_refund(reading, memory):
        return [Wish("refund", text)]
    if memory.last == "knowledge" and follow_ups.fragment_of(text) and not reading.mentions:
        wishes = read_wishes(reading.clauses, [], router)
        return [] if any(wish.intent == "escalate" for wish in wishes) else [Wish("knowledge", text)]
    return []


def _gives_order(reading: Reading, router: Router) -> bool:
    """ "It's 1001", rather than a new request about 1001."""
    if reading.only_identifies or (reading.letter.name and not reading.text):
        return True
    if len(reading.text.split()) <= 3 and is_customer(reading.text, reading.context.orders):
        reading.named = reading.text
        return True
    if (
        not (reading.mentions or reading.customer)
        or is_question(reading.text)
        or any(c.denied for c in reading.clauses)
    ):
        return False
    wishes = read_wishes(reading.clauses, reading.mentions, router)
    return all(wish.intent in ("order_status", "knowledge", "damage") for wish in wishes) and not re.search(
        r"(?i)\b(?:check|where|status|track|look)", reading.text
    )


def _amends_refund(reading: Reading, memory: Memory) -> bool:
    """ "Just the mug" and "make it $20", after we asked or proposed."""
    text, asked = reading.text, bool(memory.pending and memory.pending.needs in ("scope", "consent"))
    if (
        not memory.order
        or reading.mentions
        or len(text.split()) > 12
        or re.search(r"(?i)\b(?:cancel|escalate)", text)
    ):
        return False
    if is_question(text) or not (asked or follow_ups.CHANGE.search(text) or follow_ups.ADDITION.search(text)):
        return False
    orders = reading.context.orders.find(memory.order, limit=1)
    said = " ".join(clause.text for clause in reading.clauses if not clause.denied)
    return bool(orders and said and (scope_of(said, [], orders[0]) or follow_ups.count_in(said)))


def _within_reach(wish: Wish, routes: Sequence[Route], claimed: Route | None, context: TurnContext) -> Wish:
    """An owner's keyword or condition takes over a question; what is switched off is asked of the documents."""
    if (
        claimed
        and wish.intent in ("knowledge", "order_status", "unclear", *CHAT)
        and claimed.action != "small_talk"
    ):
        if claimed.action != "knowledge" or wish.intent != "order_status":
            wish = replace(
                wish, intent=claimed.action, clear=claimed.action not in ("refund", "cancel_order")
            )
    if wish.intent == "shipping_estimate" and not context.rates.rates:
        return replace(wish, intent="knowledge")
    action = action_of(wish.intent)
    if action in ("small_talk", "unclear") or not is_off(action, routes):
        return wish
    built_in = action in (
        "knowledge",
        "order_status",
        "refund",
        "cancel_order",
        "escalate",
        "shipping_estimate",
    )
    return Wish("switched_off", action) if built_in else replace(wish, intent="knowledge")
