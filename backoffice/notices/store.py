import uuid
from dataclasses import dataclass
from datetime import timedelta

from sqlalchemy import delete, func, select, update

from backoffice.database import Database, now
from backoffice.notices.tables import NoticeRow
from backoffice.settings import Settings

# Longer than any one attempt, so that only a dead sender's notice is taken by another.
LEASE = timedelta(minutes=5)
FIRST_WAIT_SECONDS, LONGEST_WAIT_SECONDS = 15, 3600
ROUND = 20


@dataclass(frozen=True)
class Backlog:
    channel: str
    waiting: int
    failure: str


class Notices:
    def __init__(self, db: Database, settings: Settings) -> None:
        self._db, self._settings = db, settings
        addresses = {"webhook": settings.webhook_url, "email": settings.smtp_url}
        self._channels = [channel for channel, address in addresses.items() if address]

    def post(self, subject: str, body: str, *, ticket: int | None = None) -> None:
        """Joins the caller's transaction, so a notice exists exactly when its event does."""
        notice = {"subject": subject, "body": body, "ticket": ticket, "posted_at": now(), "due_at": now()}
        with self._db.write() as session:
            session.add_all(NoticeRow(id=uuid.uuid4().hex, channel=c, **notice) for c in self._channels)

    def deliver_due(self) -> int:
        """Returns how many went out. A failed notice waits longer each time, and is never dropped."""
        return sum(self._deliver(channel) for channel in self._channels)

    def backlog(self) -> list[Backlog]:
        """The channels that are failing, for `doctor` and the page."""
        failure = func.max(NoticeRow.failure)
        stuck = select(NoticeRow.channel, func.count(), failure).where(NoticeRow.channel.in_(self._channels))
        with self._db.read() as session:
            rows = session.execute(stuck.group_by(NoticeRow.channel).having(failure.is_not(None)))
            return [Backlog(channel, waiting, cause or "") for channel, waiting, cause in rows]

    def _deliver(self, channel: str) -> int:
        sent = 0
        while sent < ROUND and (notice := self._take(channel)):
            from backoffice.notices.channels import SENDERS, Undelivered  # httpx is slow to import

            try:
                SENDERS[channel](notice, self._settings)
            except Undelivered as failure:
                self._put_off(notice, str(failure), failure.wait_seconds)
                break
            with self._db.write() as session:
                session.execute(delete(NoticeRow).filter_by(id=notice.id))
            sent += 1
        return sent

    def _take(self, channel: str) -> NoticeRow | None:
        due = select(NoticeRow).filter_by(channel=channel).where(NoticeRow.due_at <= now())
        first = due.order_by(NoticeRow.due_at, NoticeRow.posted_at).limit(1)
        with self._db.read() as session:
            if session.scalar(first) is None:  # the usual case takes no write lock
                return None
        with self._db.write() as session:
            if notice := session.scalar(first.with_for_update(skip_locked=True)):
                notice.due_at, notice.attempts = now() + LEASE, notice.attempts + 1
            return notice

    def _put_off(self, notice: NoticeRow, failure: str, asked_seconds: int) -> None:
        wait = max(FIRST_WAIT_SECONDS * 2 ** min(notice.attempts - 1, 10), asked_seconds)
        due_at = now() + timedelta(seconds=min(wait, LONGEST_WAIT_SECONDS))
        # The rest of the channel waits too, but briefly: the fault may lie with this one notice.
        pause = now() + timedelta(seconds=min(max(FIRST_WAIT_SECONDS, asked_seconds), LONGEST_WAIT_SECONDS))
        rest = update(NoticeRow).filter_by(channel=notice.channel).where(NoticeRow.due_at < pause)
        with self._db.write() as session:
            session.execute(rest.values(due_at=pause))
            session.execute(update(NoticeRow).filter_by(id=notice.id).values(due_at=due_at, failure=failure))
