"""API tokens. Each carries a role, and its secret is shown once."""

import secrets

from sqlalchemy import delete, select

from backoffice.accounts.credentials import checked_name, digest
from backoffice.accounts.records import Token
from backoffice.accounts.tables import TokenRow
from backoffice.actors import Actor, Role
from backoffice.database import Database
from backoffice.errors import Conflict, NotFound


class Tokens:
    def __init__(self, db: Database) -> None:
        self._db = db

    def create(self, actor: Actor, name: str, role: Role) -> str:
        actor.require_lead("create API tokens")
        name, secret = checked_name(name), f"sd_{secrets.token_urlsafe(32)}"
        token = self._db.insert(TokenRow).values(
            name=name, role=role, digest=digest(secret), created_by=actor.name
        )
        with self._db.write() as session:
            if session.scalar(token.on_conflict_do_nothing().returning(TokenRow.name)) is None:
                raise Conflict(f"There is already a token named {name}.")
        return secret

    def list(self, actor: Actor) -> list[Token]:
        actor.require_lead("see the API tokens")
        with self._db.read() as session:
            rows = session.scalars(select(TokenRow).order_by(TokenRow.created_at))
            return [Token.model_validate(row) for row in rows]

    def revoke(self, actor: Actor, name: str) -> None:
        actor.require_lead("revoke API tokens")
        with self._db.write() as session:
            if session.scalar(delete(TokenRow).filter_by(name=name).returning(TokenRow.name)) is None:
                raise NotFound(f"There is no token named {name}.")

    def actor_of(self, secret: str) -> Actor | None:
        with self._db.read() as session:
            row = session.scalar(select(TokenRow).filter_by(digest=digest(secret)))
            # The suffix keeps a token from passing as a colleague in the ledger.
            return Actor(f"{row.name} (API)", row.role) if row else None
