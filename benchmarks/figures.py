"""What a benchmark returns, and how it is printed."""

import statistics
import sys
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    what: str
    value: str  # with its unit, such as "4.3x"
    target: str = ""
    met: bool | None = None
    detail: str = ""  # what a ratio is made of, such as "6.1 s against 26.3 s"


def median_seconds(work: Callable[[], object], times: int = 9) -> float:
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds)


def print_figures(figures: Iterable[Figure]) -> None:
    print("| What | Result | Target | Met | Detail |\n|---|---|---|---|---|")
    for figure in figures:
        met = {True: "yes", False: "**no**", None: ""}[figure.met]
        print(f"| {figure.what} | {figure.value} | {figure.target} | {met} | {figure.detail} |", flush=True)


def figures_of(benchmark: str, data: Path | None) -> list[Figure]:
    return list(import_module(f"benchmarks.{benchmark}").measure(data))


def run(measure: Callable[[Path | None], Iterable[Figure]]) -> None:
    """For `python -m benchmarks.NAME [DATA_FOLDER]`."""
    print_figures(measure(Path(sys.argv[1]) if len(sys.argv) > 1 else None))
