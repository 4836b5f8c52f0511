"""Text to vectors, and a question with a passage to a score."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import Protocol

import numpy as np
from tokenizers import Tokenizer, Truncation

from backoffice.settings import Settings
from knowledge import models

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
MAX_TOKENS = 256
_loading = threading.Lock()


class Embedder(Protocol):
    name: str

    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector a text."""


class Network:
    """One text a call, unpadded, a call a core: padding wastes work, and so do threads within a call."""

    def __init__(self, folder: Path) -> None:
        runtime = models.runtime()
        options = runtime.SessionOptions()
        options.intra_op_num_threads = 1
        self.name = folder.name
        self._session = runtime.InferenceSession(folder / models.GRAPH, options, ["CPUExecutionProvider"])
        self._tokenizer = Tokenizer.from_file(folder / models.TOKENIZER).compile()
        self._threads = ThreadPoolExecutor(CORES, thread_name_prefix="encoder")
        # The router and the search encode the same message, and staff repeat questions.
        self._remembered = lru_cache(maxsize=4096)(self.run)

    def run(self, text: str | tuple[str, str]) -> np.ndarray:
        tokens = self._tokenizer.encode(text, padding=None, truncation=Truncation(MAX_TOKENS))
        inputs = {"word": tokens.ids, "position": range(len(tokens)), "token_type": tokens.type_ids}
        [output] = self._session.run(None, {name: np.array([row], np.int64) for name, row in inputs.items()})
        return np.ravel(output)

    def run_all(self, texts: Sequence[str | tuple[str, str]]) -> np.ndarray:
        each = self._threads.map if len(texts) > 1 else map
        return np.array(list(each(self._remembered, texts)))


class Encoder(Network):
    def encode(self, texts: Sequence[str]) -> np.ndarray:
        """A unit vector a text."""
        return unit(self.run_all(texts)) if texts else np.empty((0, 384), np.float32)


class Reranker(Network):
    def score(self, question: str, texts: Sequence[str]) -> np.ndarray:
        """From about -11, unrelated, to about 11, a direct answer."""
        return self.run_all([(question, text) for text in texts]).ravel()


def unit(vectors: np.ndarray) -> np.ndarray:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True), np.float32)


def minilm(settings: Settings) -> Encoder:
    """Shared by the whole process, and safe on any thread."""
    with _loading:
        return _encoder(settings.models, models.MINILM)


def reranker(settings: Settings) -> Reranker:
    with _loading:
        return _reranker(settings.models)


def download_models(settings: Settings, tell: Callable[[str], object] = lambda _: None) -> None:
    """Does nothing, and opens no connection, once the models are there. Downloads draw their own bars."""
    for name in needed_models(settings):
        if not models.is_ready(settings.models, name):
            tell(f"Fetching the model {name}. This happens once.")
            models.fetch(settings.models, name)


def needed_models(settings: Settings) -> list[str]:
    extra = [models.MULTILINGUAL] if settings.embedder == "multilingual" else []
    return [models.MINILM, models.RERANKER, *extra]


@cache
def _encoder(folder: Path, name: str) -> Encoder:
    return Encoder(models.fetch(folder, name))


@cache
def _reranker(folder: Path) -> Reranker:
    return Reranker(models.fetch(folder, models.RERANKER))
