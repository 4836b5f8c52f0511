import hashlib
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, or_

from backoffice.answer_cache.tables import CachedAnswerRow as Row
from backoffice.conversations.answers import Answer
from backoffice.database import Database, now


class AnswerCache:
    """A view of the cache under one `basis`: all that an answer depends on apart from its question."""

    def __init__(self, db: Database, basis: Sequence[object], lifetime: timedelta) -> None:
        self._db = db
        self._basis = _digest(repr(basis))
        self._lifetime = lifetime

    def get(self, question: str) -> Answer | None:
        with self._db.read() as session:
            row = session.get(Row, _digest(question))
            if row and row.basis == self._basis and row.at > now() - self._lifetime:
                return Answer.model_validate(row.answer)
        return None

    def put(self, question: str, answer: Answer) -> None:
        values = {"basis": self._basis, "at": now(), "answer": answer.model_dump(mode="json")}
        insert = self._db.insert(Row).values(question=_digest(question), **values)
        # Two ranges use the index, where "not equal" would read every row.
        stale = or_(Row.basis < self._basis, Row.basis > self._basis, Row.at <= now() - self._lifetime)
        with self._db.write() as session:
            session.execute(delete(Row).where(stale))
            session.execute(insert.on_conflict_do_update(index_elements=[Row.question], set_=values))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()
