"""The limit on guesses. It is counted in the database, so replicas share it and a restart keeps it."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from sqlalchemy import delete, update

from backoffice.accounts.credentials import digest
from backoffice.accounts.tables import AttemptRow
from backoffice.database import Database, now
from backoffice.errors import TooFast

WINDOW_MINUTES = 15
# One stranger runs out long before the name does, and so can't lock its owner out.
PER_NAME_AND_ADDRESS = 5
PER_ADDRESS = 30
PER_NAME = 50


@contextmanager
def attempt(db: Database, login: str, address: str) -> Iterator[None]:
    """Counts before the guess is checked, so parallel guesses gain nothing. Success takes it back."""
    # Digests, because people type passwords into the name field.
    pair = digest(f"both {address} {login}")
    shared = {digest(f"address {address}"): PER_ADDRESS, digest(f"name {login}"): PER_NAME}
    limits = shared | {pair: PER_NAME_AND_ADDRESS}
    with db.write() as session:
        session.execute(
            delete(AttemptRow).where(AttemptRow.since < now() - timedelta(minutes=WINDOW_MINUTES))
        )
    with db.write() as session:
        for key, limit in limits.items():
            first = db.insert(AttemptRow).values(digest=key, count=1, since=now())
            counted = first.on_conflict_do_update(
                index_elements=["digest"], set_={"count": AttemptRow.count + 1}
            )
            if session.scalars(counted.returning(AttemptRow.count)).one() > limit:
                raise TooFast(f"Too many attempts. Try again in {WINDOW_MINUTES} minutes.")
    yield
    with db.write() as session:
        for key in shared:
            session.execute(update(AttemptRow).filter_by(digest=key).values(count=AttemptRow.count - 1))
        session.execute(delete(AttemptRow).filter_by(digest=pair))
