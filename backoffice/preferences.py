"""What a lead edits in the app: small typed records, each stored under its key."""

from typing import Any, ClassVar, TypeVar
from zoneinfo import ZoneInfo

from pydantic import BaseModel, Field
from sqlalchemy.orm import Mapped, mapped_column

from backoffice.actors import Actor
from backoffice.database import Base, Database


class Preference(BaseModel):
    """Every field has a default, which holds until a lead saves another value."""

    key: ClassVar[str]


class Shop(Preference):
    key = "shop"

    name: str = Field("", max_length=100)
    signature: str = Field("", max_length=500)
    tone: str = Field("friendly", max_length=200)
    time_zone: ZoneInfo = ZoneInfo("UTC")


class PreferenceRow(Base):
    __tablename__ = "preferences"

    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[dict[str, Any]]


Kind = TypeVar("Kind", bound=Preference)


class Preferences:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, kind: type[Kind]) -> Kind:
        with self._db.read() as session:
            row = session.get(PreferenceRow, kind.key)
            return kind.model_validate(row.value if row else {})

    def is_set(self, kind: type[Preference]) -> bool:
        with self._db.read() as session:
            return session.get(PreferenceRow, kind.key) is not None

    def put(self, preference: Preference, actor: Actor) -> None:
        actor.require_lead("change settings")
        with self._db.write() as session:
            session.merge(PreferenceRow(key=preference.key, value=preference.model_dump(mode="json")))
