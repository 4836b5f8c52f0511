"""The running app: its one desk, and what it does at start and in the background."""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from backoffice.settings import load_settings
from supportdesk import relay
from supportdesk.desk import Desk
from supportdesk.web import chores, logs


@cache
def get_desk() -> Desk:
    return Desk(load_settings())


def prepare() -> Desk:
    """Everything that can be refused happens here, before the port opens."""
    from knowledge.encoders import download_models

    logs.keep_private()
    desk = get_desk()
    download_models(desk.settings, lambda text: print(text, file=sys.stderr))
    relay.take_index_for_app(desk)
    return desk


@contextmanager
def running(host: str, port: int) -> Iterator[str]:
    """Gives the address to open."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    stopping = threading.Event()
    with get_desk() as desk, relay.listening(desk, host, port):
        threads = chores.start(desk, stopping)
        try:
            yield f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
        finally:
            stopping.set()
            for thread in threads:
                thread.join(timeout=5)
