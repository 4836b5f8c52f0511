"""The queue of uploads from the page. It lives in SQL, so it outlasts a reload and a killed process."""

from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import delete, select, update

from backoffice.actors import Actor
from backoffice.database import Database, now
from backoffice.documents.parsed import File
from backoffice.documents.records import QueuedUpload, Upload
from backoffice.documents.tables import UploadFileRow, UploadRow

ABANDONED_AFTER = timedelta(seconds=15)
KEPT_FOR = timedelta(days=1)


class Uploads:
    def __init__(self, db: Database) -> None:
        self._db = db

    def add(self, actor: Actor, files: Sequence[File], *, internal: bool) -> None:
        actor.require_lead("change documents")
        with self._db.write() as session:
            old = (UploadRow.at < now() - KEPT_FOR) & UploadRow.result.is_not(None)
            session.execute(delete(UploadRow).where(old))
            session.add(row := UploadRow(at=now(), by=actor.name, internal=internal))
            session.flush()
            for position, file in enumerate(files):
                session.add(UploadFileRow(upload=row.id, position=position, **file._asdict()))

    def claim(self) -> QueuedUpload | None:
        """The oldest unfinished upload, if no process has it. Later ones wait their turn."""
        oldest = select(UploadRow).where(UploadRow.result.is_(None)).order_by(UploadRow.id).limit(1)
        with self._db.read() as session:
            if session.scalar(oldest) is None:
                return None
        with self._db.write() as session:
            row = session.scalar(oldest.with_for_update())
            if row is None or (row.beat and row.beat > now() - ABANDONED_AFTER):
                return None
            row.beat, row.attempts = now(), row.attempts + 1
            return QueuedUpload.model_validate(row)

    def files(self, id: int) -> list[File]:
        with self._db.read() as session:
            rows = session.scalars(
                select(UploadFileRow).filter_by(upload=id).order_by(UploadFileRow.position)
            )
            return [File(row.name, row.data, row.format, row.note) for row in rows]

    def report(self, id: int, step: str, share: float) -> None:
        with self._db.write() as session:
            session.execute(update(UploadRow).filter_by(id=id).values(beat=now(), step=step, share=share))

    def finish(self, id: int, result: Upload) -> None:
        with self._db.write() as session:
            session.execute(update(UploadRow).filter_by(id=id).values(result=result.model_dump(mode="json")))
            session.execute(delete(UploadFileRow).filter_by(upload=id))

    def unfinished(self) -> list[QueuedUpload]:
        query = select(UploadRow).where(UploadRow.result.is_(None)).order_by(UploadRow.id)
        with self._db.read() as session:
            return [QueuedUpload.model_validate(row) for row in session.scalars(query)]

    def finished(self, actor: Actor, limit: int = 3) -> list[QueuedUpload]:
        """This person's latest, until they dismiss them."""
        query = select(UploadRow).where(UploadRow.result.is_not(None), UploadRow.by == actor.name)
        query = query.where(UploadRow.at > now() - KEPT_FOR).order_by(UploadRow.id.desc()).limit(limit)
        with self._db.read() as session:
            return [QueuedUpload.model_validate(row) for row in session.scalars(query)]

    def dismiss(self, actor: Actor, id: int) -> None:
        """With it go the earlier ones that hold no refusal, which would otherwise come into view."""
        seen = [
            old.id
            for old in self.finished(actor, 100)
            if old.id < id and old.result and not old.result.refused
        ]
        mine = delete(UploadRow).where(UploadRow.id.in_([id, *seen]), UploadRow.by == actor.name)
        with self._db.write() as session:
            session.execute(mine.where(UploadRow.result.is_not(None)))
