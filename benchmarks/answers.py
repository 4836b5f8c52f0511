"""Answer quality on the public question sets, through the real agent, beside the stock pipeline."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import fmean

import numpy as np

from backoffice.actors import OWNER
from benchmarks.figures import Figure, run
from benchmarks.question_sets import Question, QuestionSet, desk_holding, public_sets
from benchmarks.stock_search import StockEncoder, chunks
from supportdesk.chat import ask
from supportdesk.desk import Desk

TARGETS = {  # right, wrong, top 3
    "help-pages": (0.67, 0.21, 0.86),
    "rules": (0.72, 0.23, 0.89),
    "faq": (0.92, 0.06, 0.99),
}
OFF_TOPIC_DECLINED = 0.98


@dataclass(frozen=True)
class Outcome:
    question: Question
    cited: str | None  # the first source's document; None if it declined
    retrieved: list[str]


def measure(data: Path | None) -> list[Figure]:
    if not data:
        return []
    figures, declined = [], []
    for each in public_sets(data):
        with desk_holding(each.files) as desk, ThreadPoolExecutor(2) as staff:
            outcomes = list(staff.map(partial(_through_agent, desk), each.questions))
        declined += [not outcome.cited for outcome in outcomes if outcome.question.off_topic]
        rows = zip(
            ("right", "wrong", "top 3"),
            _shares(outcomes),
            _shares(_stock(each)),
            TARGETS[each.name],
            strict=True,
        )
        figures += [_figure(f"{each.name}: {name}", *row, at_most=name == "wrong") for name, *row in rows]
    return [*figures, _figure("Off-topic questions declined", fmean(declined), 0, OFF_TOPIC_DECLINED)]


def _through_agent(desk: Desk, question: Question) -> Outcome:
    turn = ask(desk, OWNER, question.text)
    retrieved = desk.library.search(turn.question).candidates if turn.question else []
    cited = turn.sources[0].document if turn.sources else None
    return Outcome(question, cited, [source.document for source in retrieved])


def _stock(each: QuestionSet) -> list[Outcome]:
    encoder = StockEncoder(padded=False)
    names, texts = zip(*chunks(each.files), strict=True)
    cosines = encoder.encode([question.text for question in each.questions]) @ encoder.encode(list(texts)).T
    nearest = [[names[at] for at in row[:3]] for row in np.argsort(-cosines)]
    return [Outcome(question, top[0], top) for question, top in zip(each.questions, nearest, strict=True)]


def _shares(outcomes: list[Outcome]) -> tuple[float, float, float]:
    right = [each.cited in (each.question.documents or [None]) for each in outcomes]
    wrong = [each.cited not in (None, *each.question.documents) for each in outcomes]
    covered = [each for each in outcomes if each.question.covered]
    top = [bool({*each.retrieved[:3]} & {*each.question.documents}) for each in covered]
    return fmean(right), fmean(wrong), fmean(top)


def _figure(what: str, ours: float, stock: float, target: float, *, at_most: bool = False) -> Figure:
    met = ours <= target if at_most else ours >= target
    return Figure(what, f"{ours:.3f}", f"{'≤' if at_most else '≥'} {target}", met, f"stock {stock:.2f}")


if __name__ == "__main__":
    run(measure)
