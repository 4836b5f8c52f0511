"""Remembering that a server kept a turn waiting, so that later turns don't wait for it too.

A mark is a file, which the next command sees as well. A server that fails at once gets none.
"""

import hashlib
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from backoffice.errors import Unavailable
from backoffice.settings import Settings

SLOW_SECONDS = 3
PROBE_AFTER_SECONDS = 15
FORGET_AFTER_SECONDS = 300


class Silent(Unavailable):
    """Completes a sentence that begins with the server's name."""


class Outages:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.home / "outages"
        self._probing = threading.Lock()

    def refuse_if_down(self, server: str, probe: Callable[[], object]) -> None:
        """`probe` asks the server something small, under `watching`, while the turn goes on without it."""
        try:
            age = time.time() - self._mark(server).stat().st_mtime
        except FileNotFoundError:
            return
        if age > FORGET_AFTER_SECONDS:
            return
        if age > PROBE_AFTER_SECONDS and self._probing.acquire(blocking=False):
            threading.Thread(target=self._probe, args=(probe,), name="probe", daemon=True).start()
        raise Unavailable("didn't answer a moment ago and is being left to recover")

    @contextmanager
    def watching(self, server: str) -> Iterator[None]:
        start = time.monotonic()
        try:
            yield
        except Unavailable as failure:
            if isinstance(failure, Silent) or time.monotonic() - start > SLOW_SECONDS:
                self._folder.mkdir(exist_ok=True)
                self._mark(server).touch()
            raise
        self._mark(server).unlink(missing_ok=True)

    def _probe(self, probe: Callable[[], object]) -> None:
        try:
            with suppress(Unavailable):
                probe()
        finally:
            self._probing.release()

    def _mark(self, server: str) -> Path:
        return self._folder / hashlib.sha256(server.encode()).hexdigest()[:16]
