"""Questions that lean on the last one, or on a story, made to stand alone."""

import re

from agent.understanding.english import WH, content, pattern, stem
from agent.understanding.reading import Reading
from agent.understanding.reasons import refund_reason
from backoffice.text import words

_LEAD_IN = re.compile(
    r"""(?:(?:ok|okay|thanks|great|so)\W+)*
    (?:(?:and\ |but\ )?(?:what|how)\ about\ |same\ (?:question\ )?(?=for)|(?:and|even|but)\ |what\ (?=if))""",
    re.I | re.X,
)
_PREPOSITION = pattern(r"(?:for|to|in|on|with|without|from|after|at|by|during|outside|if)(?! what| which)")
_WHOLE_QUESTION = pattern(rf"{WH}|is|are|do|does|can|will")
_PRONOUN = pattern(
    r"it(?! (?:possible|ok|okay|true|safe to|necessary))|that(?! \w+s\b)|they|them|those|these|there\W*$"
)
# Words that a follow-up asks with, and that its answer need not repeat.
_ASKING = pattern(
    r"appl(?:y|ies)|includ\w+|costs?|works?|counts?|cover\w*|mean|true|happens?|takes|exceptions?"
)
_VAGUE = pattern(r"options|help|advise|next|happens")
_GOODS = pattern(r"arriv\w+|came|parcel|package|order\w*|deliver\w+|bought|item")
_USUAL = {
    "damaged": "What happens if an item arrives damaged or broken?",
    "wrong_item": "What happens if the wrong item arrives?",
    "not_received": "What happens if a parcel is lost?",
}
_ENDING = re.compile(
    r"""\b(?:(for|on)\ (?:\S+\ )?\S+
    |(?:(?<=ship\ )|(?<=ping\ )|(?<=deliver\ )|(?<=delivery\ ))(to)\ (?:\S+\ ){0,2}\S+
    |(to|in|from)\ (?:the\ )?[A-Z]\w+(?:\ \w+)?)$""",
    re.X,
)


def fragment_of(text: str) -> str | None:
    """The words "for sale items" in "And for sale items?"."""
    lead_in = _LEAD_IN.match(text)
    rest = text[lead_in.end() if lead_in else 0 :].strip(" ?.!")
    if _WHOLE_QUESTION.match(rest) or not (lead_in or _PREPOSITION.match(rest)):
        return None
    return rest if 0 < len(rest.split()) <= (7 if lead_in else 4) else None


def points_back(text: str) -> bool:
    """Such as "How long does it take?" and "Any exceptions?"."""
    own = content(_ASKING.sub("", text))
    if len(text.split()) > 9:
        return False
    return len(own) <= 2 if _PRONOUN.search(text) else not own and len(text.split()) > 1


def standing_alone(text: str, last: str) -> tuple[str, str | None]:
    """The question with what it leaves unsaid, and its own words where something was added."""
    last = last.rstrip(" ?.!")
    if fragment := fragment_of(text):
        # "to Canada" gives way to "to Mexico", and to a bare "Mexico".
        ending, opening = _ENDING.search(last), _PREPOSITION.match(fragment)
        old = next(filter(None, ending.groups())) if ending else None
        if ending and (not opening or opening[0].lower() in (old, "for")):
            return f"{last[: ending.end(ending.lastindex or 0)]} {_without(opening, fragment)}?", fragment
        return f"{last} {'' if opening else 'for '}{fragment}?", fragment
    if points_back(text):
        return f"{last.partition(': ')[0]}: {text}", text
    return text, None


def rewordings(question: str, reading: Reading) -> list[str]:
    """A customer's story can bury its question, and seldom uses the policy's words for what went wrong."""
    least = 1 if reading.mentions or reading.letter.signed else 2
    asking = [clause.text for clause in reading.clauses if clause.asks and clause.text in question]
    bare = [text for text in asking if text != question and len(content(_VAGUE.sub("", text))) >= least]
    usual = _USUAL.get(refund_reason(" ".join(reading.story)))
    about_goods = reading.mentions or _GOODS.search(reading.text)
    return bare[-1:] + ([usual] if usual and about_goods else [])


def speaks_of(passage: str, own_words: str) -> bool:
    """If not, the earlier question carried the search, and the subject has changed after all."""
    wanted = {stem(word)[:5] for word in content(_ASKING.sub("", own_words)) if not word.isdigit()}
    return len(wanted & {stem(word)[:5] for word in words(passage)}) >= len(wanted) * 0.6


def _without(opening: re.Match[str] | None, fragment: str) -> str:
    return fragment[opening.end() :].strip() if opening else fragment
