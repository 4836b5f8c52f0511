"""The command line and the API, on a usual desk and on one with ten times the data, and starting up."""

import shutil
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path

import httpx
from playwright.sync_api import sync_playwright

from backoffice.actors import OWNER
from benchmarks import desks
from benchmarks.figures import Figure, median_seconds, run
from tests.browser.app import CHROMIUM_FLAGS, App

_numbers = count(desks.FIRST_ORDER + 1000)


def client_of(app: App, role: str = "lead") -> httpx.Client:
    token = app.desk.accounts.tokens.create(OWNER, f"benchmark {time.time_ns()}", role)
    headers = {"Authorization": f"Bearer {token}"}
    return httpx.Client(base_url=f"{app.url}/api", headers=headers, timeout=600, trust_env=False)


def _requests(api: httpx.Client) -> dict[str, Callable[[], httpx.Response]]:
    def refund() -> httpx.Response:
        proposal = api.post("/refunds", json={"order": str(next(_numbers))}).json()
        return api.post(f"/refunds/{proposal['id']}/confirm")

    def upload() -> httpx.Response:
        [(name, sheet)] = desks.product_sheets(1, seed=next(_numbers))
        return api.put(f"/documents/{name}", content=sheet)

    return {
        "order question": lambda: api.post("/chat", json={"message": f"Where is order {next(_numbers)}?"}),
        "policy question": lambda: api.post(
            "/chat", json={"message": f"How wide is oak tray model 1-{next(_numbers) % 190}?"}
        ),
        "order search": lambda: api.get("/orders", params={"q": "customer7@example.com"}),
        "order upsert": lambda: api.post("/orders", json=[{"number": str(next(_numbers)), "carrier": "UPS"}]),
        "conversation search": lambda: api.get("/conversations", params={"q": "kettle"}),
        "propose and confirm a refund": refund,
        "tickets": lambda: api.get("/tickets", params={"limit": 20}),
        "upload one document": upload,
        "report of all time": lambda: api.get("/report"),
    }


def _timings(scale: int) -> dict[str, float]:
    commands = {
        "orders show": ["orders", "show", "100007"],
        "refunds list": ["refunds", "list"],
        "documents list": ["documents", "list"],
        "report": ["report"],
        "ask, beside the app": ["ask", "How long is the warranty on a kettle?"],
    }
    with App(desks.home(scale), "serve") as app, client_of(app) as api:
        api.post("/chat", json={"message": "Is anything awake?"})
        seconds = {
            f"API: {what}": median_seconds(lambda request=request: request().raise_for_status())
            for what, request in _requests(api).items()
        }
        for what, arguments in commands.items():
            seconds[f"Command: {what}"] = median_seconds(lambda a=arguments: app.run(*a, check=True), times=3)
    seconds["Command: ask, alone"] = median_seconds(
        lambda: app.run("ask", f"Do we ship {next(_numbers)} mugs to Japan?", check=True), times=3
    )
    return seconds


def _start() -> list[Figure]:
    app = App(desks.home(1), "serve")
    helping = median_seconds(lambda: app.run("--help", check=True))
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        began = time.perf_counter()
        with app:
            app.open(browser).get_by_test_id("stChatInputTextArea").wait_for()
            usable = time.perf_counter() - began
    return [
        Figure("`--help`", f"{helping:.2f} s", "0.3 s", helping <= 0.3),
        Figure("From a warm start to a usable page", f"{usable:.1f} s", "about 5 s", usable <= 5.5),
    ]


def measure(data: Path | None) -> list[Figure]:
    usual, large = _timings(1), _timings(10)
    return [
        Figure(
            f"{what}, at ten times the data",
            f"{large[what] / usual[what]:.2f}x",
            detail=f"{large[what] * 1000:.0f} ms against {usual[what] * 1000:.0f} ms",
        )
        for what in usual
    ] + _start()


if __name__ == "__main__":
    run(measure)
