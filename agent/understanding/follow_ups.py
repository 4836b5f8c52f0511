"""Short messages that lean on the last turn."""

import re

from agent.understanding.english import content, pattern
from agent.understanding.scope import COUNTS, items_named
from backoffice.orders.records import Order

YES = pattern(
    r"""(?:y|yes|yeah|yea|yep|yup|sure|ok|okay|alright|please|go ahead|go on|go for it|do it|do that|sounds good
    |correct|of course)(?:\W+(?:yes|sure|please|then|now|do|so|go ahead|for me|it|that|this))*\W*$"""
)
_OWN_VERB = {"escalate": r"escalate|open a ticket", "cancel_order": r"cancel", "refund": r"prepare|(?:the )?refund"}
NO = pattern(
    r"""(?:(?:actually|oh|ok)\W+)?(?:n|no|nope|nah|not now|not yet|no need|don't|never ?mind|nvm|forget it|leave it|skip it|scratch that)
    (?:\W+(?:thanks|thank you|thx|it's fine|that's (?:fine|ok|all)|don't|leave it|never ?mind|forget it))*\W*$"""
)
CONFIRM = pattern(
    r"""(?:(?:yes|ok|okay|please|i|go ahead and|can you)\W+)*(?:confirm(?:ed)?|approved?|authori[sz]e|pay (?:it|her|him|them)(?: out)?
    |send the money|mark (?:it )?(?:as )?paid)(?:\W+(?:it|the|that|this|refund|cancellation|please|now|for|order|#?\w*\d\w*))*\W*$"""
)
_MORE = re.compile(r"(?i)[\d?]|n't\b|\b(?:but|not|only|just|refund|cancel|escalate|check|half|shipping)\b")
CHANGE = pattern(
    r"actually|instead|make (?:it|that)|change (?:it|that)|only|just|no|sorry|i meant?|rather|should be|it was|it's"
)
ADDITION = pattern(r"also|too|as well|plus|^and|add")
_LEAD_IN = re.compile(
    r"(?:(?:ok|okay|thanks|great|so)\W+)*(?:(?:and |but )?(?:what|how) about|same (?:question )?(?=for)|and|even|what if|but) ?",
    re.I,
)
_PREPOSITION = r"(?:for|to|in|on|with|without|from|after|at|by|during|outside|if)"
_PRONOUN = pattern(
    r"(?<!is )it|that(?! \w+s\b)|they|them|those|these|is it(?! (?:possible|ok|okay|true|safe to|necessary))|exceptions"
)
_PLACES = {
    "first": 0,
    "1st": 0,
    "top": 0,
    "second": 1,
    "2nd": 1,
    "third": 2,
    "3rd": 2,
    "fourth": 3,
    "fifth": 4,
}
_PLACES |= {"latest": 0, "newest": 0, "recent": 0, "newer": 0, "oldest": -1, "older": -1, "earliest": -1}


def agrees(text: str, intent: str) -> bool:
    """ "Yes", "ok, cancel it" or "yes please, she is upset", in answer to our offer."""
    answer, *reason = re.split(r"(?i)(?<=yes)[,.!] |(?<=please)[,.!] ", text, maxsplit=1)
    rest = re.sub(rf"(?i)\b(?:{_OWN_VERB[intent]})\b", "", " ".join(reason))
    if reason and answer.lower().startswith("yes"):
        return bool(YES.match(answer)) and not _MORE.search(rest)
    return bool(YES.match(re.sub(rf"(?i)(?<=\W)(?:{_OWN_VERB[intent]})\b|(?<=yes)\W+thank(?:s| you)", "", text)))


def fragment_of(text: str) -> str | None:
    """ "for sale items" in "And for sale items?"."""
    lead_in = _LEAD_IN.match(text)
    rest = text[lead_in.end() if lead_in else 0 :].strip(" ?.!")
    if lead_in and "what if" in lead_in[0].lower():
        rest = f"if {rest}"
    whole_question = re.match(r"(?i)(?:what|how|when|where|who|why|is|are|do|does|can|will)\b", rest)
    leans = (lead_in and text[lead_in.end() - 1] == " ") or re.match(
        rf"(?i){_PREPOSITION} (?!what|which)", rest
    )
    return rest if leans and not whole_question and 0 < len(rest.split()) <= (7 if lead_in else 4) else None


def standing_alone(text: str, last: str) -> tuple[str, str | None]:
    """The question with what it leaves unsaid, and its own words where something was added."""
    last = last.rstrip(" ?.!")
    if fragment := fragment_of(text):
        opening = re.match(rf"(?i){_PREPOSITION}\b", fragment)
        # "to Canada" gives way to "to Mexico", and to a bare "Mexico".
        alike = (
            rf"\b({opening[0]}) (?:\S+ ){{0,2}}\S+$"
            if opening
            else rf"\b({_PREPOSITION}) (?:the )?(?-i:[A-Z])\w+(?: \w+)?$"
        )
        ending = re.search(alike, last, re.I)
        joint = "" if opening else f"{ending[1] if ending else 'for'} "
        return f"{last[: ending.start()].rstrip() if ending else last} {joint}{fragment}?", fragment
    if _PRONOUN.search(text) and len(content(text)) <= 2 and len(text.split()) <= 9:
        return f"{last}: {_LEAD_IN.sub('', text, count=1) if text.lower().startswith('and ') else text}", text
    return text, None


def chosen(text: str, orders: list[Order]) -> Order | None:
    """ "The second one", "the latest", "the one with the kettle", among orders listed newest first."""
    if len(text.split()) > 12:
        return None
    for word in re.findall(r"\w+", text.lower()):
        place = _PLACES.get(word, int(word) - 1 if word == text.strip() and word in list("12345") else None)
        if place is not None and place < len(orders):
            return orders[place]
    fitting = [
        order
        for order in orders
        if items_named(text, order, loosely=False) or order.status_label in text.lower()
    ]
    return fitting[0] if len(fitting) == 1 else None


def count_in(text: str) -> int | None:
    """2 in "actually two of them"."""
    counts = [word for word in re.findall(r"\w+", text.lower()) if word in COUNTS and word not in ("a", "an")]
    figure = re.search(r"\b(\d{1,3}) (?:of (?:them|those)|were|are)\b", text)
    return COUNTS[counts[0]] if counts else int(figure[1]) if figure else None
