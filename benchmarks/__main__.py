"""`python -m benchmarks [DATA_FOLDER]` runs every benchmark and prints one table.

Those that need the public question sets and documents are left out unless the folder is given.
"""

from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from benchmarks.figures import Figure, run

NAMES = (
    "answers",
    "facts",
    "conflicts",
    "routing",
    "conversations",
    "reply_checks",
    "payments",
    "ingest",
    "first_token",
    "search_speed",
    "orders",
    "analytics",
    "pages",
    "interfaces",
    "load",
)


def measure(data: Path | None) -> Iterator[Figure]:
    for name in NAMES:
        yield from import_module(f"benchmarks.{name}").measure(data)


if __name__ == "__main__":
    run(measure)
