"""Files from outside are opened in a child process, so that a bad one can't hang or crash the app.

It also keeps a long upload from holding the interpreter's lock while staff chat.
"""

import faulthandler
import os
import pickle
import subprocess
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, Self, TypeVar

from backoffice.errors import Refusal

SECONDS = 120
MEMORY_MB = 3000

Result = TypeVar("Result")

_GAVE_UP = "Reading the file took too much time or memory. It may be damaged: save it again, or split it."


class ReadingRoom:
    """One child serves many files. It starts when first needed, and again after a file has killed it."""

    def __init__(self, seconds: float = SECONDS) -> None:
        self._seconds = seconds
        self._child: subprocess.Popen[bytes] | None = None

    def run(self, function: Callable[..., Result], *arguments: object) -> Result:
        child = self._child = self._child or _start()
        assert child.stdin and child.stdout
        try:
            pickle.dump((self._seconds, function, arguments), child.stdin)
            child.stdin.flush()
            outcome: Result | Refusal = pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.close()
            raise Refusal(_GAVE_UP) from None
        if isinstance(outcome, Refusal):
            raise outcome
        return outcome

    def close(self) -> None:
        if self._child:
            self._child.kill()
            with suppress(OSError):
                self._child.communicate()
            self._child = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def allow(seconds: float = SECONDS) -> None:
    """Restarts the child's clock. The watchdog is C code, so it ends even a parser stuck outside Python."""
    faulthandler.dump_traceback_later(seconds, exit=True)


def _start() -> subprocess.Popen[bytes]:
    # Installed from a wheel, this package is found only through the launcher's addition to the path.
    path = os.pathsep.join(filter(None, [str(Path(__file__).parent.parent), os.environ.get("PYTHONPATH")]))
    command = [sys.executable, "-P", "-m", __name__]
    pipes: dict[str, Any] = {
        "stdin": subprocess.PIPE,
        "stdout": subprocess.PIPE,
        "stderr": subprocess.DEVNULL,
    }
    return subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **pipes)


def _serve() -> None:
    if sys.platform == "linux":
        import resource

        with suppress(ValueError):  # the limit is lower already
            resource.setrlimit(resource.RLIMIT_DATA, (MEMORY_MB * 2**20, MEMORY_MB * 2**20))
    # What a library prints must not mix with the results.
    results = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    requests = os.fdopen(0, "rb")
    while requests.peek(1):
        seconds, function, arguments = pickle.load(requests)
        allow(seconds)
        outcome = _attempt(function, arguments)
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(outcome, results)
        results.flush()


def _attempt(function: Callable[..., object], arguments: tuple[object, ...]) -> object:
    try:
        return function(*arguments)
    except Refusal as refusal:
        return refusal
    except MemoryError:
        return Refusal(_GAVE_UP)
    except RecursionError:
        return Refusal("The file is nested too deeply to read. Save its text in another format.")
    except Exception as error:  # parsers fail on damaged files in more ways than they document
        return Refusal(f"The file can't be read ({type(error).__name__}). Open it and save it again.")


if __name__ == "__main__":
    _serve()
