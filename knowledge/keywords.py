"""The keyword index: BM25 over stemmed words, in a folder that each replica derives from SQL."""

import math
import shutil
from collections.abc import Collection, Iterable
from functools import cache
from pathlib import Path
from typing import Any

import tantivy
from tantivy import Filter, Occur, Query

from backoffice.documents.records import Passage
from knowledge.wording import headed


@cache
def _analyzer(*, stemmed: bool) -> tantivy.TextAnalyzer:
    builder = tantivy.TextAnalyzerBuilder(tantivy.Tokenizer.simple())
    builder = builder.filter(Filter.remove_long(40)).filter(Filter.lowercase()).filter(Filter.ascii_fold())
    return (builder.filter(Filter.stemmer("english")) if stemmed else builder).build()


def stems(text: str) -> list[str]:
    return _analyzer(stemmed=True).analyze(text)


def words(text: str) -> list[str]:
    return _analyzer(stemmed=False).analyze(text)


class Keywords:
    """Any thread may read. One at a time may update."""

    def __init__(self, folder: Path) -> None:
        try:
            self._open(folder)
        except (ValueError, OSError):
            shutil.rmtree(folder)
            self._open(folder)

    def _open(self, folder: Path) -> None:
        fields = tantivy.SchemaBuilder()
        fields.add_integer_field("id", fast=True)
        fields.add_text_field("key", tokenizer_name="raw", index_option="basic")
        fields.add_text_field("document", tokenizer_name="raw", index_option="basic")
        fields.add_text_field("stems", tokenizer_name="stems")
        fields.add_text_field("words", tokenizer_name="words", index_option="basic")
        self._schema = fields.build()
        folder.mkdir(parents=True, exist_ok=True)
        self._index = tantivy.Index(self._schema, str(folder))
        self._index.register_tokenizer("stems", _analyzer(stemmed=True))
        self._index.register_tokenizer("words", _analyzer(stemmed=False))
        self._index.config_reader("manual")
        self.digests = {
            int(id_): digest for id_, _, digest in (key.partition(" ") for key in self._terms("key"))
        }

    def update(self, added: Iterable[Passage], removed: Collection[int]) -> None:
        """In one step, which a kill leaves whole or undone."""
        digests = dict(self.digests)
        with self._index.writer(30_000_000, 1) as writer:
            for id_ in removed:
                writer.delete_documents_by_term("key", f"{id_} {digests.pop(id_)}")
            for passage in added:
                digests[passage.id] = passage.digest
                text, key = headed(passage.title, passage), f"{passage.id} {passage.digest}"
                writer.add_document(
                    tantivy.Document(
                        id=passage.id, key=key, document=passage.document, stems=text, words=text
                    )
                )
        self._index.reload()
        self.digests = digests

    def search(
        self, terms: Iterable[str], limit: int, documents: Collection[str] | None = None, *, but: str = ""
    ) -> dict[int, float]:
        """The best passages' ids with their scores, among `documents` if given, in any `but` that one."""
        wanted = [Query.term_query(self._schema, "stems", term, "freq") for term in set(terms)]
        query = Query.boolean_query([(Occur.Should, each) for each in wanted])
        if documents is not None:
            query = query.and_must_match(Query.const_score_query(self._in(documents), 0))
        if but:
            query = query.and_must_not_match(self._in([but]))
        return self._best(query, limit)

    def ids_in(self, documents: Collection[str]) -> list[int]:
        return list(self._best(self._in(documents), len(self.digests) + 1))

    def documents(self) -> list[str]:
        return self._terms("document")

    def knows(self, phrase: str) -> bool:
        """Whether some passage holds the word or phrase, in any inflection."""
        terms: list[Any] = stems(phrase)
        if len(terms) < 2:
            return any(map(self.passages_with, terms))
        return bool(self._best(Query.phrase_query(self._schema, "stems", terms), 1))

    def words_starting(self, letter: str) -> list[str]:
        """The most common first."""
        return [word for word, _ in self._index.searcher().terms_with_prefix("words", letter, limit=5000)]

    def passages_with(self, stem: str) -> int:
        """Counted by a search, since the index's own frequencies still include deleted passages."""
        found: Any = self._index.searcher().search(Query.term_query(self._schema, "stems", stem, "basic"), 1)
        return int(found.count)

    def rarity(self, stem: str) -> float:
        """BM25's weight of a stem."""
        searcher = self._index.searcher()
        holding = min(searcher.doc_freq("stems", stem), searcher.num_docs)
        return math.log(1 + (searcher.num_docs - holding + 0.5) / (holding + 0.5))

    def _best(self, query: Query, limit: int) -> dict[int, float]:
        searcher = self._index.searcher()
        hits = searcher.search(query, limit, count=False).hits
        ids: list[Any] = searcher.fast_field_values("id", [address for _, address in hits])
        return {id_: score for id_, (score, _) in zip(ids, hits, strict=True)}

    def _in(self, documents: Collection[str]) -> Query:
        return Query.term_set_query(self._schema, "document", list(documents))

    def _terms(self, field: str) -> list[str]:
        # Without a filter, the terms of deleted passages would count.
        return [term for term, _ in self._index.searcher().terms_with_prefix(field, "", Query.all_query())]
