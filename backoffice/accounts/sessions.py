"""Signing in and out. The browser holds a random secret, and the database only its digest."""

import secrets
from datetime import timedelta

from sqlalchemy import delete, select, update

from backoffice.accounts.attempts import attempt
from backoffice.accounts.credentials import digest, login_of, password_matches
from backoffice.accounts.tables import SessionRow, UserRow
from backoffice.actors import Actor, Role
from backoffice.database import Database, now
from backoffice.errors import Forbidden

LIFETIME = timedelta(days=30)
_MISMATCH = "That name and password don't match."


class Sessions:
    def __init__(self, db: Database) -> None:
        self._db = db

    def verify(self, name: str, password: str, address: str) -> UserRow:
        login = login_of(name)
        with attempt(self._db, login, address):
            with self._db.read() as session:
                user = session.scalar(select(UserRow).filter_by(login=login))
            matches = password_matches(password, user.password_hash if user else None)
            if user is None or not matches:
                raise Forbidden(_MISMATCH)
        if user.disabled:
            raise Forbidden("This account is disabled. A lead can enable it.")
        return user

    def sign_in(self, name: str, password: str, address: str) -> str:
        """Returns the secret for the cookie."""
        user = self.verify(name, password, address)
        return self._start(user.login, user.password_hash)

    def sign_in_to_demo(self, role: Role) -> str:
        name = f"Demo {role}"
        with self._db.write() as session:
            user = self._db.insert(UserRow).values(name=name, login=login_of(name), role=role)
            # Whatever a visitor did to these two in Settings, the buttons keep working.
            restored = {"role": role, "disabled": False, "password_hash": None}
            session.execute(user.on_conflict_do_update(index_elements=["login"], set_=restored))
            return self._start(login_of(name), None)

    def actor_of(self, secret: str | None) -> Actor | None:
        if not secret:
            return None
        live = (SessionRow.digest == digest(secret), SessionRow.expires_at > now())
        with self._db.read() as session:
            user = session.execute(select(UserRow.name, UserRow.role).join(SessionRow).where(*live)).first()
        return Actor(*user) if user else None

    def sign_out(self, secret: str) -> None:
        with self._db.write() as session:
            session.execute(delete(SessionRow).filter_by(digest=digest(secret)))

    def _start(self, login: str, password_hash: str | None) -> str:
        secret = secrets.token_urlsafe(32)
        # The user may have been reset or disabled while the password was being checked.
        unchanged = update(UserRow).filter_by(login=login, password_hash=password_hash, disabled=False)
        with self._db.write() as session:
            user_id = session.scalar(unchanged.values(signed_in_at=now()).returning(UserRow.id))
            if user_id is None:
                raise Forbidden(_MISMATCH)
            session.execute(
                delete(SessionRow).filter_by(user_id=user_id).where(SessionRow.expires_at < now())
            )
            session.add(SessionRow(digest=digest(secret), user_id=user_id, expires_at=now() + LIFETIME))
        return secret
