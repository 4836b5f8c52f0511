"""Scores of texts for one question, on the scales that the ranking was fitted to."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np

from backoffice.errors import Unavailable
from backoffice.settings import Settings
from knowledge.encoders import Embedder, minilm, reranker
from knowledge.keywords import stems, words

# A multilingual cosine of 0.45 counts as the reranker's zero.
FOREIGN_ZERO, FOREIGN_SLOPE = 0.45, 40
FOREIGN_MATCH = 0.55  # that of a usual English answer


class Judge:
    """The English models judge, whichever embedder found the texts. In another language, that one does."""

    def __init__(self, question: str, sample: str, embedder: Embedder, settings: Settings) -> None:
        self._question = question
        self._english = minilm(settings)
        self._reranker = reranker(settings)
        self._embedder = embedder
        self.is_foreign = embedder is not self._english and not all(map(self._is_english, (question, sample)))

    def relevance(self, texts: Sequence[str]) -> list[float]:
        if self.is_foreign and texts:
            with suppress(Unavailable):
                return [
                    FOREIGN_SLOPE * (cosine - FOREIGN_ZERO) for cosine in self._cosines(texts, self._embedder)
                ]
        return [float(score) for score in self._reranker.score(self._question, texts)]

    def match(self, texts: Sequence[str]) -> list[float]:
        return [FOREIGN_MATCH] * len(texts) if self.is_foreign else self._english.match(self._question, texts)

    def cosine(self, text: str, indexed: float | None = None) -> float:
        if indexed is not None and (self.is_foreign or self._embedder is self._english):
            return indexed
        return 0.0 if self.is_foreign else self._cosines([text], self._english)[0]

    def rare_stems(self) -> set[str]:
        return set(stems(" ".join(word for word in words(self._question) if word not in self._english)))

    def _cosines(self, texts: Sequence[str], embedder: Embedder) -> list[float]:
        asked, *others = embedder.encode([self._question, *texts])
        return [float(np.dot(asked, other)) for other in others]

    def _is_english(self, text: str) -> bool:
        telling = [word for word in words(text) if len(word) > 3 and word.isalpha()]
        is_latin = sum(map(str.isascii, text)) > len(text) / 2
        return is_latin and sum(word in self._english for word in telling) >= 0.6 * len(telling)
