"""Approved answers: one wins for its question and its paraphrases, and not for a look-alike."""

import re
import threading
from itertools import product

import numpy as np
from rapidfuzz.distance import OSA

from backoffice.corrections.records import Correction
from backoffice.corrections.store import Corrections
from backoffice.settings import Settings
from knowledge.encoders import minilm
from knowledge.keywords import stems
from knowledge.questions import standard, subjects

NEAR = 0.5
MOST_NEAR = 5
STORY = 6  # subjects in a pasted message, of which a paraphrase needn't keep all

# "How much is shipping?" and "How long does shipping take?" ask different things of one subject.
ASPECTS = {
    "price": r"\b(how much|costs?|prices?|fees?)\b",
    "time": r"\b(how (long|soon|fast)|when|days|window|deadline|period|time)\b",
    "place": r"\bwhere\b",
}
ASPECT_WORDS = "cost price fee soon fast days window deadline period"


def beyond(question: str, correction: Correction) -> frozenset[str] | None:
    """What a paraphrase names beyond the correction. None for a question about something else.

    Words decide, not vectors: to the encoder, Norway is as near to Sweden as "buy" is to "purchase".
    """
    asked, original, answer = map(subjects, (question, correction.question, correction.answer))
    dropped, added = original - asked, asked - original - answer
    # The documents can't respell a word that only the correction has, or that it has misspelt.
    slips = {stem for pair in product(dropped, added) if _is_slip(*pair) for stem in pair}
    dropped, added = dropped - slips, added - slips
    if (ours := _aspects(question)) and (theirs := _aspects(correction.question)):
        if not ours & theirs:
            return None
        dropped, added = (each.difference(stems(ASPECT_WORDS)) for each in (dropped, added))
    if not all(map(str.isalpha, dropped | added)):  # another place, model or figure
        return None
    is_retold = (
        len(original) >= STORY and len(dropped) <= len(original) / 2 and not (added or dropped & answer)
    )
    return added if is_retold or not dropped else None


def _is_slip(one: str, other: str) -> bool:
    return (one + other).isalpha() and min(len(one), len(other)) > 4 and OSA.distance(one, other) == 1


def _aspects(question: str) -> set[str]:
    return {name for name, words in ASPECTS.items() if re.search(words, question, re.IGNORECASE)}


class Approved:
    def __init__(self, corrections: Corrections, settings: Settings) -> None:
        self._corrections = corrections
        self._settings = settings
        self._revision = ""
        self._known: list[Correction] = []
        self._vectors = np.empty(0)
        self._loading = threading.Lock()

    def near(self, question: str) -> list[Correction]:
        """Nearest first, and among equals the newest."""
        known, vectors = self._current()
        if not known:
            return []
        cosines = vectors @ minilm(self._settings).encode([standard(question)])[0]
        return [known[at] for at in np.argsort(-cosines, kind="stable")[:MOST_NEAR] if cosines[at] >= NEAR]

    def _current(self) -> tuple[list[Correction], np.ndarray]:
        revision = self._corrections.revision()
        with self._loading:
            if revision != self._revision:
                known = self._corrections.list("approved")
                self._vectors = minilm(self._settings).encode([standard(each.question) for each in known])
                self._known, self._revision = known, revision
            return self._known, self._vectors
