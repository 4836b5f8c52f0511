"""What the app does by itself. Each chore is safe to run on several replicas at once."""

import logging
import threading
from collections.abc import Callable

from agent.request import Request
from backoffice.actors import OWNER
from backoffice.errors import Refusal
from supportdesk import review
from supportdesk.desk import Desk
from supportdesk.documents import queue
from supportdesk.upkeep import privacy

log = logging.getLogger(__name__)


def _warm_up(desk: Desk) -> None:
    desk.assistant.warm_up()
    desk.library.warm_up()
    for order in desk.orders.find("", limit=1):  # loads what words amounts and dates
        desk.assistant.answer(
            Request(f"Where is order {order.number}?", OWNER, builtin_only=True), lambda _: None
        )


# Seconds between runs, where None means once. Each has a thread, so a dead endpoint holds up no other.
CHORES: dict[str, tuple[float | None, Callable[[Desk], object]]] = {
    "warm up": (None, _warm_up),
    "uploads": (0.5, queue.work_through),
    "index": (5, lambda desk: desk.library.catch_up()),
    "interrupted turns": (3, lambda desk: desk.conversations.recover()),
    "payments": (5, lambda desk: desk.refunds.settle_due()),
    "notices": (2, lambda desk: desk.notices.deliver_due()),
    "gaps": (5, review.group_gaps),
    "retention": (60, privacy.expire),
    "roll-ups": (5, lambda desk: desk.reports.catch_up()),
}


def start(desk: Desk, stopping: threading.Event) -> list[threading.Thread]:
    threads = [
        threading.Thread(target=_repeat, args=(desk, name, stopping), name=name, daemon=True)
        for name in CHORES
    ]
    for thread in threads:
        thread.start()
    return threads


def _repeat(desk: Desk, name: str, stopping: threading.Event) -> None:
    pause, chore = CHORES[name]
    while True:
        try:
            chore(desk)
        except Refusal as refusal:
            log.warning("%s: %s", name, refusal)
        except Exception:
            log.exception("The chore “%s” failed", name)
        if pause is None or stopping.wait(pause):
            return
