"""Sending one notice by webhook or by email."""

import html
import logging
import smtplib
import ssl
from email.message import EmailMessage
from email.utils import format_datetime
from urllib.parse import unquote, urlsplit

import httpx

from backoffice.hosts import is_loopback
from backoffice.notices.tables import NoticeRow
from backoffice.settings import Settings

TIMEOUT_SECONDS = 10
SLACK_LENGTH = 3000


class Undelivered(Exception):
    """The message is shown to staff, so it never holds the address, which is a secret."""

    def __init__(self, cause: str, wait_seconds: int = 0) -> None:
        super().__init__(cause)
        self.wait_seconds = wait_seconds


def by_webhook(notice: NoticeRow, settings: Settings) -> None:
    assert settings.webhook_url
    logging.getLogger("httpx").setLevel(logging.WARNING)  # below that, it logs the address
    # Slack reads <...> as a link or a mention, such as <!channel>; its look-alikes read a bare @channel.
    text = html.escape(f"{notice.subject}\n{notice.body}"[:SLACK_LENGTH], quote=False)
    for crowd in ("channel", "here", "everyone", "all"):
        text = text.replace(f"@{crowd}", f"@\N{ZERO WIDTH SPACE}{crowd}")
    message = {"text": text, "mrkdwn": False, "unfurl_links": False, "unfurl_media": False}
    try:
        response = httpx.post(settings.webhook_url.get_secret_value(), json=message, timeout=TIMEOUT_SECONDS)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        raise Undelivered(f"The webhook could not be reached ({type(error).__name__}).") from None
    if not response.is_success:
        wait = response.headers.get("Retry-After", "")
        raise Undelivered(
            f"The webhook answered {response.status_code}.", int(wait) if wait.isdecimal() else 0
        )


def by_email(notice: NoticeRow, settings: Settings) -> None:
    assert settings.smtp_url
    if not (settings.notice_from and settings.notice_to):
        raise Undelivered("Email needs SUPPORTDESK_NOTICE_FROM and SUPPORTDESK_NOTICE_TO.")
    try:
        message = EmailMessage()
        message["From"], message["To"] = settings.notice_from, settings.notice_to
        message["Subject"], message["Date"] = (
            " ".join(notice.subject.split()),
            format_datetime(notice.posted_at),
        )
        # The same on every attempt, so that a mailbox can drop a repeat.
        message["Message-ID"], message["Auto-Submitted"] = (
            f"<{notice.id}@supportdesk.invalid>",
            "auto-generated",
        )
        message.set_content(notice.body, cte="quoted-printable")
        _send(message, settings.smtp_url.get_secret_value())
    except smtplib.SMTPResponseException as error:
        raise Undelivered(f"The mail server answered {error.smtp_code}.") from None
    except (OSError, ValueError) as error:
        raise Undelivered(f"The email could not be sent ({type(error).__name__}).") from None


def _send(message: EmailMessage, address: str) -> None:
    url = urlsplit(address)
    if url.scheme not in ("smtp", "smtps") or not url.hostname:
        raise Undelivered("SUPPORTDESK_SMTP_URL should look like smtp://user:password@host:587.")
    tls = ssl.create_default_context()
    if url.scheme == "smtps":
        server: smtplib.SMTP = smtplib.SMTP_SSL(
            url.hostname, url.port or 465, timeout=TIMEOUT_SECONDS, context=tls
        )
    else:
        server = smtplib.SMTP(url.hostname, url.port or 587, timeout=TIMEOUT_SECONDS)
    with server:
        if url.scheme == "smtp" and not is_loopback(url.hostname):
            server.starttls(context=tls)
        if url.username:
            server.login(unquote(url.username), unquote(url.password or ""))
        server.send_message(message)


SENDERS = {"webhook": by_webhook, "email": by_email}
