"""Turns run in worker threads and save their own results. Whoever asked only watches, and may leave."""

import logging
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor

from agent.request import Event, ToolEnded, ToolStarted, Words
from backoffice.conversations.answers import ToolUse
from backoffice.conversations.store import Conversations
from backoffice.errors import TooFast
from supportdesk.repeating import repeat

log = logging.getLogger(__name__)

THREADS = 64  # most of them wait for a language model
MOST_WAITING = 500
HEARTBEAT_SECONDS = 1


class LiveTurn:
    """What a running turn has said so far, for any number of watchers."""

    def __init__(self, turn: int, conversation: str) -> None:
        self.turn = turn
        self.conversation = conversation
        self.events: list[Event] = []
        self.ended = False
        self._changed = threading.Condition()

    @property
    def words(self) -> str:
        return "".join(event.text for event in self.events if isinstance(event, Words))

    @property
    def tools(self) -> list[ToolUse]:
        """One that still runs is not `ok` and has no outcome."""
        events = list(self.events)
        ended = [event.use for event in events if isinstance(event, ToolEnded)]
        running = [event for event in events if isinstance(event, ToolStarted)]
        for use in ended:
            if started := next((event for event in running if event.name == use.name), None):
                running.remove(started)
        return ended + [ToolUse(name=event.name, arguments=event.arguments, ok=False) for event in running]

    def tell(self, event: Event) -> None:
        with self._changed:
            self.events.append(event)
            self._changed.notify_all()

    def end(self) -> None:
        with self._changed:
            self.ended = True
            self._changed.notify_all()

    def wait(self, seconds: float | None = None) -> bool:
        with self._changed:
            return self._changed.wait_for(lambda: self.ended, seconds)

    def wait_for_news(self, seen: int, seconds: float | None = None) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self.ended or len(self.events) > seen, seconds)

    def follow(self) -> Iterator[Event]:
        """Every event from the first, until the turn is saved."""
        seen = 0
        while not (self.ended and seen == len(self.events)):
            self.wait_for_news(seen)
            fresh = self.events[seen:]
            seen += len(fresh)
            yield from fresh


class Workers:
    def __init__(self, conversations: Conversations) -> None:
        self._conversations = conversations
        self._live: dict[int, LiveTurn] = {}
        self._pool = ThreadPoolExecutor(THREADS, thread_name_prefix="turn")
        self._closed = threading.Event()
        repeat("heartbeat", self._beat, HEARTBEAT_SECONDS, self._closed)

    def ensure_room(self) -> None:
        if len(self._live) >= MOST_WAITING:
            raise TooFast("The desk is busy with too many messages. Try again in a moment.")

    def submit(self, live: LiveTurn, work: Callable[[], None]) -> None:
        self._live[live.turn] = live
        self._pool.submit(self._run, live, work)

    def live(self, turn: int) -> LiveTurn | None:
        """None once the turn is saved, and for one that runs on another replica."""
        return self._live.get(turn)

    def close(self) -> None:
        self._pool.shutdown()
        self._closed.set()

    def _run(self, live: LiveTurn, work: Callable[[], None]) -> None:
        try:
            work()
        except Exception:
            log.exception("Turn %s could not be saved", live.turn)
        finally:
            del self._live[live.turn]
            live.end()

    def _beat(self) -> None:
        """A turn whose heartbeat stops, because its process was killed, is marked interrupted."""
        if turns := list(self._live.values()):
            self._conversations.heartbeat({live.turn: live.tools for live in turns})
