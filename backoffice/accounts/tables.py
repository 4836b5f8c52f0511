from datetime import datetime

from sqlalchemy import ForeignKey, Text
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.actors import Role
from backoffice.database import Base, now

_NOT_BACKED_UP = {"info": {"backed_up": False}}


class UserRow(Base):
    __tablename__ = "users"

    id: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[str]
    login: Mapped[str] = mapped_column(unique=True)  # the name, whatever its case
    role: Mapped[Role] = mapped_column(Text)
    password_hash: Mapped[str | None]  # the demo's users have none
    disabled: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now)
    signed_in_at: Mapped[datetime | None]


class TokenRow(Base):
    __tablename__ = "api_tokens"

    name: Mapped[str] = mapped_column(primary_key=True)
    role: Mapped[Role] = mapped_column(Text)
    digest: Mapped[str] = mapped_column(unique=True)
    created_by: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class SessionRow(Base):
    __tablename__ = "sign_in_sessions"
    __table_args__ = _NOT_BACKED_UP

    digest: Mapped[str] = mapped_column(primary_key=True)
    user_id: Mapped[int] = mapped_column(ForeignKey("users.id"))
    expires_at: Mapped[datetime]


class AttemptRow(Base):
    __tablename__ = "sign_in_attempts"
    __table_args__ = _NOT_BACKED_UP

    digest: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    since: Mapped[datetime] = mapped_column(index=True)


class SetupRow(Base):
    """One row, from the first start until the first user exists."""

    __tablename__ = "setup_code"
    __table_args__ = _NOT_BACKED_UP

    id: Mapped[int] = mapped_column(primary_key=True)
    code: Mapped[str]
