"""What a message asks for. The router guesses; before anything is stored, the words must bear it out."""

import re
from dataclasses import dataclass, replace

from agent.understanding.clauses import Clause
from agent.understanding.english import content, pattern
from agent.understanding.mentions import Mention, generic
from agent.understanding.router import Guess, Router

CHAT = frozenset({"greeting", "thanks", "goodbye", "help", "recall"})
LONG = 45  # words, above which only the questions of a message are searched for
SURE = 0.35  # the router's margin above which a clause counts as a request of its own
_ASKS_FOR = {
    "refund": pattern(
        r"""refund(?:s|ing)?|(?:be|get|it|them|this|order|\w*\d\w*) (?:\w+ )?(?:refunded|reimbursed|compensated)|reimburse(?:ment)?
        |(?:money|cash|payment|charge|fee|postage|shipping|\d+) back|(?:give|pay|send|sent|sending) (?:\S+ ){0,4}back
        |return(?:ing)?|credit"""
    ),
    "cancel_order": pattern(
        r"""cancel(?:l?ing|l?ation)?|(?:be|get|it|them|order|\w*\d\w*) cancell?ed|void|call off|withdraw
        |stop (?:\w+ ){0,2}(?:order|shipment|delivery|parcel|it)|no longer (?:wants?|needs?)|any ?more"""
    ),
    "escalate": pattern(
        r"""escalat(?:e|ing|ion)|be escalated|ticket|case|human|person|agents?|operator|representative|rep|manager|management
        |supervisor|lead|boss|some(?:one|body)|senior|staff|team|employee|complaint|claim|support|service|tier|call"""
    ),
}
_COMMAND = re.compile(
    r"(?:(?:please|ok|okay|yes|now|then|also|and|just|only|actually|go ahead and|(?:can|could) you)\W+)*"
    r"(?:(?P<refund>refund)|(?P<cancel_order>cancel)|(?P<escalate>escalate))\b(?! (?:polic|status|window|time|rule|fee))",
    re.I,
)
_ENQUIRY = re.compile(
    r"(?:(?:and|so|but|please)\W+)*(?:how|what|why|when|where|who|which|did|has|have|was|were|does|do (?:i|we|you)|is (?!it possible)|are|am|will (?!you)"
    r"|.*\b(?:already|(?:know|sure) (?:how|what))\b)",
    re.I,
)
_MAY_I = re.compile(r"(?:can|could|may) (?:i|we|she|he|they)\b|(?:is|would) it (?:be )?possible", re.I)
_OPENS_QUESTION = pattern(
    r"""(?:(?:and|also|plus|btw)\W+)*(?:(?:what|when|where|which|who|why|how)(?! (?:i|we|you|they|it|my|the)\b)
    |whats|is|are|do|does|can|could|will)"""
)
_OTHER_REMEDY = pattern(
    r"replace\w*|exchang\w+|swap\w*|repair\w*|warranty|new one|another one|re-?send|re-?ship"
)
_PLEASANTRY = pattern(
    r"help|assist|advise|look into|sort|let me know|get back|hear\w*|fix this|be done|you do|i do"
)


@dataclass(frozen=True)
class Wish:
    intent: str
    text: str
    clear: bool = True  # false where staff are asked before anything is stored


def read_wishes(clauses: list[Clause], mentions: list[Mention], router: Router) -> list[Wish]:
    kept = [clause for clause in clauses if not clause.denied]
    if not kept:
        return []
    whole = " ".join(clause.text for clause in kept)
    if len(kept) == len(clauses):
        whole = " ".join(dict.fromkeys(clause.sentence for clause in kept))
    texts = [whole] if len(kept) == 1 else [whole, *(clause.text for clause in kept)]
    guesses = router.guess([generic(text, mentions) for text in texts])
    parts = [
        wish
        for clause, guess in zip(kept, guesses[1:], strict=False)
        if (wish := _wish(clause, guess, mentions)) and _stands_out(wish, clause, guess, mentions)
    ]
    wishes = _without_background(parts)
    if all(wish.intent == "knowledge" for wish in parts) and not _separate_questions(parts):
        overall = _wish(Clause(whole, kept[0].sentence if len(kept) == 1 else whole), guesses[0], mentions)
        if parts and (len(whole.split()) > LONG or overall.intent in CHAT):
            sentences = [clause.sentence for clause in kept if any(clause.text == wish.text for wish in parts)]
            overall = Wish("knowledge", " ".join(dict.fromkeys(sentences)))
        wishes = [overall]
    if _OTHER_REMEDY.search(whole):
        wishes = [
            replace(wish, intent="knowledge", text=whole) if wish.intent == "damage" else wish
            for wish in wishes
        ]
    return wishes


def _separate_questions(wishes: list[Wish]) -> bool:
    """Rather than one that is told in several breaths."""
    return len(wishes) > 1 and all(_OPENS_QUESTION.match(wish.text) for wish in wishes)


def _wish(clause: Clause, guess: Guess, mentions: list[Mention]) -> Wish:
    text, intent = clause.text, guess.intent
    numbered = any(mention.place.search(text) for mention in mentions)
    if (command := _COMMAND.match(text)) and (numbered or command.lastgroup == "escalate"):
        intent = command.lastgroup or intent
    if intent in CHAT and (numbered or guess.margin < SURE / 2 or len(content(text)) > 5):
        intent = "order_status" if numbered else "knowledge"
    if intent == "damage":
        return Wish("knowledge" if clause.asks else intent, text, not clause.hedged)
    if intent not in _ASKS_FOR:
        return Wish(intent, text)
    wondering = _ENQUIRY.match(text) or (intent == "cancel_order" and _MAY_I.match(text))
    return Wish(intent, text, bool(_ASKS_FOR[intent].search(text)) and not wondering and not clause.hedged)


def _stands_out(wish: Wish, clause: Clause, guess: Guess, mentions: list[Mention]) -> bool:
    """Whether a clause is a request, rather than the story around one."""
    if wish.intent == "knowledge":
        return clause.asks and bool(set(content(_PLEASANTRY.sub("", clause.text))))
    if wish.intent in _ASKS_FOR:
        return bool(_ASKS_FOR[wish.intent].search(clause.text)) and (
            guess.margin > SURE / 2 or bool(_COMMAND.match(clause.text))
        )
    if wish.intent in CHAT:
        return wish.intent == "recall" and guess.margin > SURE
    return guess.margin > SURE or any(mention.place.search(clause.text) for mention in mentions)


def _without_background(wishes: list[Wish]) -> list[Wish]:
    """Damage is the reason for a request where there is one, and a request itself only where there is none."""
    asked = {wish.intent for wish in wishes}
    dropped = (
        {"damage"} if asked & {"refund", "cancel_order", "escalate", "eligibility", "knowledge"} else set()
    )
    if any(wish.intent == "cancel_order" and wish.clear for wish in wishes):
        wishes = [wish for wish in wishes if wish.intent != "refund" or re.search(r"\d{3}", wish.text)]
    kept = [wish for wish in wishes if wish.intent not in dropped]
    # The first wish names the turn's action, and a look at the order comes with every other.
    return sorted(kept, key=lambda wish: wish.intent == "order_status" and not Clause(wish.text, "").asks)
