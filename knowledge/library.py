"""Search over the shop's documents and approved answers."""

from __future__ import annotations

import threading
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING

from backoffice.conversations.answers import Source
from backoffice.corrections.store import Corrections
from backoffice.database import Database
from backoffice.documents.parsed import Parsed
from backoffice.documents.store import Documents
from backoffice.settings import Settings
from knowledge.finding import Finding
from knowledge.wording import headed

if TYPE_CHECKING:
    from knowledge.index import Index, Progress


class Library:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._settings = settings
        self._documents = Documents(db)
        self._corrections = Corrections(db)
        self._opened: Index | None = None
        self._opening = threading.Lock()

    @property
    def index(self) -> Index:
        from knowledge.index import Index

        with self._opening:
            self._opened = self._opened or Index(self._documents, self._settings)
            return self._opened

    def catch_up(self, progress: Progress | None = None) -> None:
        self.index.catch_up(progress)

    def prepare(self, documents: Iterable[Parsed], progress: Progress | None = None) -> None:
        texts = {p.digest(d.title): headed(d.title, p) for d in documents for p in d.passages}
        self.index.prepare(texts, progress)

    def search(self, question: str, *, documents: Collection[str] | None = None) -> Finding:
        from knowledge.encoders import reranker
        from knowledge.keywords import stems

        self.index.catch_up_for_search()
        matches = self.index.keywords.search(stems(question), 3)
        passages = self._documents.passages(self.index.similar(question, 4, matches, None))
        scores = reranker(self._settings).score(question, [headed(p.title, p) for p in passages])
        ranked = sorted(zip(scores, passages, strict=True), key=lambda pair: -pair[0])
        found = [Source(**p.model_dump(), passage=p.id, quote=p.text) for _, p in ranked]
        covered = bool(ranked and ranked[0][0] > -3)
        return Finding(covered, found[:1] if covered else [], found, float(covered))

    def conflicts(self, document: str) -> list[object]:
        return []

    def revision(self) -> str:
        return f"{self._documents.revision()} {self._corrections.revision()}"

    def warm_up(self) -> None:
        self.search("warm up")

    def close(self) -> None:
        if self._opened:
            self._opened.close()
