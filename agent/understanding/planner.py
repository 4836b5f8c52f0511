"""From a message and the conversation's memory to a plan."""

import re
from collections.abc import Sequence

from agent.context import TurnContext
from agent.understanding import answers
from agent.understanding.clauses import CALLED_OFF
from agent.understanding.continuing import continued
from agent.understanding.english import content
from agent.understanding.items import items_named
from agent.understanding.memory import on_meeting
from agent.understanding.mentions import unglue
from agent.understanding.pasted import EMAIL, unwrap
from agent.understanding.plan import Plan, Route
from agent.understanding.reading import Reading
from agent.understanding.router import router_for
from agent.understanding.routes import claiming, is_off, serving, specialist_for
from agent.understanding.sentiment import highest, priority_of, sentiment_of
from agent.understanding.steps import TALK, Steps
from agent.understanding.wishes import CHAT, DEEDS, LOOKS, Wish, returning

MOST_WISHES = 4
_ACTIONS = {"damage": "refund", "eligibility": "refund", "withdraw": "refund"}
_ACTIONS |= {"ticket_status": "order_status", "passage": "knowledge"}
_ACTIONS |= dict.fromkeys(TALK, "small_talk") | {"unclear": "unclear"}
_VERBS = {"refund": "refund", "damage": "refund", "cancel_order": "cancel", "escalate": "escalate"}
_KEYBOARD_MASH = re.compile(r"(?i)[a-z]{0,20}[b-df-hj-np-tv-xz]{5}[a-z]{0,20}")


def understand(context: TurnContext, routes: Sequence[Route]) -> Plan:
    router, message = router_for(context.settings, routes), context.request.message
    letter = unwrap(unglue(message))
    reading = Reading(context, router, letter, on_meeting(context, letter))
    wishes = [wish] if (wish := continued(reading)) else _fresh(reading)[:MOST_WISHES]
    # A passage is chosen from the specialist that had the question, since it may have its own documents.
    question = reading.memory.question if wishes[0].intent == "passage" else None
    claimed = claiming(question or message, routes)
    wishes = [_within_reach(wish, routes, claimed, context) for wish in wishes]

    plan = _outline(reading, wishes)
    plan.off = frozenset(route.action for route in routes if is_off(route.action, routes))
    Steps(plan, reading).take(wishes)
    if claimed and (plan.action not in DEEDS or claimed in serving(plan.action, routes)):
        plan.specialist = claimed.name
    else:
        plan.specialist = specialist_for(plan.action, question or plan.body, routes, router)
    personal = letter.name or reading.mentions or EMAIL.search(message) or plan.sentiment == "angry"
    only_searches = [call.name for call in plan.calls] == ["search_knowledge"] and plan.action == "knowledge"
    plan.stands_alone = only_searches and not (personal or plan.follow_up or plan.chosen)
    return plan


def _outline(reading: Reading, wishes: list[Wish]) -> Plan:
    letter, memory, first = reading.letter, reading.memory.model_copy(), wishes[0].intent
    memory.priority = highest(memory.priority, priority_of(letter.body))
    if reading.leaves_the_sender:
        memory.name, memory.email, memory.pasted = None, None, False
    if first not in (*CHAT, "introduction", "unclear"):
        memory.pending, memory.last = None, wishes[-1].intent
    elif memory.pending and memory.pending.needs == "consent":
        memory.pending = None  # a later "ok" is no longer an answer to our offer
    return Plan(
        action=_ACTIONS.get(first, first),
        sentiment=sentiment_of(letter.body),
        body=letter.body,
        sender=letter.name if letter.signed else None,
        sender_email=letter.email or (memory.email if reading.recalled else None),
        memory=memory,
    )


def _fresh(reading: Reading) -> list[Wish]:
    text, letter = reading.text, reading.letter
    if not re.search(r"\w", text):
        talk = "introduction" if letter.name else "greeting" if letter.greeted else "unclear"
        return [Wish("order_status" if letter.email else talk, text)]
    for intent, words in (("confirm", answers.CONFIRM), ("declined", answers.NO), ("agreed", answers.YES)):
        if words.match(text):
            return [Wish(intent, text)]
    if reading.only_identifies:
        return [Wish("order_status", text)]
    instead = any(wish.intent in DEEDS and wish.clear for wish in reading.wishes)
    if not reading.wishes or (_takes_back(reading) and not instead):
        return [Wish("declined", text)]
    if wish := _return_of_an_item(reading):
        asks_more = any(clause.asks and clause.text != wish.text for clause in reading.clauses)
        return [wish, *reading.wishes] if asks_more else [wish]
    empty = not any(word.isalpha() for word in content(text)) or _KEYBOARD_MASH.fullmatch(text)
    return [Wish("unclear", text)] if empty and reading.wishes[0].intent == "knowledge" else reading.wishes


def _return_of_an_item(reading: Reading) -> Wish | None:
    """The router may take the return of an unfamiliar thing for a policy matter. The order knows better."""
    clause = returning(reading.clauses)
    if not clause or any(wish.intent not in ("knowledge", "order_status") for wish in reading.wishes):
        return None
    wish = Wish("eligibility", clause.text)
    orders = reading.orders(reading.queries(wish))
    return wish if any(items_named(clause.text, order, loosely=False) for order in orders) else None


def _takes_back(reading: Reading) -> bool:
    """Such as "scrap that refund" or, straight after one, "she changed her mind, don't cancel"."""
    if CALLED_OFF.search(reading.text):
        return True
    goes_on = any(clause.asks or LOOKS.search(clause.text) for clause in reading.clauses)
    if goes_on or not (verb := _VERBS.get(reading.memory.last or "")):
        return False
    return verb in " ".join(reading.denials).lower() or bool(answers.SECOND_THOUGHTS.match(reading.text))


def _within_reach(wish: Wish, routes: Sequence[Route], claimed: Route | None, context: TurnContext) -> Wish:
    """An owner's keyword or condition takes over a question, and what is switched off isn't done."""
    if claimed and claimed.action != "small_talk":
        asks = ["knowledge", "unclear"] + ["order_status", *CHAT] * (claimed.action != "knowledge")
        if wish.intent in asks:
            wish = Wish(claimed.action, wish.text, clear=claimed.action not in ("refund", "cancel_order"))
    if wish.intent == "shipping_estimate" and not context.rates.rates:
        wish = Wish("knowledge", wish.text)
    action = _ACTIONS.get(wish.intent, wish.intent)
    return Wish("switched_off", action) if wish.intent not in TALK and is_off(action, routes) else wish
