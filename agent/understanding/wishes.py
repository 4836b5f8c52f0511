"""What a message asks for. The router guesses; before anything is stored, the words must bear it out."""

import re
from dataclasses import dataclass, replace

from agent.understanding.clauses import Clause
from agent.understanding.english import LEAD_IN, WH, content, is_question, pattern
from agent.understanding.mentions import Mention, generic
from agent.understanding.router import Guess, Router

CHAT = frozenset({"greeting", "thanks", "goodbye", "help", "recall"})
DEEDS = ("refund", "cancel_order", "escalate")  # the intents that store something
LONG = 45  # words, above which only the questions of a message are searched for
SURE = 0.35  # the router's margin at which a clause counts as a request of its own
LIKELY = 0.17  # the same, where the words bear the guess out
_PERSON = r"""(?:human|person|agents?|operator|representative|rep|manager|management|supervisor|lead|boss
    |some(?:one|body)|staff|team|employee|assistant|support|customer service|tier \d)"""
_ASKS_FOR = {
    "refund": pattern(
        r"""(?<!for the )refund(?:s|ing)?|reimburse(?:ment)?|return(?:ing)?|credit
        |(?:be|get|it|them|this|order|\d\w*) (?:\w+ )?(?:refunded|reimbursed|compensated)
        |(?:money|cash|payment|charge|fee|postage|shipping|\d+) back
        |(?:give|pay|sen[dt]\w*) (?:\S+ ){0,4}back"""
    ),
    "cancel_order": pattern(
        r"""cancel(?:l?ing|l?ation)?|(?:be|get|it|them|order|\w*\d\w*) cancell?ed|void|call off|withdraw
        |stop (?:\w+ ){0,2}(?:order|shipment|delivery|parcel|it)|no longer (?:wants?|needs?)"""
    ),
    "escalate": pattern(
        rf"""escalat(?:e|ing|ion)|be escalated|call ?back|priority|^(?:\w+ )?{_PERSON}(?: please)?\W*$
        |needs? a ticket|(?:open|raise|create|file|log|make|lodge|register)\w* (?:\S+ ){{0,3}}
        (?:ticket|case|complaint|claim)
        |(?:speak|talk|chat|connect|transfer|put|pass|hand|forward|flag|send)\w* (?:\S+ ){{0,6}}{_PERSON}
        |(?:contact|reach|get|give|want|need|demand|ask|have|loop|bring)\w* (?:\S+ ){{0,3}}{_PERSON}
        |{_PERSON} (?:\S+ ){{0,3}}(?:speak|talk|take over)"""
    ),
}
COMMAND = pattern(
    r"""(?:(?:please|ok|okay|yes|now|then|also|and|just|only|actually|go ahead and|(?:can|could) you)\W+)*
    (?:(?P<refund>refund)|(?P<cancel_order>cancel)|(?P<escalate>escalate))
    (?! (?:polic|status|window|time|rule|fee|eligib))"""
)
_REPORTED = pattern(
    r"""(?:(?:got|had|received|gave|given|issued|offered|refused|denied|declined)
    (?= (?:to|an?|the|my|her|his)\b)|(?:was|were) (?:going|about)|nearly|almost|offering)
    (?: (?:to|ask|asked|for|request|an?|the|my|her|him|his|me|full|partial))*
    [ ](?:refund|cancel|escalate|speak|talk)"""
)
_KEEPS_IT = pattern(r"but .*\b(?:keep\w* (?:it|the order)|(?:to|will|can) wait|still wants?)")
_ENQUIRY = pattern(
    rf"""{LEAD_IN}(?:{WH}|did|has|have (?:i|we|you)|was
    |were|does|do (?:i|we|you)|is(?! it possible| there (?:a|some))|are|am|will(?! you))
    |.*\b(?:already|(?:know|sure) (?:how|what))"""
)
_MAY_WE = pattern(r"(?:can|could|may) (?:we|she|he|they|i(?!.*\b(?:my|please)\b))|.*\bstill\b.*\?|is there")
_OPENS_QUESTION = pattern(
    rf"{LEAD_IN}(?:whats|is|are|do|does|can|could|will|(?:{WH})(?! (?:i|we|you|they|it|my|the)\b))"
)
_OTHER_REMEDY = pattern(r"replace\w*|exchang\w+|swap\w*|repair\w*|warranty|new one|re-?send|re-?ship")
_GOES_BACK = pattern(
    r"(?:(?:like|wants?|needs?|wish|have) to|^can (?:i|she|he|they)) (?:return|send (?:\S+ ){0,4}back)"
)
_PLEASANTRY = pattern(
    r"going|help|assist|advise|look into|sort|hear\w*|fix|done|back|asap|soon|possible|check"
)
OF_AN_ORDER = pattern(
    r"orders?|parcels?|packages?|deliver\w*|ship\w*|purchases?|track\w*|refund\w*|money|courier|carrier"
)
AWAITS_REFUND = pattern(
    r"""(?:when|how (?:long|soon)|where)\b.{0,40}\b(?:my|her|his|their|the) (?:refund(?! polic| form)|money)
    |when (?:will|do|does) (?:i|she|he|they) (?:be|get) refunded"""
)
LOOKS = pattern(r"check|where|status|track\w*|look|see|show|find|update|when")


@dataclass(frozen=True)
class Wish:
    intent: str
    text: str
    clear: bool = True  # false where staff are asked before anything is stored


