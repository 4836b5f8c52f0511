"""Users, and the claim on a new install."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from backoffice.accounts.attempts import attempt
from backoffice.accounts.credentials import checked_name, hash_password, login_of, readable_secret
from backoffice.accounts.records import User
from backoffice.accounts.sessions import Sessions
from backoffice.accounts.tables import AttemptRow, SessionRow, SetupRow, UserRow
from backoffice.accounts.tokens import Tokens
from backoffice.actors import Actor, Role
from backoffice.database import Database
from backoffice.errors import Conflict, Forbidden, NotFound


class Accounts:
    def __init__(self, db: Database) -> None:
        self._db = db
        self.sessions = Sessions(db)
        self.tokens = Tokens(db)

    def is_claimed(self) -> bool:
        with self._db.read() as session:
            return session.scalar(select(UserRow.id).limit(1)) is not None

    def setup_code(self) -> str | None:
        """What the first lead must show. Every replica gives the same one, until a user exists."""
        with self._db.write() as session:
            if self.is_claimed():
                return None
            session.execute(
                self._db.insert(SetupRow).values(id=1, code=readable_secret()).on_conflict_do_nothing()
            )
            return session.scalars(select(SetupRow.code)).one()

    def claim(self, code: str, name: str, password: str, address: str) -> None:
        """Creates the first lead."""
        name, password_hash = checked_name(name), hash_password(password)
        with attempt(self._db, "", address), self._db.write() as session:
            spent = session.scalar(delete(SetupRow).filter_by(code=login_of(code)).returning(SetupRow.id))
            if spent is None or self.is_claimed():
                raise Forbidden("That is not the setup code. Open the link that the terminal shows.")
            self._insert(session, name, "lead", password_hash)

    def add(self, actor: Actor, name: str, role: Role, password: str) -> None:
        actor.require_lead("add users")
        name, password_hash = checked_name(name), hash_password(password)
        with self._db.write() as session:
            if role != "lead" and not self.is_claimed():
                raise Conflict("The first user must be a lead.")
            self._insert(session, name, role, password_hash)
            session.execute(delete(SetupRow))

    def list(self, actor: Actor) -> list[User]:
        actor.require_lead("see the users")
        with self._db.read() as session:
            rows = session.scalars(select(UserRow).order_by(UserRow.disabled, UserRow.login))
            return [User.model_validate(row) for row in rows]

    def reset_password(self, actor: Actor, name: str, password: str) -> None:
        """Also signs the user out everywhere, and lifts the wait after too many guesses."""
        actor.require_lead("reset passwords")
        password_hash = hash_password(password)
        with self._db.write() as session:
            self._signed_out(session, name).password_hash = password_hash
            session.execute(delete(AttemptRow))

    def change_password(self, name: str, current: str, new: str, address: str) -> None:
        try:
            self.sessions.verify(name, current, address)
        except Forbidden:
            raise Forbidden("That is not your current password.") from None
        password_hash = hash_password(new)
        with self._db.write() as session:
            self._signed_out(session, name).password_hash = password_hash

    def change(
        self, actor: Actor, name: str, *, role: Role | None = None, disabled: bool | None = None
    ) -> None:
        """Signs the user out everywhere, so that no open tab keeps the old rights."""
        actor.require_lead("change users")
        leads = select(UserRow.id).filter_by(role="lead", disabled=False).order_by(UserRow.id)
        with self._db.write() as session:
            # Locked, or two leads could each disable the other at once.
            before = session.scalars(leads.with_for_update()).all()
            user = self._signed_out(session, name)
            user.role = role or user.role
            user.disabled = user.disabled if disabled is None else disabled
            if before == [user.id] and (user.disabled or user.role != "lead"):
                raise Conflict(f"{user.name} is the only lead. Make someone else a lead first.")

    def _insert(self, session: Session, name: str, role: Role, password_hash: str) -> None:
        user = self._db.insert(UserRow).values(
            name=name, login=login_of(name), role=role, password_hash=password_hash
        )
        if session.scalar(user.on_conflict_do_nothing().returning(UserRow.id)) is None:
            raise Conflict(f"There is already a user named {name}.")

    @staticmethod
    def _signed_out(session: Session, name: str) -> UserRow:
        user = session.scalar(select(UserRow).filter_by(login=login_of(name)).with_for_update())
        if user is None:
            raise NotFound(f"There is no user named {name}.")
        session.execute(delete(SessionRow).filter_by(user_id=user.id))
        return user
