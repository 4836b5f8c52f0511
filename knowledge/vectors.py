"""Passages' vectors in Chroma, each under its passage's digest, in a collection for each embedder."""

import shutil
import subprocess
import sys
from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path
from typing import Any

import chromadb
import httpx
import numpy as np
from chromadb.config import Settings as ChromaSettings
from chromadb.errors import ChromaError

from backoffice.errors import Unavailable
from backoffice.settings import Settings

BATCH = 5000  # Chroma takes 5,461 at most.
SERVER_SECONDS = 10

# Run apart, because a damaged store can take down the process that opens it.
PROBE = """
import sys, chromadb
client = chromadb.PersistentClient(sys.argv[1], chromadb.Settings(anonymized_telemetry=False))
for collection in client.list_collections():
    for offset in range(0, collection.count(), 5000):
        page = collection.get(include=["embeddings"], limit=5000, offset=offset)
        assert len(page["embeddings"]) == len(page["ids"])
        assert collection.query(page["embeddings"][:1], n_results=1, include=[])["ids"][0]
client.close()
"""


class Vectors:
    def __init__(self, settings: Settings, embedder: str) -> None:
        self._folder = None if settings.chroma_url else settings.home / "chroma"
        name = "passages-" + sha256(embedder.encode()).hexdigest()[:16]
        with _reported():
            self._client: Any = _embedded(self._folder) if self._folder else _server(str(settings.chroma_url))
            self._collection = self._client.get_or_create_collection(
                name, embedding_function=None, configuration={"hnsw": {"space": "ip"}}
            )
            if self._folder:  # On a server, a replica that hasn't restarted yet may still use the others.
                for other in self._client.list_collections():
                    if other.name != name:
                        self._client.delete_collection(other.name)

    def digests(self) -> set[str]:
        with _reported():
            offsets = range(0, self._collection.count(), 10 * BATCH)
            pages = (self._collection.get(include=[], limit=10 * BATCH, offset=at) for at in offsets)
            return {digest for page in pages for digest in page["ids"]}

    def lacking(self, digests: Collection[str]) -> set[str]:
        with _reported():
            pages = (self._collection.get(batch, include=[]) for batch in _batches(digests))
            return set(digests).difference(*(page["ids"] for page in pages))

    def get(self, digests: Collection[str]) -> dict[str, np.ndarray]:
        with _reported():
            pages = [self._collection.get(batch, include=["embeddings"]) for batch in _batches(digests)]
        return {key: row for page in pages for key, row in zip(page["ids"], page["embeddings"], strict=True)}

    def add(self, digests: Sequence[str], vectors: np.ndarray) -> None:
        with _reported():
            self._collection.upsert(list(digests), vectors)

    def remove(self, digests: Collection[str]) -> None:
        with _reported():
            for batch in _batches(digests):
                self._collection.delete(batch)

    def nearest(
        self, vector: np.ndarray, limit: int, among: Collection[str] | None = None
    ) -> dict[str, float]:
        """Digests with their cosines, nearest first."""
        ids = None if among is None else list(among)
        with _reported():
            found = self._collection.query([vector], ids=ids, n_results=limit, include=["distances"])
        return {key: 1 - far for key, far in zip(found["ids"][0], found["distances"][0], strict=True)}

    def close(self) -> None:
        self._client.close()
        if self._folder and self._folder.exists():
            _seal(self._folder).write_text(_fingerprint(self._folder))


def _embedded(folder: Path) -> Any:
    """A store that isn't as it was when last closed is tried out first, and given up if it fails."""
    seal = _seal(folder)
    if folder.exists() and not (seal.exists() and seal.read_text() == _fingerprint(folder)):
        probe = subprocess.run([sys.executable, "-P", "-c", PROBE, str(folder)], capture_output=True)
        if probe.returncode:
            shutil.rmtree(folder)
    seal.unlink(missing_ok=True)
    return chromadb.PersistentClient(folder, ChromaSettings(anonymized_telemetry=False))


def _server(url: str) -> Any:
    # Chroma's client has no timeout and no option for one, and it connects as it is built.
    httpx.get(f"{url.rstrip('/')}/api/v2/heartbeat", timeout=SERVER_SECONDS).raise_for_status()
    client: Any = chromadb.HttpClient(url.rstrip("/"), settings=ChromaSettings(anonymized_telemetry=False))
    client._server._session.timeout = SERVER_SECONDS
    return client


def _seal(folder: Path) -> Path:
    return folder.with_suffix(".closed")


def _fingerprint(folder: Path) -> str:
    files = [(path.name, path.stat()) for path in sorted(folder.rglob("*")) if path.is_file()]
    return "\n".join(f"{name} {status.st_size} {status.st_mtime_ns}" for name, status in files)


def _batches(digests: Collection[str]) -> Iterator[list[str]]:
    listed = list(digests)
    return (listed[start : start + BATCH] for start in range(0, len(listed), BATCH))


@contextmanager
def _reported() -> Iterator[None]:
    try:
        yield
    except (ChromaError, httpx.HTTPError) as error:
        raise Unavailable(
            f"Chroma failed ({type(error).__name__}): check its server, or restart to repair its folder."
        ) from error
