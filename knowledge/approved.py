"""Approved answers: one wins for its question and its paraphrases, and not for a look-alike."""

import threading
from collections.abc import Iterator

import numpy as np

from backoffice.corrections.records import Correction
from backoffice.corrections.store import Corrections
from backoffice.settings import Settings
from knowledge.encoders import minilm
from knowledge.questions import standard, subjects

NEAR = 0.5
ALIKE = 0.62  # for two single words: "buy" and "purchase" are, "kettle" and "toaster" aren't
LONG = 6  # subjects in a question, from which a few may go unmatched
NEAREST_TRIED = 5


class Approved:
    def __init__(self, corrections: Corrections, settings: Settings) -> None:
        self._corrections = corrections
        self._settings = settings
        self._revision = ""
        self._vectors: dict[str, np.ndarray] = {}
        self._known: list[Correction] = []
        self._matrix = np.empty(0)
        self._loading = threading.Lock()

    def answering(self, question: str) -> Iterator[tuple[Correction, set[str]]]:
        """Nearest first, each with the stems of what the question names beyond it."""
        corrections, vectors = self._current()
        if not corrections:
            return
        cosines = vectors @ minilm(self._settings).encode([standard(question)])[0]
        for at in np.argsort(-cosines, kind="stable")[:NEAREST_TRIED]:
            if cosines[at] >= NEAR and (extra := self._beyond(question, corrections[at])) is not None:
                yield corrections[at], extra

    def _beyond(self, question: str, correction: Correction) -> set[str] | None:
        """None if the question is about something else."""
        asked, original, answer = map(subjects, (question, correction.question, correction.answer))
        dropped, added = self._unmatched(original, asked), self._unmatched(asked, original | answer)
        if any(not stem.isalpha() for stem in dropped | added):  # another country or another figure
            return None
        is_story = len(original) >= LONG and len(dropped) <= len(original) / 2
        if dropped and not (is_story and not dropped & answer.keys() and not added):
            return None
        return added

    def _unmatched(self, wanted: dict[str, str], offered: dict[str, str]) -> set[str]:
        missing = wanted.keys() - offered.keys()
        words = [stem for stem in missing if stem.isalpha()]
        spare = [word for stem, word in offered.items() if stem not in wanted and stem.isalpha()]
        if words and spare:
            encode = minilm(self._settings).encode
            cosines = encode([wanted[stem] for stem in words]) @ encode(spare).T
            missing -= {stem for stem, row in zip(words, cosines, strict=True) if row.max() >= ALIKE}
        return missing

    def _current(self) -> tuple[list[Correction], np.ndarray]:
        revision = self._corrections.revision()
        with self._loading:
            if revision != self._revision:
                known = self._corrections.list("approved")
                new = list({each.question for each in known} - self._vectors.keys())
                vectors = minilm(self._settings).encode([standard(question) for question in new])
                self._vectors.update(zip(new, vectors, strict=True))
                self._matrix = np.array([self._vectors[each.question] for each in known])
                self._known, self._revision = known, revision
            return self._known, self._matrix
