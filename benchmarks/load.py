"""Fifty API clients send a mixed message every ten seconds, while documents are uploaded without a pause."""

import random
import re
import statistics
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import httpx

from benchmarks import desks
from benchmarks.figures import Figure, run
from benchmarks.interfaces import client_of
from tests.browser.app import App

CLIENTS, PAUSE, SECONDS = 50, 10, 300
MESSAGES = (
    "How long is the {material} {product} guaranteed?",
    "How do I clean the {material} {product} model 1-{number}?",
    "Can a customer return a {product} after {number} days?",
    "Where is order {order}?",
    "Has order {order} been delivered?",
    "One item in order {order} arrived broken, please refund it",
    "The customer on order {order} wants to speak to a manager",
    "Thanks!",
)


def _converse(api: httpx.Client, seed: int, began: float) -> list[tuple[float, int | None]]:
    """For each message, the seconds from when it was due, and its turn if it was answered."""
    chance, results, conversation = random.Random(seed), [], None
    first = began + chance.random() * PAUSE
    for due in (first + PAUSE * step for step in range(SECONDS // PAUSE)):
        time.sleep(max(0, due - time.monotonic()))
        message = chance.choice(MESSAGES).format(
            material=chance.choice(desks.MATERIALS),
            product=chance.choice(desks.PRODUCTS),
            number=chance.randrange(190),
            order=desks.FIRST_ORDER + chance.randrange(desks.ORDERS),
        )
        turn = api.post("/chat", json={"message": message, "conversation": conversation}).json()
        conversation = turn.get("conversation")
        results.append((time.monotonic() - due, turn["id"] if turn.get("status") == "done" else None))
    return results


def _keep_uploading(app: App, until: float) -> int:
    for batch in count(1):
        folder = app.home / f"batch-{batch}"
        folder.mkdir()
        for name, sheet in desks.product_sheets(300, seed=1000 + batch):
            (folder / name).write_bytes(sheet)
        app.run("ingest", folder, check=True)
        if time.monotonic() > until:
            break
    return batch * 300


def measure(data: Path | None) -> list[Figure]:
    with App(desks.home(1), "serve") as app, ThreadPoolExecutor(CLIENTS + 1) as pool:
        clients = [client_of(app, "agent") for _ in range(CLIENTS)]
        clients[0].post("/chat", json={"message": "Is anything awake?"})
        began = time.monotonic()
        uploaded = pool.submit(_keep_uploading, app, began + SECONDS)
        talks = [pool.submit(_converse, api, seed, began) for seed, api in enumerate(clients)]
        results = [result for talk in talks for result in talk.result()]
        detail = f"{len(results):,} messages, while {uploaded.result():,} documents were added"
        lost = sum(turn is None or app.desk.conversations.turn(turn).status != "done" for _, turn in results)
        status = Path(f"/proc/{app.process.pid}/status").read_text()
    megabytes = int(re.findall(r"VmHWM:\s+(\d+)", status)[0]) / 1024
    slow = statistics.quantiles([seconds for seconds, _ in results], n=20)[-1]
    return [
        Figure(f"{CLIENTS} clients: errors and lost turns", str(lost), "none", lost == 0, detail),
        Figure(f"{CLIENTS} clients: 95th percentile", f"{slow:.2f} s", "under 1 s", slow < 1),
        Figure(
            f"{CLIENTS} clients: the app's peak memory",
            f"{megabytes:.0f} MB",
            "under 1.5 GB",
            megabytes < 1536,
        ),
    ]


if __name__ == "__main__":
    run(measure)
