"""Work that repeats in the background, and outlasts its own failures."""

import logging
import threading
from collections.abc import Callable

from backoffice.errors import Refusal

log = logging.getLogger(__name__)


def repeat(
    name: str, work: Callable[[], object], pause: float | None, until: threading.Event
) -> threading.Thread:
    """Starts at once, in a thread of its own. `pause` is in seconds, and None means only once."""

    def run() -> None:
        while True:
            try:
                work()
            except Refusal as refusal:
                log.warning("%s: %s", name, refusal)
            except Exception:
                log.exception("The chore “%s” failed", name)
            if pause is None or until.wait(pause):
                return

    thread = threading.Thread(target=run, name=name, daemon=True)
    thread.start()
    return thread
