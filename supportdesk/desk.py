"""The wiring: one desk for the pages, the commands, the API and the tests.

Each part is imported and built when first used, so a command loads only what it needs.
"""

from __future__ import annotations

import threading
from collections.abc import Callable
from contextlib import ExitStack
from functools import cached_property
from typing import TYPE_CHECKING, Self

from filelock import FileLock

from backoffice.database import Database
from backoffice.preferences import Preferences
from backoffice.schema import migrate
from backoffice.settings import Settings

if TYPE_CHECKING:
    from limits.strategies import RateLimiter

    from agent.assistant import Assistant
    from backoffice.accounts.store import Accounts
    from backoffice.checks.store import Checks
    from backoffice.conversations.store import Conversations
    from backoffice.corrections.store import Corrections
    from backoffice.documents.store import Documents
    from backoffice.gaps.store import Gaps
    from backoffice.notices.store import Notices
    from backoffice.orders.store import Orders
    from backoffice.refunds.store import Refunds
    from backoffice.reports.store import Reports
    from backoffice.tickets.store import Tickets
    from knowledge.library import Library
    from supportdesk.workers import Workers


class Desk:
    def __init__(self, settings: Settings) -> None:
        settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.settings = settings
        self.db = Database(settings.database)
        migrate(self.db)
        self.preferences = Preferences(self.db)
        self.index_lock = FileLock(settings.home / "index.lock", thread_local=False)
        self._library: Library | None = None
        self._assistant: Assistant | None = None
        self._workers: Workers | None = None
        self._building = threading.RLock()
        self._staffing = threading.Lock()  # apart, so that a message is saved while the agent still loads
        self._open = ExitStack()
        self._open.callback(self.db.close)

    @cached_property
    def accounts(self) -> Accounts:
        from backoffice.accounts.store import Accounts

        return Accounts(self.db)

    @cached_property
    def conversations(self) -> Conversations:
        from backoffice.conversations.store import Conversations

        return Conversations(self.db)

    @cached_property
    def documents(self) -> Documents:
        from backoffice.documents.store import Documents

        return Documents(self.db)

    @cached_property
    def notices(self) -> Notices:
        from backoffice.notices.store import Notices

        return Notices(self.db, self.settings)

    @cached_property
    def orders(self) -> Orders:
        from backoffice.orders.store import Orders

        return Orders(self.db)

    @cached_property
    def refunds(self) -> Refunds:
        from backoffice.refunds.store import Refunds

        return Refunds(self.db, self.settings)

    @cached_property
    def tickets(self) -> Tickets:
        from backoffice.tickets.store import Tickets

        return Tickets(self.db, self.settings)

    @cached_property
    def checks(self) -> Checks:
        from backoffice.checks.store import Checks

        return Checks(self.db)

    @cached_property
    def corrections(self) -> Corrections:
        from backoffice.corrections.store import Corrections

        return Corrections(self.db)

    @cached_property
    def gaps(self) -> Gaps:
        from backoffice.gaps.store import Gaps

        return Gaps(self.db)

    @cached_property
    def reports(self) -> Reports:
        from backoffice.reports.store import Reports

        return Reports(self.db)

    @property
    def library(self) -> Library:
        from knowledge.library import Library

        with self._building:
            if self._library is None:
                self.own_index()
                self._library = Library(self.db, self.settings)
                self.on_close(self._library.close)
        return self._library

    @property
    def assistant(self) -> Assistant:
        from agent.assistant import Assistant

        with self._building:
            if self._assistant is None:
                self._assistant = Assistant(self.db, self.settings, self.library)
        return self._assistant

    @property
    def workers(self) -> Workers:
        from supportdesk.workers import Workers

        with self._staffing:
            if self._workers is None:
                self._workers = Workers(self.conversations)
        return self._workers

    @cached_property
    def limiter(self) -> RateLimiter:
        from limits.storage import MemoryStorage
        from limits.strategies import SlidingWindowCounterRateLimiter

        return SlidingWindowCounterRateLimiter(MemoryStorage())

    def own_index(self, timeout: float = -1) -> None:
        """Waits until this process alone may open the index, which it then keeps until the desk closes."""
        self._open.enter_context(self.index_lock.acquire(timeout=timeout))

    def on_close(self, callback: Callable[[], object]) -> None:
        self._open.callback(callback)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._workers:
            self._workers.close()  # running turns finish while the index is still open
        self._open.close()
