"""`supportdesk check`."""

from __future__ import annotations

import statistics
from pathlib import Path
from typing import TYPE_CHECKING

import click

from supportdesk.cli.base import json_option, main, open_desk, print_json, progress, say

if TYPE_CHECKING:
    from backoffice.checks.records import Check


@main.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
@json_option
def check(file: Path | None, as_json: bool) -> None:
    """Run the saved checks, or those in FILE. Exits with 1 if any fails.

    FILE is JSON Lines, CSV or XLSX, with a question and any of fact, source and tool.
    """
    from backoffice.checks.files import read_checks
    from backoffice.checks.records import Check
    from backoffice.errors import Refusal
    from supportdesk import relay
    from supportdesk.checks import check_job

    expectations, desk = read_checks(file) if file else None, open_desk()
    if not (file or desk.checks.list(limit=1)):
        raise Refusal("No checks are saved. Save a reply as a check in the chat, or give a file.")
    checks = [Check(**ran) for ran in relay.run(desk, check_job, _tell, expectations=expectations)]
    results = [ran.latest for ran in checks if ran.latest]
    passed, seconds = sum(result.passed for result in results), [result.seconds for result in results] or [0]
    rate, median = passed / max(len(results), 1), round(statistics.median(seconds), 3)
    if as_json:
        totals = {"total": len(results), "passed": passed, "pass_rate": rate}
        print_json(totals | {"median_seconds": median, "max_seconds": max(seconds), "checks": checks})
    else:
        for ran in checks:
            _print(ran)
        timings = f"Median {median:.2f} s, slowest {max(seconds):.2f} s."
        say(f"\n{passed} of {len(results)} passed ({rate:.0%}). {timings}")
    raise SystemExit(int(passed < len(results)))


def _tell(step: list[int]) -> None:
    done, total = step
    if done % 25 == 0:
        progress(f"{done} of {total} checks run")


def _print(ran: Check) -> None:
    if not (result := ran.latest):
        return
    question = " ".join(ran.expected.question.split())
    say(f"{'pass' if result.passed else 'FAIL'}  {result.seconds:5.2f} s  {question}")
    details = list(result.failures)
    if ran.before:
        details.append(f"Before: {ran.before.reply}")
    if details:
        details.append(f"Now: {result.reply}")
    for detail in details:
        say(" " * 15 + " ".join(detail.split()))
