"""Short answers to what we asked: yes, no, and which one."""

import re

from agent.understanding.english import pattern
from agent.understanding.items import items_named
from backoffice.orders.records import Order

YES = pattern(
    r"""(?:y|yes|yeah|yea|yep|yup|sure|ok|okay|alright|please|go ahead|go on|go for it|do it|do that|correct
    |sounds good|of course)(?:\W+(?:yes|sure|please|then|now|do|so|go ahead|for me|it|that|this))*\W*$"""
)
_DROP_IT = r"never ?mind|nvm|forget (?:it|that)|leave it|skip it|scratch that|don't|no need"
NO = pattern(
    rf"""(?:(?:actually|oh|ok|wait)\W+)?(?:n|no|nope|nah|not now|not yet|{_DROP_IT})
    (?:\W+(?:thanks|thank you|thx|(?:it's|that's) (?:fine|ok|all)|{_DROP_IT}))*\W*$"""
)
SECOND_THOUGHTS = pattern(
    rf"(?:(?:actually|oh|oops|no|sorry|wait)\W+)*(?:{_DROP_IT}|wrong (?:order|number|one))(?= ?[,.!]|$)"
)
CONFIRM = pattern(
    r"""(?:(?:yes|ok|okay|please|i|go ahead and|can you)\W+)*(?:confirm(?:ed)?|approved?|authori[sz]e
    |pay (?:it|her|him|them)(?: out)?|send the money|mark (?:it )?(?:as )?paid)
    (?:\W+(?:it|the|that|this|refund|cancellation|please|now|for|order|\d[\d.]*))*\W*$"""
)
NO_NUMBER = pattern(r"(?:\w+n'?t|not|lost|forgot|no)\b.{0,25}\b(?:number|have it|remember|know|idea|find it)")
_OWN_VERB = {
    "escalate": r"escalate|open a ticket",
    "cancel_order": r"cancel",
    "withdraw": r"withdraw|scrap|drop",
    "refund": r"prepare|(?:the )?refund",
}
_MORE = re.compile(r"(?i)[\d?]|n't\b|\b(?:but|not|only|just|refund|cancel|escalate|check|half|shipping)\b")
_PASSAGE = re.compile(
    r"(?i)(?=use|quote|.*passage)(?:use |quote )?(?:the |passage )?(\w+)(?: one| passage)?\W*"
)
_PLACES = {
    "first|1st|top|latest|newest|recent|newer|^1": 0,
    "second|2nd|^2": 1,
    "third|3rd|^3": 2,
    "fourth|4th|^4": 3,
    "fifth|5th|^5": 4,
    "oldest|older|earliest|earlier": -1,
}


def agrees(text: str, intent: str) -> bool:
    """To our offer, as in "yes", "ok, cancel it" and "yes please, she is upset"."""
    verb = rf"(?<=\W)(?:{_OWN_VERB[intent]})\b"
    said = re.sub(rf"(?i){verb}|(?<=yes)\W+thank(?:s| you)", "", text)
    answer, *reason = re.split(r"(?i)(?<=yes)[,.!] (?!please)|(?<=please)[,.!] ", said, maxsplit=1)
    if reason and answer.lower().startswith("yes"):
        return bool(YES.match(answer)) and not _MORE.search(reason[0])
    return bool(YES.match(said))


def passage_chosen(text: str) -> int | None:
    """Its place, from 0, in "use passage 2" and "quote the second one"."""
    if not (match := _PASSAGE.fullmatch(text)):
        return None
    return next((place for names, place in _PLACES.items() if re.fullmatch(f"(?i){names}", match[1])), None)


def chosen(text: str, orders: list[Order], current: str | None) -> Order | None:
    """Among orders listed newest first: "the second one", "the latest", "the one with the kettle"."""
    for names, place in _PLACES.items():
        if place < len(orders) and re.search(rf"(?i)\b(?:{names})(?: (?:one|order|please)\b|\W*$)", text):
            return orders[place]
    if current:
        fitting = [order for order in orders if order.number != current and "other one" in text.lower()]
    else:
        fitting = [
            order
            for order in orders
            if items_named(text, order, loosely=False) or f"{order.status_label} one" in text.lower()
        ]
    return fitting[0] if len(fitting) == 1 else None
