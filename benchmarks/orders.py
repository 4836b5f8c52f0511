"""Importing 100,000 orders in Shopify's layout, and searching at 10,000 and at 100,000."""

import csv
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from backoffice.actors import OWNER
from backoffice.orders.importing.layout import Layout
from backoffice.orders.importing.table import order_tables
from backoffice.settings import Settings
from benchmarks.figures import Figure, median_seconds, run
from supportdesk import ROOT
from supportdesk.desk import Desk
from supportdesk.orders import import_orders, preview_import

USUAL, LARGE = 10_000, 100_000
SHOPIFY_COLUMNS = 79
FIRST = ["Ana", "Björn", "Chloé", "David", "Emma", "Farid", "Grace", "Hiro", "Inès", "John", "Kofi", "Lena"]
SYLLABLES = [
    "car",
    "ter",
    "mül",
    "ler",
    "son",
    "ova",
    "ber",
    "lin",
    "gar",
    "cia",
    "wood",
    "ski",
    "mar",
    "tin",
]
QUERIES = {
    "number": "#5000",
    "email": "customer77@example.com",
    "first name": "bjorn",
    "full name": "john carter",
    "no match": "john nobody",
    "beginning": "custom",
    "newest": "",
}


def shopify_rows(count: int) -> Iterator[dict[str, object]]:
    """Two items an order on average; as in the real export, only an order's first row has its amounts."""
    chance = random.Random(1)
    for number in range(1, count + 1):
        at = datetime(2025, 1, 1, tzinfo=UTC) + timedelta(seconds=number * 311)
        lines = [(chance.randrange(400), chance.randint(1, 3)) for _ in range(chance.randint(1, 3))]
        cents = sum((499 + 25 * product) * quantity for product, quantity in lines)
        # The same few customers have a full page of orders at either size.
        known = number % 400 == 0 and number <= USUAL
        name = (
            "John Carter"
            if known
            else f"{chance.choice(FIRST)} {''.join(chance.sample(SYLLABLES, 3)).title()}"
        )
        every = {"Name": f"#{number}", "Created at": f"{at:%F %T} -0500"}
        every["Email"] = f"customer{77 if known else 100 + chance.randrange(count)}@example.com"
        first = {
            **{"Financial Status": "paid", "Fulfillment Status": "fulfilled", "Currency": "USD"},
            **{"Paid at": every["Created at"], "Fulfilled at": f"{at + timedelta(hours=20):%F %T} -0500"},
            **{"Subtotal": f"{cents / 100:.2f}", "Shipping": "5.95", "Total": f"{(cents + 595) / 100:.2f}"},
            **{"Taxes": "0.00", "Discount Amount": "0.00", "Refunded Amount": "0.00", "Id": 10**12 + number},
            **{"Payment Method": "Shopify Payments", "Payment Reference": f"c{10**13 + number}.1"},
        }
        for side in ("Billing", "Shipping"):
            first |= {f"{side} Name": name, f"{side} Street": f"{number} Elm Street", f"{side} Country": "US"}
            first |= {f"{side} City": "Portland", f"{side} Zip": "'04101", f"{side} Phone": "+12075550100"}
        for product, quantity in lines:
            item = {"Lineitem name": f"Product {product} - Large", "Lineitem sku": f"SKU-{product}"}
            item |= {"Lineitem price": f"{(499 + 25 * product) / 100:.2f}", "Lineitem discount": "0.00"}
            yield every | first | item | {"Lineitem quantity": quantity}
            first = {}


def write_export(path: Path, count: int) -> Path:
    headings = list(next(shopify_rows(1)))
    headings += [f"Unused {place}" for place in range(SHOPIFY_COLUMNS - len(headings))]
    with path.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, headings)
        writer.writeheader()
        writer.writerows(shopify_rows(count))
    return path


def _import_by_command(file: Path, home: Path) -> tuple[float, float]:
    """Seconds and peak megabytes of the whole process."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("SUPPORTDESK_")}
    environment |= {"SUPPORTDESK_HOME": str(home), "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "supportdesk", "orders", "import", str(file)]
    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, cwd=file.parent, stdout=subprocess.DEVNULL)
    _, process.returncode, usage = os.wait4(process.pid, 0)
    if process.returncode:
        raise RuntimeError("The import failed.")
    return time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def _seconds_of_writing(file: Path, home: Path) -> float:
    with _desk(home) as desk:
        preview = preview_import(desk, OWNER, order_tables(file.name, file.read_bytes())[0], Layout())
        return median_seconds(lambda: import_orders(desk, OWNER, preview), times=1)


def _desk(home: Path) -> Desk:
    return Desk(Settings(home=home, database_url=None, demo=False))


def _search_figure(usual: Desk, large: Desk) -> Figure:
    seconds = {}
    for kind, query in QUERIES.items():
        # In turns, and the best of many, so that a busy moment counts for neither size.
        searches = [partial(desk.orders.find, query, 13, partial=True) for desk in (usual, large)]
        rounds = [[median_seconds(search, times=1) for search in searches] for _ in range(60)]
        seconds[kind] = [min(size) for size in zip(*rounds, strict=True)]
    worst = max(seconds, key=lambda kind: seconds[kind][1] / seconds[kind][0])
    before, after = seconds[worst]
    detail = (
        f"the worst of {len(QUERIES)} kinds, {worst}: {after * 1000:.1f} ms against {before * 1000:.1f} ms"
    )
    what = "Order search, 100,000 orders against 10,000"
    return Figure(what, f"{after / before:.2f}x", "at most 1.5x", after / before <= 1.5, detail)


def measure(data: Path | None) -> list[Figure]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        small_file, file = (
            write_export(folder / "usual.csv", USUAL),
            write_export(folder / "large.csv", LARGE),
        )
        size = f"Shopify's {SHOPIFY_COLUMNS} columns, {file.stat().st_size / 2**20:.0f} MB, whole process"
        _import_by_command(small_file, folder / "usual")
        seconds, megabytes = _import_by_command(file, folder / "large")
        writing = _seconds_of_writing(file, folder / "again")
        with _desk(folder / "usual") as usual, _desk(folder / "large") as large:
            search = _search_figure(usual, large)
    return [
        Figure("Import 100,000 orders", f"{seconds:.1f} s", "about 20 s", seconds <= 22, size),
        Figure("Import 100,000 orders: peak memory", f"{megabytes:.0f} MB", "under 1 GB", megabytes < 1024),
        Figure("Import 100,000 orders: other writers wait", f"{writing:.1f} s", detail="on SQLite"),
        search,
    ]


if __name__ == "__main__":
    run(measure)
