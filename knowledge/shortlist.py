"""The few passages worth reading closely, found by meaning and by keywords together."""

from collections.abc import Collection
from dataclasses import dataclass

from backoffice.documents.records import Passage
from backoffice.documents.store import Documents
from knowledge.codes import codes, is_about_another
from knowledge.index import Index
from knowledge.questions import topic
from knowledge.wording import headed

FROM_EACH_INDEX = 30
KEYWORD_WEIGHT = 0.35  # of BM25, where 1 is each of the question's words once in an average passage
FEWEST, MOST = 3, 8
CONTENDS_WITHIN = 0.25  # of the leader's score; the reranker's time goes only to those


@dataclass(frozen=True)
class Hit:
    passage: Passage
    cosine: float | None  # None where the passage has no vector yet, or Chroma is out of reach


def shortlist(question: str, index: Index, documents: Documents, within: Collection[str] | None) -> list[Hit]:
    terms = topic(question)
    full_marks = sum(map(index.keywords.rarity, terms))
    found = index.keywords.search(terms, FROM_EACH_INDEX, within)
    matches = {id_: score / full_marks for id_, score in found.items()}
    among = None if within is None else index.keywords.ids_in(within)
    cosines = index.similar(question, FROM_EACH_INDEX, also=matches, among=among)
    assumed = max(cosines.values(), default=0)
    scores = {
        id_: cosines.get(id_, assumed) + KEYWORD_WEIGHT * matches.get(id_, 0) for id_ in cosines | matches
    }
    ranked = sorted(scores, key=lambda id_: (-scores[id_], id_))
    read = documents.passages(ranked if codes(question) else ranked[:MOST])
    passages = [each for each in read if not is_about_another(question, headed(each.title, each))][:MOST]
    return [
        Hit(each, cosines.get(each.id))
        for place, each in enumerate(passages)
        if place < FEWEST or scores[each.id] >= scores[passages[0].id] - CONTENDS_WITHIN
    ]
