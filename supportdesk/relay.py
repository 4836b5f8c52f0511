"""Runs a command's job in the process that owns the index: the app if it is up, else this one.

Two processes on one embedded Chroma store lose vectors, so one owns it under a file lock. The app
leaves its address and a secret in the data folder, for commands to reach it.
"""

import json
import os
import secrets
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

from filelock import Timeout
from pydantic_core import to_jsonable_python

from backoffice.errors import Conflict, NotFound, Refusal, Unavailable
from supportdesk.desk import Desk

Tell = Callable[[Any], None]
Job = Callable[..., Any]

_JOBS: dict[str, Job] = {}


def job(function: Job) -> Job:
    """Marks `function(desk, tell, **arguments)`. Arguments, what it tells and its result travel as JSON."""
    _JOBS[_name(function)] = function
    return function


def run(desk: Desk, function: Job, tell: Tell = lambda _: None, **arguments: Any) -> Any:
    """Paths among the arguments must be absolute, since the app has its own working folder."""
    told_to_wait = False
    while not _take_index(desk):
        if address := _read_address(desk):
            try:
                return _run_in_app(address, _name(function), tell, arguments)
            except ConnectionRefusedError:
                pass  # the app is starting or stopping
        elif not told_to_wait:
            print("Waiting for another command to finish with the index…", file=sys.stderr)
            told_to_wait = True
        time.sleep(0.1)
    return perform(desk, _name(function), tell, to_jsonable_python(arguments))


def perform(desk: Desk, name: str, tell: Tell, arguments: dict[str, Any]) -> Any:
    module = name.partition(":")[0]
    if module.startswith("supportdesk."):
        import_module(module)
    if name not in _JOBS:
        raise NotFound("The running app doesn't know this command. Restart it.")
    result = _JOBS[name](desk, lambda event: tell(to_jsonable_python(event)), **arguments)
    return to_jsonable_python(result)


def take_index_for_app(desk: Desk) -> None:
    while not _take_index(desk):
        if _read_address(desk):
            raise Conflict(f"Support Desk is already running on {desk.settings.home}. Stop it first.")
        time.sleep(0.1)


@contextmanager
def listening(desk: Desk, host: str, port: int) -> Iterator[None]:
    """Tells commands where the app is, in a file that only the owner can read."""
    draft = _address_file(desk).with_suffix(".new")
    with open(draft, "w", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        json.dump({"host": host, "port": port, "secret": secrets.token_urlsafe(32)}, file)
    draft.replace(_address_file(desk))
    try:
        yield
    finally:
        _address_file(desk).unlink(missing_ok=True)


def is_secret(desk: Desk, shown: str) -> bool:
    address = _read_address(desk)
    return address is not None and secrets.compare_digest(shown.encode(), address["secret"].encode())


def _name(function: Job) -> str:
    return f"{function.__module__}:{function.__name__}"


def _address_file(desk: Desk) -> Path:
    return desk.settings.home / "app.json"


def _take_index(desk: Desk) -> bool:
    if not desk.index_lock.is_locked:
        try:
            desk.own_index(timeout=0)
        except Timeout:
            return False
        _address_file(desk).unlink(missing_ok=True)  # left by an app that was killed
    return True


def _read_address(desk: Desk) -> dict[str, Any] | None:
    try:
        return dict(json.loads(_address_file(desk).read_text()))
    except FileNotFoundError:
        return None


def _run_in_app(address: dict[str, Any], name: str, tell: Tell, arguments: dict[str, Any]) -> Any:
    from http.client import HTTPConnection, HTTPException  # a tenth of httpx's import time

    connection = HTTPConnection(address["host"], address["port"])
    body = json.dumps({"job": name, "arguments": to_jsonable_python(arguments)})
    headers = {"Authorization": f"Bearer {address['secret']}", "Content-Type": "application/json"}
    connection.request("POST", "/api/relay", body, headers)
    try:
        response = connection.getresponse()
        if response.status != 200:
            raise Unavailable(f"The running app refused the command: {response.status} {response.reason}.")
        for line in response:
            match json.loads(line):
                case {"event": event}:
                    tell(event)
                case {"result": result}:
                    return result
                case {"refusal": message}:
                    raise Refusal(message)
    except (HTTPException, ConnectionResetError):
        pass
    finally:
        connection.close()
    raise Unavailable("The app stopped before the command finished.")
