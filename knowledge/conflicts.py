"""Statements in two documents that say the same thing with different figures.

A noisy warning is worse than none, so any sign that two statements are about different things clears them.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from backoffice.conversations.answers import Source
from backoffice.documents.records import Passage
from backoffice.documents.store import Documents
from knowledge.encoders import Embedder
from knowledge.figures import Figure, figures, without_figures
from knowledge.finding import source_of
from knowledge.index import Index
from knowledge.questions import standard, subjects, topic
from knowledge.wording import heading, statements

MOST_CLAIMS = 300  # of one document, so that a price list doesn't hold up its upload
RIVAL_PASSAGES = 8
SAME_MEANING = 0.6
SAME_WORDS = 0.7  # the share of the terser claim's subjects that the other has too


@dataclass(frozen=True)
class Disagreement:
    ours: Source
    theirs: Source
    our_figure: str
    their_figure: str


@dataclass(frozen=True)
class Claim:
    passage: Passage
    text: str
    figures: list[Figure]
    gist: str  # without its figures, and led by its nearest heading
    subjects: frozenset[str]
    setting: frozenset[str]  # those, with the subjects of all its headings


def disagreements(name: str, documents: Documents, index: Index, encoder: Embedder) -> list[Disagreement]:
    found = []
    claims = (claim for passage in documents.passages_of(name) for claim in _claims(passage))
    for ours in islice(claims, MOST_CLAIMS):
        terms = topic(f"{ours.gist} {standard(ours.gist)}")
        passages = documents.passages(index.keywords.search(terms, RIVAL_PASSAGES, but=name))
        rivals = [claim for passage in passages for claim in _claims(passage) if _comparable(ours, claim)]
        for theirs in _counterparts(ours, rivals, encoder):
            if differing := _differing(ours, theirs):
                sources = source_of(ours.passage, ours.text), source_of(theirs.passage, theirs.text)
                found.append(Disagreement(*sources, *differing))
    return found


def _claims(passage: Passage) -> Iterator[Claim]:
    headings, lead = heading(passage.title, passage), ""
    for part in statements(passage.text):
        if part.kind == "sentence":
            lead = part.text if part.text.endswith(":") else ""
        if stated := figures(part.text):
            said = without_figures(part.text if part.kind == "sentence" else f"{lead} {part.text}")
            gist = f"{headings.rpartition(' › ')[2]}: {said}"
            named = subjects(gist)
            yield Claim(passage, part.text, stated, gist, named, named | subjects(headings))


def _comparable(ours: Claim, theirs: Claim) -> bool:
    terser, fuller = sorted((ours, theirs), key=lambda claim: len(claim.subjects))
    here, there = (
        {stem for stem in claim.setting if stem.startswith("@")} - {"@US"} for claim in (ours, theirs)
    )
    return (
        bool({figure.kind for figure in ours.figures} & {figure.kind for figure in theirs.figures})
        and (bool(here & there) or here == there)
        and len(terser.subjects & fuller.setting) >= max(1, SAME_WORDS * len(terser.subjects))
    )


def _counterparts(ours: Claim, rivals: list[Claim], encoder: Embedder) -> list[Claim]:
    """The nearest claim of each document, unless that document also states our figures."""
    if not rivals:
        return []
    vector, *others = encoder.encode([standard(claim.gist) for claim in (ours, *rivals)])
    cosines = [float(vector @ other) for other in others]
    ranked = sorted(zip(cosines, rivals, strict=True), key=lambda pair: pair[0])
    nearest = {claim.passage.document: claim for cosine, claim in ranked if cosine >= SAME_MEANING}
    agreeing = {claim.passage.document for claim in rivals if not _differing(ours, claim)}
    return [claim for document, claim in nearest.items() if document not in agreeing]


def _differing(ours: Claim, theirs: Claim) -> tuple[str, str] | None:
    """A figure on each side, of one kind, that the other side lacks."""
    only_ours = [mine for mine in ours.figures if not any(map(mine.matches, theirs.figures))]
    only_theirs = [other for other in theirs.figures if not any(map(other.matches, ours.figures))]
    pairs = [(mine, other) for mine in only_ours for other in only_theirs if mine.kind == other.kind]
    if not pairs:
        return None
    mine, other = min(pairs, key=lambda pair: abs(pair[0].value - pair[1].value))
    return mine.text, other.text
