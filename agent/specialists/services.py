"""Calling a server that the owner named. A failure completes the sentence “The server …”."""

import os
import time
from typing import Any

import httpx
from dotenv import dotenv_values

from agent.outages import Silent
from backoffice.errors import Unavailable

LARGEST_RESPONSE = 1_000_000  # bytes


def secret(variable: str) -> str:
    if value := (os.environ.get(variable) or dotenv_values(".env").get(variable) or "").strip():
        return value
    raise Unavailable(f"needs {variable}, which is not set")


def fetch(method: str, url: str, timeout: float, **options: Any) -> str:
    """Follows no redirect, so the host stays the owner's choice."""
    deadline, body = time.monotonic() + timeout, bytearray()
    try:
        with httpx.stream(method, url, timeout=timeout, follow_redirects=False, **options) as response:
            if not response.is_success:
                raise Unavailable(f"answered with HTTP {response.status_code}")
            for piece in response.iter_bytes():
                body += piece
                if len(body) > LARGEST_RESPONSE:
                    raise Unavailable("sent too long an answer")
                if time.monotonic() > deadline:
                    raise Silent("didn't answer in time")
            return body.decode(response.encoding or "utf-8", errors="replace").replace("\0", "")
    except httpx.TimeoutException:
        raise Silent("didn't answer in time") from None
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError):
        raise Unavailable("could not be reached") from None
