"""The dashboard and conversation search over a million turns, beside reading the log into pandas."""

import tempfile
import time
import tracemalloc
from collections.abc import Callable
from datetime import timedelta
from functools import partial
from pathlib import Path

import pandas as pd

from backoffice.actors import OWNER
from backoffice.conversations.answers import Answer
from backoffice.reports.drilling import Pick
from backoffice.reports.scope import Scope
from backoffice.settings import Settings
from benchmarks.figures import Figure, median_seconds, run
from benchmarks.history import STAFF, fill_history
from supportdesk.desk import Desk

USUAL, LARGE = 100_000, 1_000_000
SEARCHES = ("kettle", "warranty teapot", "#104242", "zeppelin", "")


def measure(data: Path | None) -> list[Figure]:
    with (
        tempfile.TemporaryDirectory() as folder,
        Desk(Settings(home=Path(folder, "usual"), database_url=None)) as usual,
        Desk(Settings(home=Path(folder, "large"), database_url=None)) as large,
    ):
        fill_history(usual.db, USUAL)
        fill_history(large.db, LARGE, orders=100_000)
        return compare(usual, large)


def compare(usual: Desk, large: Desk) -> list[Figure]:
    ours = median_seconds(partial(_default_view, large))
    began = time.perf_counter()
    turns, log_bytes = _with_pandas(large)
    theirs = time.perf_counter() - began
    assert turns == large.reports.summary(_month(large)).turns
    peaks = [_peak_megabytes(partial(_default_view, desk)) for desk in (usual, large)]
    return [
        Figure(
            "Dashboard's queries at a million turns, against reading the log into pandas",
            f"{theirs / ours:.0f}x",
            "10x",
            theirs / ours >= 10,
            f"{ours * 1000:.0f} ms against {theirs:.1f} s",
        ),
        Figure(
            "Their peak Python memory at ten times the turns",
            f"{peaks[1] / peaks[0]:.1f}x",
            "flat",
            peaks[1] / peaks[0] <= 1.5,
            f"{peaks[1]:.1f} MB against {peaks[0]:.1f} MB; the pandas frame holds {log_bytes / 1e6:.0f} MB",
        ),
        _growth("Dashboard's queries", _default_view, usual, large),
        _growth("The same for one staff member", partial(_default_view, staff=STAFF[0]), usual, large),
        _growth("The same for one engine", partial(_default_view, engine="builtin"), usual, large),
        _growth("The report of all time", lambda desk: desk.reports.report(Scope()), usual, large),
        _growth("The conversations behind a figure", _drill, usual, large),
        _growth(f"{len(SEARCHES)} conversation searches", _search, usual, large),
        _growth("Storing a turn", _store_turn, usual, large),
    ]


def _growth(what: str, work: Callable[[Desk], object], usual: Desk, large: Desk) -> Figure:
    # In turns, and the best of many, so that a busy moment counts for neither size.
    rounds = [[median_seconds(partial(work, desk), 1) for desk in (usual, large)] for _ in range(40)]
    small, big = map(min, zip(*rounds, strict=True))
    detail = f"{big * 1000:.1f} ms against {small * 1000:.1f} ms"
    return Figure(
        f"{what}, at ten times the turns", f"{big / small:.2f}x", "1.5x at most", big <= 1.5 * small, detail
    )


def _month(desk: Desk, **filters: str) -> Scope:
    today = desk.reports.today()
    return Scope(today - timedelta(days=29), today, **filters)


def _default_view(desk: Desk, **filters: str) -> None:
    """What the overview asks of the history."""
    reports, scope = desk.reports, _month(desk, **filters)
    for query in (reports.choices, reports.summary, reports.days, reports.contents):
        query(scope)
    reports.summary(scope.before or scope)


def _with_pandas(desk: Desk) -> tuple[int, int]:
    """Reads the log without its longest column, the answers' JSON, and counts only the month's turns."""
    columns = "conversation, staff, at, status, seconds, rating, specialist, engine, labels, message, reply"
    log = pd.read_sql(f"SELECT {columns} FROM turns", desk.db.engine, parse_dates=["at"])
    return int((log["at"] >= pd.Timestamp(_month(desk).first)).sum()), int(log.memory_usage().sum())


def _peak_megabytes(work: Callable[[], object]) -> float:
    work()
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6


def _drill(desk: Desk) -> None:
    for pick in (Pick("outcome", "escalated"), Pick("rating", "down"), Pick("tool_failure", "refund")):
        desk.conversations.among(desk.reports.behind(_month(desk), pick))


def _search(desk: Desk) -> None:
    for text in SEARCHES:
        desk.conversations.search(text)


def _store_turn(desk: Desk) -> None:
    turn = desk.conversations.begin(OWNER, "Where is order 100001?")
    answer = Answer(reply="It was delivered.", action="order_status", orders=["100001"])
    desk.conversations.finish(turn.id, answer, {}, seconds=0.03, first_token_seconds=0.03)


if __name__ == "__main__":
    run(measure)
