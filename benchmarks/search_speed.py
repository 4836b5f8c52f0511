"""A policy answer's time against the time inside the encoders, in the sample shop and among 100,000 passages.

The added passages are a made-up catalogue. To spare an hour of embedding, the rows of one kind of product
share that kind's real vector, with noise.
"""

import random
import time
from itertools import product
from pathlib import Path
from statistics import median
from unittest.mock import patch

import numpy as np

from backoffice.actors import OWNER
from backoffice.documents.parsed import Edition, Parsed, Piece
from benchmarks.figures import Figure, run
from benchmarks.question_sets import QuestionSet, desk_holding, shop_sets
from knowledge.encoders import Network, minilm, reranker, unit
from supportdesk.chat import ask
from supportdesk.desk import Desk

TARGET = 1.5
PASSAGES = 100_000
MATERIALS = ("oak", "linen", "copper", "glass", "wool", "marble", "bamboo", "steel", "cotton", "enamel")
THINGS = ("lamp", "rug", "vase", "tray", "stool", "mirror", "basket", "clock", "jug", "shelf")


def measure(_data: Path | None) -> list[Figure]:
    sample = next(shop_sets())
    with desk_holding(sample.files) as desk:
        desk.assistant.warm_up()
        small = _answers(desk, sample, "the sample shop")
        _add_catalogue(desk, PASSAGES)
        return [small, _answers(desk, sample, f"{PASSAGES:,} passages")]


def _answers(desk: Desk, sample: QuestionSet, size: str) -> Figure:
    run_all, inside = Network.run_all, []

    def timed(network: Network, texts: list) -> np.ndarray:
        start = time.perf_counter()
        result = run_all(network, texts)
        inside[-1] += time.perf_counter() - start
        return result

    seconds, right = [], 0
    with patch.object(Network, "run_all", timed):
        for question in sample.questions:
            for network in (minilm(desk.settings), reranker(desk.settings)):
                network.remembered.cache_clear()
            inside.append(0.0)
            start = time.perf_counter()
            turn = ask(desk, OWNER, question.text)
            seconds.append(time.perf_counter() - start)
            right += question.is_answered_by("", turn.reply) if turn.sources else not question.covered
    ratio = sum(seconds) / sum(inside)
    detail = (
        f"median {median(seconds) * 1000:.0f} ms, {median(inside) * 1000:.0f} ms of it in the encoders; "
        f"{right} of {len(seconds)} right"
    )
    return Figure(
        f"Policy answer against its encoders, {size}",
        f"{ratio:.2f}x",
        f"≤ {TARGET}x",
        ratio <= TARGET,
        detail,
    )


def _add_catalogue(desk: Desk, passages: int) -> None:
    dice, noise = random.Random(0), np.random.default_rng(0)
    kinds = [f"{material} {thing}" for material, thing in product(MATERIALS, THINGS)]
    for number, kind in enumerate(kinds):
        rows = [
            Piece(
                f"Product: {kind} {number}-{row}; Price: ${dice.randint(5, 400)}; "
                f"Shipping weight: {dice.randint(1, 30)} lb; In stock: {dice.randint(0, 90)}"
            )
            for row in range(passages // len(kinds))
        ]
        vector = minilm(desk.settings).encode([f"Catalogue\n{rows[0].text}"])
        vectors = unit(vector + noise.normal(0, 0.015, (len(rows), vector.shape[1])))
        desk.library.index.vectors.add([row.digest("Catalogue") for row in rows], vectors)
        desk.documents.save(OWNER, [Edition(f"{kind}.csv", ".csv", b"", Parsed("Catalogue", "", rows))])
    desk.library.catch_up()


if __name__ == "__main__":
    run(measure)
