"""Fits the decision to answer or decline, and prints weights to copy into knowledge/ranking.py.

It fits on every other question of the public sets and on six of our own sets, and reports on the rest.
Run it as `python -m benchmarks.calibration DATA_FOLDER` after changing a model, the splitting or the ranking.
"""

import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from benchmarks.question_sets import Question, desk_holding, policy_sets, public_sets, shop_sets
from knowledge import ranking
from knowledge.encoders import minilm
from knowledge.questions import respell

FITTED = ("sample", "one-page", "faq-sheet", "furniture-loose", "basecamp-loose", "github-loose")
SHOP_WEIGHT = 2  # They have few questions, and they are what the product is for.


@dataclass(frozen=True)
class Case:
    group: str
    weight: float  # zero if held out
    question: Question
    evidence: ranking.Evidence
    is_right: bool

    @property
    def stake(self) -> float:
        """Answering what no document covers is the worst mistake. A wrong passage is often a near miss."""
        return 1 if self.is_right else 0.5 if self.question.covered else 1.5


def collect(data: Path) -> list[Case]:
    cases = []
    for each in [*shop_sets(), *policy_sets(data), *public_sets(data)]:
        is_public = any(question.documents for question in each.questions)
        with desk_holding(each.files) as desk:
            for number, question in enumerate(each.questions):
                asked = respell(question.text, desk.library.index.keywords, minilm(desk.settings))
                reading = desk.library.read(asked)
                best = reading.ranked[0].passage
                weight = number % 2 if is_public else SHOP_WEIGHT * (each.name in FITTED)
                is_right = question.is_answered_by(best.document, best.text)
                cases.append(Case(each.name, weight, question, reading.evidence, is_right))
    return cases


def fit(cases: list[Case]) -> np.ndarray:
    """Logistic regression by Newton's method. The last weight is the bias."""
    features = np.array([[*case.evidence, 1] for case in cases])
    targets, counts = np.array([[case.is_right, case.weight * case.stake] for case in cases]).T
    weights = np.zeros(features.shape[1])
    ridge = 0.05 * np.eye(len(weights))
    for _ in range(20):
        chances = 1 / (1 + np.exp(-features @ weights))
        curvature = (features.T * counts * chances * (1 - chances)) @ features + ridge
        weights += np.linalg.solve(curvature, features.T @ (counts * (targets - chances)) - ridge @ weights)
    return weights


def report(cases: list[Case], weights: np.ndarray, enough: float = ranking.ENOUGH) -> None:
    groups: dict[str, list[tuple[bool, bool]]] = {}
    for case in cases:
        answers = np.dot([*case.evidence, 1], weights) >= np.log(enough / (1 - enough))
        outcome = (case.is_right if answers else not case.question.covered, answers and not case.is_right)
        groups.setdefault(f"{case.group}, {'fitted' if case.weight else 'held out'}", []).append(outcome)
    for name, outcomes in sorted(groups.items()):
        right, wrong = np.mean(outcomes, axis=0)
        print(f"{name:24} {len(outcomes):4} questions  right {right:.2f}  wrong {wrong:.2f}")


if __name__ == "__main__":
    collected = collect(Path(sys.argv[1]))
    fitted = fit(collected)
    print(dict(zip([*ranking.Evidence._fields, "bias"], fitted.round(2).tolist(), strict=True)))
    report(collected, fitted)
