import json
import logging
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from email import message_from_bytes, policy
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from backoffice.actors import OWNER
from backoffice.database import now
from backoffice.notices import store
from backoffice.notices.store import Notices
from backoffice.settings import Settings
from backoffice.tickets.store import Tickets
from tests.orders import add_order


@pytest.fixture
def slack():
    """Answers as Slack documents it: 200 “ok”, or 429 with the seconds to wait."""

    class Hook(BaseHTTPRequestHandler):
        def do_POST(self):
            message = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            status = server.failures.pop(0) if server.failures else 200
            server.texts += [message["text"]] * (status == 200)
            self.send_response(status)
            if status == 429:
                self.send_header("Retry-After", "600")
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Hook) as server:
        server.texts, server.failures = [], []
        server.settings = Settings(webhook_url=f"http://127.0.0.1:{server.server_port}/services/SECRET")
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


@pytest.fixture
def after(monkeypatch):
    return lambda **time: monkeypatch.setattr(store, "now", lambda: now() + timedelta(**time))


def test_a_ticket_is_announced_once_and_its_text_stays_text(db, slack, caplog):
    caplog.set_level(logging.INFO)
    add_order(db)
    add_order(db, "2", sample=True)
    for order in ("12345", "12345", "2"):
        Tickets(db, slack.settings).open(OWNER, summary="<!channel> & @here", reason="complaint", order=order)
    assert slack.texts == []  # whoever opens a ticket never waits for the endpoint
    with ThreadPoolExecutor(4) as replicas:
        assert sum(replicas.map(lambda _: Notices(db, slack.settings).deliver_due(), range(4))) == 1
    assert slack.texts == [
        "Ticket #1 opened (normal): Complaint, order #12345\n&lt;!channel&gt; &amp; @\u200bhere"
    ]
    assert "SECRET" not in caplog.text


def test_a_notice_is_rolled_back_with_its_event(db, slack):
    notices = Notices(db, slack.settings)
    with pytest.raises(ZeroDivisionError), db.write():
        notices.post("Subject", "Body")
        raise ZeroDivisionError
    assert notices.deliver_due() == 0


def test_a_failing_webhook_loses_nothing_and_is_left_in_peace(db, slack, after):
    notices, slack.failures = Notices(db, slack.settings), [500, 429]
    for subject in "AB":
        notices.post(subject, "")
    assert notices.deliver_due() == notices.deliver_due() == 0
    assert (slack.failures, notices.backlog()[0].failure) == ([429], "The webhook answered 500.")
    for minutes, sent in ((1, 0), (5, 0), (12, 2), (600, 0)):
        after(minutes=minutes)
        assert notices.deliver_due() == sent
    assert (sorted(slack.texts), notices.backlog()) == (["A\n", "B\n"], [])


def test_a_notice_outlives_a_sender_that_died(db, slack, after):
    notices = Notices(db, slack.settings)
    notices.post("A", "")
    notices._take("webhook")
    assert notices.deliver_due() == 0
    after(minutes=6)
    assert notices.deliver_due() == 1


@pytest.mark.filterwarnings("ignore:Session.login_data")
def test_email_waits_for_its_server_and_does_not_hold_up_the_webhook(db, slack, after):
    class Mailbox(list):
        async def handle_DATA(self, _server, _session, envelope):
            self.append((envelope.rcpt_tos, message_from_bytes(envelope.content, policy=policy.default)))
            return "250 OK"

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    addresses = {"notice_from": "desk@example.com", "notice_to": "a@example.com, b@example.com"}
    smtp_url = f"smtp://desk:p%40ss@127.0.0.1:{port}"
    notices = Notices(db, Settings(webhook_url=slack.settings.webhook_url, smtp_url=smtp_url, **addresses))
    notices.post("Für Zoë\r\nBcc: c@example.com", "Grüße")
    assert (notices.deliver_due(), [waiting.channel for waiting in notices.backlog()]) == (1, ["email"])

    def check(*details):
        return AuthResult(success=details[-1].password == b"p@ss")

    server = Controller(inbox := Mailbox(), "127.0.0.1", port, authenticator=check, auth_require_tls=False)
    server.start()
    try:
        after(minutes=1)
        assert notices.deliver_due() == 1
    finally:
        server.stop()
    ((recipients, message),) = inbox
    assert recipients == ["a@example.com", "b@example.com"]
    assert (message["Subject"], message.get_content().strip()) == ("Für Zoë Bcc: c@example.com", "Grüße")
