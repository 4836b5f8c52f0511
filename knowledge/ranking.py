"""Which passage answers best, and how likely it is to answer at all.

`python -m benchmarks.calibration` fits the weights of the second step and checks them on held-out questions.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from backoffice.documents.records import Passage
from knowledge.judges import Judge
from knowledge.keywords import Keywords, stems
from knowledge.questions import FILLER, FRAMING, topic
from knowledge.shortlist import Hit
from knowledge.wording import headed, heading


class Signs(NamedTuple):
    """What speaks for a passage, beside the others on the shortlist."""

    relevance: float  # the reranker's score
    cosine: float
    keywords: float
    phrases: float  # the share of the question's word pairs that it holds
    opens: float  # 1 for a document's first passage, which suits a general question


class Evidence(NamedTuple):
    """What speaks for answering with the best passage."""

    shortfall: float  # how far below zero the reranker scores it, or its best statement
    closeness: float  # the cosine with it or with its heading, which in an FAQ is a question
    lead: float  # the log odds of its section against the rest of the shortlist
    unknown: float  # the share of the question that no document has a word for
    crowd: float  # the log of the number of passages, since chance matches grow with it


RANK_WEIGHTS = Signs(relevance=0.4, cosine=6.0, keywords=1.0, phrases=2.0, opens=0.8)
ANSWER_WEIGHTS = Evidence(shortfall=-0.25, closeness=4.0, lead=0.75, unknown=-3.0, crowd=-0.45)
ANSWER_BIAS = 0.0
ENOUGH = 0.4
NO_ANSWER = 0.0  # the score of an imagined rival, so that the only passage there is has no endless lead
CROWDED = 300


@dataclass(frozen=True)
class Ranked:
    passage: Passage
    signs: Signs
    score: float


def rank(question: str, hits: list[Hit], judge: Judge) -> list[Ranked]:
    texts = [headed(hit.passage.title, hit.passage) for hit in hits]
    asked = _pairs(question)
    ranked = []
    for hit, text, relevance in zip(hits, texts, judge.relevance(texts), strict=True):
        phrases = len(asked & _pairs(text)) / (len(asked) + 1)
        signs = Signs(
            relevance, judge.cosine(text, hit.cosine), hit.keywords, phrases, hit.passage.position == 0
        )
        ranked.append(Ranked(hit.passage, signs, float(np.dot(RANK_WEIGHTS, signs))))
    return sorted(ranked, key=lambda each: -each.score)


def weigh(
    question: str, ranked: list[Ranked], best_statement: float, judge: Judge, keywords: Keywords
) -> Evidence:
    best = ranked[0]
    own = sum(math.exp(each.score) for each in ranked if agree(each.passage, best.passage))
    rivals = sum(math.exp(each.score) for each in ranked if not agree(each.passage, best.passage))
    return Evidence(
        shortfall=max(0, -max(best.signs.relevance, best_statement)),
        closeness=max(best.signs.cosine, judge.cosine(heading(best.passage.title, best.passage))),
        lead=float(np.clip(math.log(own / (rivals + math.exp(NO_ANSWER))), -1, 4)),
        unknown=0 if judge.is_foreign else _unknown_share(question, keywords),
        crowd=math.log(min(max(len(keywords.digests), 15), CROWDED)),
    )


def confidence(evidence: Evidence) -> float:
    return 1 / (1 + math.exp(-np.dot(ANSWER_WEIGHTS, evidence) - ANSWER_BIAS))


def agree(one: Passage, other: Passage) -> bool:
    """Parts of one section don't compete, and nor do copies of one text."""
    if (one.document, one.section) == (other.document, other.section):
        return True
    ours, theirs = topic(one.text), topic(other.text)
    return len(ours & theirs) > 0.8 * len(ours | theirs)


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(stem for stem in stems(text) if stem not in FILLER))


def _unknown_share(question: str, keywords: Keywords) -> float:
    """It counts for less in a long message, which tells a story around its question."""
    rarities = {term: keywords.rarity(term) for term in topic(question) - FRAMING}
    unknown = sum(rarity for term, rarity in rarities.items() if not keywords.passages_with(term))
    return unknown / sum(rarities.values()) * min(1, 3 / len(rarities)) if rarities else 1
