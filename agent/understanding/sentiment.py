"""The mood of a message, and the priority that it gives a ticket."""

import re

from agent.understanding.english import pattern
from backoffice.conversations.answers import Sentiment

_THREAT = pattern(
    r"""charge ?backs?|charg(?:e|ing) it back|disput(?:e|ed|ing) \w+ (?:charge|payment|transaction)
    |(?:call|contact|go)(?:ing)?(?: to| through)? (?:my|her|his|their) (?:bank|card company|card issuer)
    |(?:open|file|raise)\w* a (?:paypal )?dispute|lawyer|solicitor|attorney|legal action|small claims
    |sue (?:you|us)|trading standards|better business bureau|report(?:ing)? you"""
)
_MEANT = pattern(
    r"i|i'm|i'll|my|me|she|he|she'll|he'll|they'll|threat\w+|filed|opened|says|said|or|will|going to"
)
_ANGRY = pattern(
    r"""furious|livid|angry|irate|fuming|outrage\w*|disgust\w+|disgrace\w*|unacceptable|ridiculous
    |appall\w+|pathetic|scam\w*|rip-? ?off|thieves|liars|incompetent|useless|worst|fed up|sick of
    |sick and tired|had enough|pissed|wtf|f+u+c+k\w*|f\*+\w*|(?:bull)?shit\w*|(?:god)?damn\w*|bloody
    |(?:is|what) a joke|never (?:\w+ ){1,4}again|how dare|yelling|shouting|screaming|really mad|so mad
    |very mad"""
)
_NEGATIVE = pattern(
    r"""disappoint\w+|unhappy|upset\w*|annoy\w+|frustrat\w+|dissatisfied|worried|terrible|awful|horrible
    |poor|rude|hate|let down|complain\w*|still (?:waiting|no|nothing|not|hasn't|haven't)
    |(?:third|fourth|3rd) time|no ?(?:one|body) (?:has )?(?:answer|repl|respon)\w+|never (?:arrived|came)
    |broken|crack(?:ed)?|damaged|smashed|shattered|chipped|torn|faulty|defective|leak\w+|ruined
    |(?:doesn't|does not|stopped|not) work\w*|(?:sent|got|received) (?:\w+ ){1,2}wrong
    |(?:very|too|so|days|weeks?) late"""
)
_POSITIVE = pattern(
    r"""thanks|thank you|thx|cheers|great|perfect|awesome|brilliant|excellent|amazing|wonderful
    |fantastic|loves?|loved|lovely|happy|pleased|delighted|satisfied|impressed|helpful|appreciate\w*
    |grateful"""
)
_DENIED = re.compile(r"(?:\bnot|n't|\bnever|\bno|\bhardly) (?:\w+ ){0,2}$", re.I)
_IN_GENERAL = re.compile(
    r"(?:what|how|when|who|which|do we|does|are|is there|can|should)\b(?! (?:the|a joke|dare))", re.I
)
_URGENT = pattern(r"urgent\w*|asap|emergency|top priority")
_HIGH = pattern(r"high priority|(?:raise|bump|increase) (?:\w+ )?priority|priority high")
PRIORITIES = ("low", "normal", "high", "urgent")


def sentiment_of(text: str) -> Sentiment:
    told = _told(text)
    shouted = len(re.findall(r"\b[A-Z]{2,}\b", text)) >= 4 and "!" in text
    if _threatens(told) or _says(_ANGRY, told) or (shouted and not _says(_POSITIVE, text)):
        return "angry"
    if _says(_NEGATIVE, told) or _says(_POSITIVE, told, denied=True):
        return "negative"
    return "positive" if _says(_POSITIVE, told) else "neutral"


def priority_of(text: str) -> str:
    if _threatens(_told(text)) or _says(_URGENT, text):
        return "urgent"
    return "high" if sentiment_of(text) == "angry" or _says(_HIGH, text) else "normal"


def highest(*priorities: str) -> str:
    return max(priorities, key=PRIORITIES.index)


def _told(text: str) -> str:
    """Without general questions: "How do we handle chargebacks?" threatens nobody."""
    sentences = re.split(r"(?<=[.?!\n])\s*", text)
    return " ".join(
        s for s in sentences if not _IN_GENERAL.match(s) or re.search(r"(?i)\b(?:my|this|fuck\w*)\b|!", s)
    )


def _threatens(text: str) -> bool:
    return _says(_THREAT, text) and bool(_MEANT.search(text))


def _says(phrases: re.Pattern[str], text: str, *, denied: bool = False) -> bool:
    places = (found.start() for found in phrases.finditer(text))
    return any(bool(_DENIED.search(text[max(0, at - 30) : at])) == denied for at in places)
