"""A small classifier: kernel ridge regression over MiniLM vectors and word features."""

import hashlib
import json
import threading
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import cycle, pairwise
from pathlib import Path
from tempfile import NamedTemporaryFile

import numpy as np

from agent.understanding.plan import Route
from backoffice.settings import DATA, Settings
from backoffice.text import words
from knowledge.encoders import Encoder, minilm

FEATURES = 8192
SHARPNESS = 2.0  # how fast an example's pull fades with distance
RIDGE = 0.1
Examples = tuple[tuple[str, str], ...]  # intent and message
_ABOUT_ORDERS = ("escalate", "refund", "cancel_order", "damage")
_training = threading.Lock()


@dataclass(frozen=True)
class Guess:
    intent: str
    margin: float  # over the next intent; about 1 for a message that is like the examples


@dataclass(frozen=True)
class Router:
    encoder: Encoder
    intents: np.ndarray
    vectors: np.ndarray  # of the examples
    pull: np.ndarray  # each example's on each intent
    word_pull: np.ndarray

    def guess(self, texts: Sequence[str]) -> list[Guess]:
        if not texts:
            return []
        scores = _likeness(self.encoder.encode(texts), self.vectors) @ self.pull
        scores += _word_features(texts) @ self.word_pull
        return [Guess(str(self.intents[row.argmax()]), float(np.ptp(np.sort(row)[-2:]))) for row in scores]

    def nearness(self, text: str, examples: Sequence[str]) -> float:
        if not examples:
            return 0.0
        return float((self.encoder.encode(examples) @ self.encoder.encode([text])[0]).max())


def router_for(settings: Settings, routes: Sequence[Route]) -> Router:
    """Trained once for a set of examples, then read from disk."""
    # Small talk is one action but several intents, so a specialist's examples can't say which.
    taught = [route for route in routes if route.enabled and route.action != "small_talk"]
    theirs = [(route.action, text) for route in taught for text in route.examples]
    with _training:
        return _load(minilm(settings), settings.models / "routers", tuple(theirs))


@cache
def own_examples() -> Examples:
    files = sorted((DATA / "routing").glob("*.txt"))
    examples = [(file.stem, line) for file in files for line in file.read_text("utf-8").splitlines() if line]
    # An order's number must not by itself make a message a look-up.
    bare = [(intent, text) for intent, text in examples if intent in _ABOUT_ORDERS and "123" not in text]
    endings = cycle([" about order 123", ", order 123", " for order 123"])
    return (*examples, *((intent, text.rstrip("?") + next(endings)) for intent, text in bare[::2]))


@lru_cache(maxsize=4)
def _load(encoder: Encoder, folder: Path, theirs: Examples) -> Router:
    examples = own_examples() + theirs
    recipe = json.dumps([encoder.name, FEATURES, SHARPNESS, RIDGE, examples])
    file = folder / f"{hashlib.sha256(recipe.encode()).hexdigest()[:16]}.npz"
    if file.exists():
        with np.load(file) as arrays:
            return Router(encoder, **arrays)
    router = train(encoder, examples)
    arrays = {name: value for name, value in vars(router).items() if name != "encoder"}
    try:
        folder.mkdir(exist_ok=True)
        with NamedTemporaryFile(dir=folder, delete=False) as draft:
            np.savez(draft, **arrays)
        Path(draft.name).replace(file)
    except OSError:
        pass  # the models' folder may be read-only, which only costs the next start a few seconds
    return router


def train(encoder: Encoder, examples: Examples) -> Router:
    texts = [text for _, text in examples]
    intents, labels = np.unique([intent for intent, _ in examples], return_inverse=True)
    vectors, features = encoder.encode(texts), _word_features(texts)
    kernel = _likeness(vectors, vectors) + features @ features.T + RIDGE * np.eye(len(texts))
    pull = np.linalg.solve(kernel, np.eye(len(intents))[labels]).astype(np.float32)
    return Router(encoder, intents, vectors, pull, features.T @ pull)


def _likeness(vectors: np.ndarray, examples: np.ndarray) -> np.ndarray:
    return np.asarray(np.exp(SHARPNESS * (vectors @ examples.T - 1)))


def _word_features(texts: Sequence[str]) -> np.ndarray:
    """Words and their pairs tell a question from an order; runs of letters survive typos."""
    rows = np.zeros((len(texts), FEATURES), np.float32)
    for row, text in zip(rows, texts, strict=True):
        said = words(text)
        letters = [f"<{word}>"[at : at + 4] for word in said for at in range(len(word) - 1)]
        pairs = [" ".join(pair) for pair in pairwise(["^", *said, "$"])]
        for weight, features in ((0.5, letters), (1.0, said + pairs)):
            row[[zlib.crc32(feature.encode()) % FEATURES for feature in features]] = weight
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))
