"""Which passage answers best, and how likely it is to answer at all.

`python -m benchmarks.calibration` fits the weights of the second step and checks them on held-out questions.
"""

import math
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from backoffice.documents.records import Passage
from knowledge.figures import figures
from knowledge.judges import Judge
from knowledge.keywords import Keywords, stems
from knowledge.questions import FILLER, FRAMING, topic
from knowledge.shortlist import Hit
from knowledge.wording import Statement, headed, heading, statements


class Signs(NamedTuple):
    """What speaks for a passage, beside the others on the shortlist."""

    relevance: float  # the reranker's score
    cosine: float
    match: float  # that of its best statement, token by token
    phrases: float  # the share of the question's word pairs that it holds
    opens: float  # 1 for a document's first passage, which suits a general question


class Evidence(NamedTuple):
    """What speaks for answering with the best passage."""

    shortfall: float  # how far below zero the reranker scores it, or its best statement
    closeness: float  # the cosine with it or with its heading, which in an FAQ is a question
    lead: float  # the log odds of its document against the rest of the shortlist
    unknown: float  # the share of the question that no document has a word for
    strange: float  # the part of that in rare words, such as "halal", which no paraphrase would hide
    length: float  # the log of the question's length in words, since a story lowers every score
    crowd: float  # the log of the number of passages, since chance matches grow with it


class Gist(NamedTuple):
    """A passage's best statement."""

    text: str
    relevance: float


RANK_WEIGHTS = Signs(relevance=0.33, cosine=3.0, match=15.0, phrases=3.0, opens=0.6)
ANSWER_WEIGHTS = Evidence(
    shortfall=-0.13, closeness=3.92, lead=0.61, unknown=-1.41, strange=-1.22, length=1.39, crowd=-0.73
)
ANSWER_BIAS = -1.95
ENOUGH = 0.43
MOST_MATCHED = 12  # statements of a passage
NO_ANSWER = 6.0  # the score of an imagined rival, so that the only passage there is has no endless lead
CROWDED = 300
LENGTHS = 8, 25  # of a plain question and of a story, in words
ALIKE = 0.85  # the share of their words that two passages have in common


@dataclass(frozen=True)
class Ranked:
    passage: Passage
    signs: Signs
    score: float
    statements: list[Statement]  # the best match first


def rank(question: str, hits: list[Hit], judge: Judge) -> list[Ranked]:
    texts = [headed(hit.passage.title, hit.passage) for hit in hits]
    asked = _pairs(question)
    ranked = []
    for hit, text, relevance in zip(hits, texts, judge.relevance(texts), strict=True):
        matches = _matches(question, hit.passage, judge)
        signs = Signs(
            relevance=relevance,
            cosine=judge.cosine(text, hit.cosine),
            match=max(matches.values()),
            phrases=len(asked & _pairs(text)) / (len(asked) + 1),
            opens=hit.passage.position == 0,
        )
        parts = sorted(matches, key=lambda part: -matches[part])
        ranked.append(Ranked(hit.passage, signs, float(np.dot(RANK_WEIGHTS, signs)), parts))
    return sorted(ranked, key=lambda each: -each.score)


def weigh(question: str, ranked: list[Ranked], gist: Gist, judge: Judge, keywords: Keywords) -> Evidence:
    best = ranked[0]
    relevance = max(best.signs.relevance, gist.relevance)
    # A passage on several subjects scores lower than its one statement on this one.
    gain = RANK_WEIGHTS.relevance * (relevance - best.signs.relevance)
    own = sum(math.exp(each.score) for each in ranked if not compete(each.passage, best.passage))
    rivals = sum(math.exp(each.score) for each in ranked if compete(each.passage, best.passage))
    nearest = max(map(judge.cosine, [heading(best.passage.title, best.passage), gist.text]))
    shares = {} if judge.is_foreign else _shares(question, keywords)
    unknown = {term for term in shares if not keywords.passages_with(term)}
    return Evidence(
        shortfall=max(0, -relevance),
        closeness=max(best.signs.cosine, nearest),
        lead=float(np.clip(math.log(own / (rivals + math.exp(NO_ANSWER - gain))), 0, 4)),
        unknown=sum(shares[term] for term in unknown),
        strange=sum(shares[term] for term in unknown & judge.rare_stems()),
        length=math.log(np.clip(len(question.split()), *LENGTHS)),
        crowd=math.log(min(max(len(keywords.digests), 15), CROWDED)),
    )


def confidence(evidence: Evidence) -> float:
    return 1 / (1 + math.exp(-np.dot(ANSWER_WEIGHTS, evidence) - ANSWER_BIAS))


def compete(one: Passage, other: Passage) -> bool:
    """Parts of one document don't, unless they answer different questions. Nor does a copy."""
    return (one.document, one.question) != (other.document, other.question) and not _alike(
        one.text, other.text
    )


def _alike(one: str, other: str) -> bool:
    """Shops repeat a policy on several pages. With another figure, it is no repetition."""
    same_figures = {(each.kind, each.value) for each in figures(one)} == {
        (each.kind, each.value) for each in figures(other)
    }
    return same_figures and len(topic(one) & topic(other)) >= ALIKE * len(topic(one) | topic(other))


def _matches(question: str, passage: Passage, judge: Judge) -> dict[Statement, float]:
    terms = topic(question)
    parts = sorted(statements(passage.text), key=lambda part: -len(terms & topic(part.text)))[:MOST_MATCHED]
    texts = [headed(passage.title, passage, part.text) for part in parts]
    return dict(zip(parts, judge.match(texts), strict=True))


def _pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(stem for stem in stems(text) if stem not in FILLER))


def _shares(question: str, keywords: Keywords) -> dict[str, float]:
    """Each subject's share of the question. In a long message, which tells a story, all count less."""
    rarities = {term: keywords.rarity(term) for term in topic(question) - FRAMING}
    scale = min(1, 3 / len(rarities)) / sum(rarities.values()) if rarities else 0
    return {term: rarity * scale for term, rarity in rarities.items()}
