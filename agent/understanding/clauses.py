"""A message cut into clauses, each marked where it is denied or only considered."""

import re
import textwrap
from dataclasses import dataclass

from agent.understanding.english import WH, is_question, pattern

MOST_CLAUSES = 40
LONGEST_SENTENCE = 600  # characters
_SENTENCE_END = re.compile(
    r"""(?<=[.?!;]) (?<!\b[A-Z]\.) (?<!\b[Nn]o\.(?=\ ?\#?\d)) (?<!\b(?:Mr|Ms|Dr|St)\.) (?<!Mrs\.) \s+
    | \n\n+ | \n(?![a-z])  # an email's lines are wrapped in mid-sentence""",
    re.X,
)
_OPENER = pattern(
    rf"""please|just|only|refund|cancel|escalate|check|tell|look|find|track|open|raise|create|give|send|let
    |show|whats|{WH}|is|are|has|do|does|did|can|could|would|will|don'?t|not|no|never
    |i|we|she|he|they|it|wants?|customer
    |(?:the|one|my|her|his) (?:\w+ ){{0,3}}(?:is|are|was|were|arrived|came)"""
)
_JOINT = re.compile(
    r"(?i),? (?:but|because|however),? "
    rf"|(?:,? (?:and|then|also|plus|so|&)(?: also| then)?,? |[,:] | [-–—]+ )(?={_OPENER.pattern})"
)
_NO = r"""(?<!if )(?<!did )(?<!have )(?<!has )(?<!can )(?<!why )(?:(?:do|does|should|would|must|is) ?n[o']?t
    |won'?t|not|no longer|no circumstances|no|never|neither
    |without|avoid|rather than|instead of|hold off|skip|forget)"""
_BETWEEN = r"""(?:want\w*|needs?|ask\w*|request\w*|looking|interested|like|wish|going|bother|issue|process
    |start|open|create|raise|make|give|get|have|do|be|put|speak|talk|to|for|in|on|with|after|about|through
    |an?|the|any|you|us|we|me|her|him|them|it|this|that|my|his|their|really|actually|yet|even|ever|please
    |full|order|#?\w*\d\w*)"""
_DEEDS = r"(?:refund\w*|cancel\w*|escalat\w+|ticket|money back|return(?:ing)?|manager|human|reimburs\w+)"
CALLED_OFF = pattern(
    r"""(?:cancel|withdraw|undo|stop|drop|scrap|scratch|remove|void)
    (?: the| that| this| my) (?:refund|cancellation)"""
)
_DENIAL = pattern(
    rf"""{_NO}(?:(?: \w+){{1,4}} n?or)?(?: {_BETWEEN}){{0,6}} {_DEEDS}
    |{_DEEDS} (?:is |are )?(?:not|isn't|no longer) (?:needed|necessary|wanted|required)
    |{CALLED_OFF.pattern}
    |^not (?:the|order|for|#?\w*\d\w*)"""
)
_NEAR_DENIAL = pattern(rf"(?:no|not|never|nobody|(?!can)\w+n't)(?: \w+){{0,3}} {_DEEDS}")
_HEDGE = pattern(
    r"""(?<!wondering )(?<!wonder )if(?! possible| you (?:can|could|would)| that's| it(?:'s| is) possible)
    |unless|otherwise|or (?:else|i|she|he)|might|maybe|perhaps|may want|thinking (?:of|about)|considering
    |whether|should (?:i|we)|not sure|threaten\w+ to (?:cancel|return)|in case|before (?:i|we|you)|later"""
)
_ONLY_ASKS = pattern(
    r"""(?:what|how|when|can|do|does|is|am|will)\b(?=.*\?$).*\b(?:if|why|when|that)
    |why|\w+n'?t (?:you|we|they)\b.*\?$|(?:is there|do you (?:have|give|offer)) no"""
)


@dataclass(frozen=True)
class Clause:
    text: str
    sentence: str
    denied: bool = False  # "don't refund it"

    @property
    def hedged(self) -> bool:
        """Such as "refund it if it's lost"."""
        return bool(_HEDGE.search(self.sentence) or _NEAR_DENIAL.search(self.text))

    @property
    def asks(self) -> bool:
        return is_question(self.text)


def clauses_of(text: str) -> list[Clause]:
    written = (" ".join(sentence.split()) for sentence in _SENTENCE_END.split(text))
    sentences = (piece for sentence in written for piece in textwrap.wrap(sentence, LONGEST_SENTENCE))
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
