"""A default run, with its models downloaded, keeps to this machine and keeps messages out of its log."""

import os

import httpx

from backoffice.actors import OWNER
from knowledge.encoders import download_models
from supportdesk import ROOT
from tests.browser.app import App, ask, settle

# Loaded by the app and by every process that it starts. It notes each address, and lets only loopback by.
WATCHER = """
import os, sys

def note(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr"):
        host = arguments[0]
    else:
        return
    with open(os.environ["CONNECTIONS"], "a") as file:
        print(host, file=file)
    if host != "127.0.0.1":
        raise OSError("blocked by the test")

sys.addaudithook(note)
"""


def test_a_default_run_opens_no_outside_connection(browser, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(WATCHER)
    noted = tmp_path / "connections"
    watched = {"PYTHONPATH": f"{ROOT}{os.pathsep}{tmp_path}", "CONNECTIONS": str(noted)}
    app = App(tmp_path / "home", "serve", **watched, no_proxy="*")  # a proxy on loopback would hide one
    download_models(app.desk.settings, print)
    token = app.desk.accounts.tokens.create(OWNER, "Shop", "lead")
    requested = []
    with app:
        assert app.run("ingest", ROOT / "data/sample/documents").returncode == 0
        headers = {"Authorization": f"Bearer {token}"}
        asked = httpx.post(f"{app.url}/api/chat", json={"message": "Hi"}, headers=headers, timeout=120)
        asked.raise_for_status()
        page = app.open(browser)
        page.on("request", lambda request: requested.append(request.url))
        page.reload()
        settle(page)
        ask(page, "Can a zeppelin be returned after 30 days?")
        for link in page.get_by_test_id("stSidebarNavLink").all()[1:]:
            title = page.title()
            link.click()
            page.wait_for_function("title => document.title !== title", arg=title)
            settle(page)

    assert set(noted.read_text().split()) == {"127.0.0.1"}  # `ingest` reaching the app
    assert requested and all(url.startswith((app.url, "blob:", "data:")) for url in requested)
    assert "zeppelin" not in app.log.read_text() and token not in app.log.read_text()
