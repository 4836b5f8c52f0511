"""A message cut into clauses, each marked where it is denied or only considered."""

import re
from dataclasses import dataclass

from agent.understanding.english import is_question, pattern

MOST_CLAUSES = 40
_SENTENCE_END = re.compile(
    r"(?<!\b[A-Z]\.)(?<!\b[Nn]o\.(?= ?#?\d))(?<!\b(?:Mr|Ms|Dr|St)\.)(?<!Mrs\.)(?<=[.?!;])\s+|\n\n+|\n(?![a-z])"
)
_OPENER = (
    r"(?:please|just|only|refund|cancel|escalate|check|tell|look|find|track|open|raise|create|give|send|let|show|what"
    r"|what's|whats|where|where's|when|how|who|which|is|are|has|do|does|did|can|could|would|will|don't|dont|not|no|never"
    r"|i|i'd|i'm|we|she|he|they|it|it's|wants?|customer|(?:the|one|my|her|his) (?:\w+ ){0,3}(?:is|are|was|were|arrived|came))\b"
)
_JOINT = re.compile(
    rf"(?:,? (?:and|then|also|plus|so|&)(?: also| then)?,? |, |: | [-–—]+ )(?={_OPENER})|,? (?:but|because|however),? ",
    re.I,
)
_BETWEEN = (
    r"(?:wants?|wanting|needs?|to|an?|the|any|you|us|we|for|asking|asked|ask|looking|issue|process|be|get|like|wish|it"
    r"|have|open|create|raise|make|give|do|her|him|them|my|their|his|going|after|interested|in|me|speak|talk|with|this"
    r"|that|really|actually|yet|full|start|please|even|ever|put|through|bother|requesting|on|order|#?\w*\d\w*)"
)
_DEEDS = r"refund\w*|cancel\w*|escalat\w+|ticket|money back|return(?:ing)?|manager|human|reimburs\w+"
_DENIAL = pattern(
    rf"""(?<!if )(?<!did )(?<!have )(?<!has )(?<!can )(?<!why )(?:do ?n[o']?t|does ?n[o']?t|won'?t|should ?n[o']?t|mustn't|isn't|not|no longer
    |no|never|without|rather than|instead of|hold off|skip|forget(?: about)?)(?: {_BETWEEN}){{0,6}} (?:{_DEEDS})
    |(?:(?:a|the) )?(?:{_DEEDS}) (?:is |are )?(?:not|isn't|no longer) (?:needed|necessary|wanted|required)
    |(?:cancel|withdraw|undo|stop|drop|scrap) (?:the|that|this|my) (?:refund|cancellation)
    |^not (?:the|order|for|#?\w*\d\w*)"""
)
_HEDGE = pattern(
    r"""(?<!wondering )(?<!wonder )if(?! possible| you (?:can|could|would)| that's| so\b| it(?:'s| is) (?:still )?possible)
    |unless|otherwise|or (?:else|i|she|he)|might|maybe|perhaps|may want|thinking (?:of|about)|considering|whether
    |should (?:i|we)|not sure|threaten\w+ to (?:cancel|return)|in case|before (?:i|we|you)|later|tomorrow"""
)
_ONLY_ASKS = pattern(
    r"""(?:what|how|when|can|do|does|is|am|will)\b.*\b(?:if|why|when|that)\b.*\?$|why|\w+n'?t (?:you|we|they)\b.*\?$
    |(?:is there|do you (?:have|give|offer)) no"""
)


@dataclass(frozen=True)
class Clause:
    text: str
    sentence: str
    denied: bool = False  # "don't refund it"

    @property
    def hedged(self) -> bool:
        """Such as "refund it if it's lost"."""
        return bool(_HEDGE.search(self.sentence))

    @property
    def asks(self) -> bool:
        return is_question(self.text)


def clauses_of(text: str) -> list[Clause]:
    sentences = (" ".join(written.split()) for written in _SENTENCE_END.split(text))
    clauses = [
        Clause(piece.strip(" ,"), sentence, denied)
        for sentence in sentences
        for part in _JOINT.split(sentence)
        for piece, denied in _around_denial(part)
        if re.search(r"\w", piece)
    ]
    # In a very long message, the request comes first or last.
    half = MOST_CLAUSES // 2
    return clauses if len(clauses) <= MOST_CLAUSES else clauses[:half] + clauses[-half:]


def _around_denial(part: str) -> list[tuple[str, bool]]:
    denial = _DENIAL.search(part)
    if not denial or _ONLY_ASKS.match(part):
        return [(part, False)]
    before = part[: denial.start()]
    if len(before.split()) <= 2 and not re.search(r"\d", before):  # a bare subject is no clause
        return [(part, True)]
    return [(before, False), (part[denial.start() :], True)]
