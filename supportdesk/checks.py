"""Running checks. Each is a rehearsal, so it leaves no turn, refund, ticket or notice."""

import time
from collections.abc import Callable
from typing import Any

from backoffice.actors import Actor
from backoffice.checks.records import Check, Expectation, Result, judge
from backoffice.conversations.answers import Answer
from backoffice.errors import Refusal, Unavailable
from supportdesk.chat import rehearse
from supportdesk.desk import Desk
from supportdesk.relay import Tell, job

Progress = Callable[[int, int], object]


def run_checks(desk: Desk, progress: Progress = lambda done, total: None) -> list[Check]:
    """Runs the saved checks and stores their results."""
    saved, ran = desk.checks.list(), []
    if saved:
        desk.warm_up()
    for done, check in enumerate(saved, 1):
        if updated := desk.checks.record(check.id, _run(desk, check.expected)):
            ran.append(updated)
        progress(done, len(saved))
    return ran


def save_and_run(desk: Desk, actor: Actor, expected: Expectation, check_id: int | None = None) -> None:
    """A new check, or with an id, an edited one."""
    if check_id:
        desk.checks.edit(actor, check_id, expected)
    desk.checks.record(check_id or desk.checks.save(actor, expected).id, _run(desk, expected))


@job
def check_job(desk: Desk, tell: Tell, expectations: list[dict[str, Any]] | None) -> list[Check]:
    """Runs the given checks without saving them, or else the saved ones."""
    if expectations is None:
        return run_checks(desk, lambda done, total: tell([done, total]))
    desk.warm_up()
    ran: list[Check] = []
    for expected in map(Expectation.of, expectations):
        ran.append(Check(id=len(ran) + 1, expected=expected, latest=_run(desk, expected)))
        tell([len(ran), len(expectations)])
    return ran


def _run(desk: Desk, expected: Expectation) -> Result:
    began = time.perf_counter()
    try:
        answer = rehearse(desk, expected.question)
    except Unavailable:
        raise  # says nothing about this check, and the rest would fail alike
    except Refusal as refusal:
        answer = Answer(reply=str(refusal))
    return judge(expected, answer, time.perf_counter() - began)