def read_wishes(clauses: list[Clause], mentions: list[Mention], router: Router) -> list[Wish]:
    kept = [clause for clause in clauses if not clause.denied]
    if not kept:
        return []
    pieces = (clause.sentence if len(kept) == len(clauses) else clause.text for clause in kept)
    text = " ".join(dict.fromkeys(pieces))
    whole = Clause(text, kept[0].sentence if len(kept) == 1 else text)
    parts = kept if len(kept) > 1 else []
    overall, *guesses = router.guess([generic(clause.text, mentions) for clause in [whole, *parts]])
    asked = [
        (wish, clause)
        for clause, guess in zip(parts, guesses, strict=True)
        if _stands_out(wish := _wish(clause, guess, mentions), clause, guess, mentions)
    ]
    wishes = _without_background([wish for wish, _ in asked])
    if all(wish.intent == "knowledge" for wish, _ in asked) and not _separate_questions(wishes):
        wishes = [_wish(whole, overall, mentions)]
        if asked and (len(text.split()) > LONG or wishes[0].intent in CHAT):
            wishes = [Wish("knowledge", " ".join(dict.fromkeys(clause.sentence for _, clause in asked)))]
    # Someone who asks for a replacement hasn't asked for money.
    other = Wish("knowledge", text) if _OTHER_REMEDY.search(text) else None
    return list(dict.fromkeys(other if other and wish.intent == "damage" else wish for wish in wishes))


def returning(clauses: list[Clause]) -> Clause | None:
    """The clause that says something is to go back, or asks only whether it may."""
    if any(_OTHER_REMEDY.search(clause.text) for clause in clauses):
        return None
    brief = len(clauses) == 1 and len(content(clauses[0].text)) <= 3
    meant = (
        clause for clause in clauses if not (clause.denied or clause.hedged) and (brief or not clause.asks)
    )
    return next((clause for clause in meant if _GOES_BACK.search(clause.text)), None)


def _wish(clause: Clause, guess: Guess, mentions: list[Mention]) -> Wish:
    text, intent, likely = clause.text, guess.intent, guess.margin > LIKELY
    numbered = any(mention.place.search(text) for mention in mentions)
    if (command := COMMAND.match(text)) and (numbered or command.lastgroup in ("escalate", intent)):
        intent, likely = command.lastgroup or intent, True
    if intent in CHAT and (numbered or not likely or len(content(text)) > 5):
        intent = "order_status" if numbered else "knowledge"
    if not (likely or numbered or OF_AN_ORDER.search(text)) and len(content(text)) > 2:
        intent = "knowledge"  # a doubtful guess about another subject
    if intent in ("refund", "eligibility") and AWAITS_REFUND.match(text):
        intent = "order_status"
    if intent == "damage":
        return Wish("knowledge" if clause.asks else intent, text, not clause.hedged)
    if intent not in DEEDS:
        return Wish(intent, text)
    # A refund waits on its card, but a cancellation stops the shipment at once.
    wavers = intent == "cancel_order" and (_MAY_WE.match(text) or _KEEPS_IT.search(clause.sentence))
    wondering = _ENQUIRY.match(text) or wavers or clause.hedged
    return Wish(intent, text, likely and _asks_for(intent, text) and not wondering)


def _asks_for(intent: str, text: str) -> bool:
    """Rather than tells of it, as "my friend got a refund" does."""
    return bool(_ASKS_FOR[intent].search(_REPORTED.sub("", text)))


def _stands_out(wish: Wish, clause: Clause, guess: Guess, mentions: list[Mention]) -> bool:
    """Whether a clause is a request, rather than the story around one."""
    if wish.intent == "knowledge":
        return clause.asks and bool(content(_PLEASANTRY.sub("", clause.text)))
    if wish.intent in DEEDS:
        # The last verb of "when do we call it lost and refund?" is still part of the question.
        trails = (
            clause.text.endswith("?") and len(clause.text.split()) <= 2 and clause.text != clause.sentence
        )
        return _asks_for(wish.intent, clause.text) and not (trails and not mentions)
    if wish.intent in CHAT:
        return wish.intent == "recall" and guess.margin > SURE
    return guess.margin > SURE or any(mention.place.search(clause.text) for mention in mentions)


def _separate_questions(wishes: list[Wish]) -> bool:
    """Rather than one that is told in several breaths."""
    return len(wishes) > 1 and all(_OPENS_QUESTION.match(wish.text) for wish in wishes)


def _without_background(wishes: list[Wish]) -> list[Wish]:
    """Damage, or an order that is late, is a request only where it isn't the reason for another."""
    intents = {wish.intent for wish in wishes}
    deeds = {wish.intent for wish in wishes if wish.clear} & {*DEEDS, "eligibility"}
    looks = [
        w for w in wishes if w.intent == "order_status" and (is_question(w.text) or LOOKS.search(w.text))
    ]
    cancels = any(wish.intent == "cancel_order" and wish.clear for wish in wishes)
    only_looks = any(re.search(r"(?i)\b(?:just|only) (?:want|need|like)", wish.text) for wish in looks)

    def is_background(wish: Wish) -> bool:
        if wish.intent == "order_status":
            return wish not in looks and bool(deeds or looks or "damage" in intents)
        if wish.intent == "refund":  # a cancellation comes with its refund
            return cancels and not re.search(r"\d{3}", wish.text)
        return wish.intent == "damage" and bool(intents - {"damage", "order_status"})

    kept = [
        replace(wish, clear=wish in looks) if only_looks else wish
        for wish in wishes
        if not is_background(wish)
    ]
    return sorted(kept, key=lambda wish: not wish.clear)  # the first names the turn's action
