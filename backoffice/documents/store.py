"""Documents, their versions, and the passages of the live ones."""

from __future__ import annotations

import builtins
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace

from sqlalchemy import ColumnElement, delete, func, or_, select
from sqlalchemy.orm import Session

from backoffice.actors import Actor
from backoffice.database import Database, batches
from backoffice.documents.parsed import Edition, Parsed, Piece
from backoffice.documents.records import Document, Passage, Version
from backoffice.documents.tables import DocumentRow, PassageRow, RevisionRow, VersionRow
from backoffice.documents.versioning import add_versions
from backoffice.errors import NotFound


class Documents:
    def __init__(self, db: Database) -> None:
        self._db = db

    def get(self, name: str) -> Document:
        with self._db.read() as session:
            return Document.model_validate(_row(session, name))

    def named(self, names: Iterable[str]) -> dict[str, Document]:
        """Those of the names that exist."""
        queries = (select(DocumentRow).where(DocumentRow.name.in_(some)) for some in batches(names))
        with self._db.read() as session:
            return {row.name: Document.model_validate(row) for q in queries for row in session.scalars(q)}

    def list(self, text: str = "", limit: int | None = None, offset: int = 0) -> builtins.list[Document]:
        """Latest change first. `text` is looked for in names and titles."""
        query = select(DocumentRow).where(_mentions(text)).limit(limit).offset(offset)
        with self._db.read() as session:
            rows = session.scalars(query.order_by(DocumentRow.updated_at.desc(), DocumentRow.name))
            return [Document.model_validate(row) for row in rows]

    def count(self, text: str = "", *, sample: bool | None = None) -> int:
        query = select(func.count()).select_from(DocumentRow).where(_mentions(text))
        with self._db.read() as session:
            return session.scalar(query if sample is None else query.filter_by(sample=sample)) or 0

    def versions(self, name: str) -> builtins.list[Version]:
        """Newest first."""
        query = select(VersionRow).filter_by(document=name).order_by(VersionRow.number.desc())
        with self._db.read() as session:
            return [Version.model_validate(row) for row in session.scalars(query)]

    def edition(self, name: str, version: int | None = None) -> Edition:
        """A version's original and what was read from it; by default the live one."""
        with self._db.read() as session:
            row = session.get(VersionRow, (name, version or _row(session, name).version))
            if not row:
                raise NotFound(f"“{name}” has no version {version}.")
            pieces = [Piece(**piece) for piece in row.parsed["passages"]]
            return Edition(name, row.format, row.original, replace(Parsed(**row.parsed), passages=pieces))

    def passages(self, ids: Iterable[int]) -> builtins.list[Passage]:
        """Those that are live, in the order given."""
        wanted = [*ids]
        found = {p.id: p for some in batches(wanted) for p in self._passages(PassageRow.id.in_(some))}
        return [found[id] for id in wanted if id in found]

    def passages_of(self, name: str, limit: int | None = None, offset: int = 0) -> builtins.list[Passage]:
        last = [] if limit is None else [PassageRow.position < offset + limit]
        return self._passages(PassageRow.document == name, PassageRow.position >= offset, *last)

    def passages_holding(self, words: Iterable[str], name: str | None) -> Sequence[tuple[str, str, str]]:
        """The document, section and text of those with any of the words, in one document or in all."""
        whole = PassageRow.section + " " + PassageRow.text
        query = select(PassageRow.document, PassageRow.section, PassageRow.text)
        query = query.where(or_(*map(whole.icontains, words))).order_by(
            PassageRow.document, PassageRow.position
        )
        with self._db.read() as session:
            return session.execute(query if name is None else query.filter_by(document=name)).all()

    def live_digests(self) -> dict[int, str]:
        with self._db.read() as session:
            return dict(session.execute(select(PassageRow.id, PassageRow.digest)).all())

    def revision(self) -> int:
        """Rises with every change of documents."""
        with self._db.read() as session:
            return session.scalar(select(RevisionRow.number)) or 0

    def save(
        self, actor: Actor, editions: Iterable[Edition], *, internal: bool = False, sample: bool = False
    ) -> builtins.list[Document]:
        """Each goes live in one step. An internal document stays internal until `set_internal` says so."""
        actor.require_lead("change documents")
        by_name = {edition.name: edition for edition in editions}
        named = DocumentRow.name.in_(by_name)
        with self._change() as session:
            if not sample:
                _remove(session, named & DocumentRow.sample)
            known = {row.name: row for row in session.scalars(select(DocumentRow).where(named))}
            rows = [
                known.get(n) or DocumentRow(name=n, version=0, internal=False, sample=sample) for n in by_name
            ]
            for row in rows:
                row.internal |= internal
            add_versions(session, actor, [*zip(rows, by_name.values(), strict=True)])
            return [Document.model_validate(row) for row in rows]

    def set_internal(self, actor: Actor, name: str, internal: bool) -> None:
        actor.require_lead("change documents")
        with self._change() as session:
            _row(session, name).internal = internal

    def delete(self, actor: Actor, name: str) -> None:
        actor.require_lead("delete documents")
        with self._change() as session:
            _remove(session, DocumentRow.name == _row(session, name).name)

    def remove_sample(self) -> None:
        with self._change() as session:
            _remove(session, DocumentRow.sample.is_(True))

    @contextmanager
    def _change(self) -> Iterator[Session]:
        """Counting first also locks the counter's row, so on PostgreSQL too changes take turns."""
        count = self._db.insert(RevisionRow).values(id=1, number=1)
        with self._db.write() as session:
            session.execute(
                count.on_conflict_do_update(index_elements=["id"], set_={"number": RevisionRow.number + 1})
            )
            yield session

    def _passages(self, *conditions: ColumnElement[bool]) -> builtins.list[Passage]:
        query = select(PassageRow.__table__, DocumentRow.internal).join(DocumentRow).where(*conditions)
        with self._db.read() as session:
            rows = session.execute(query.order_by(PassageRow.position))
            return [Passage.model_validate(row) for row in rows]


def _row(session: Session, name: str) -> DocumentRow:
    if row := session.get(DocumentRow, name):
        return row
    raise NotFound(f"There is no document named “{name}”.")


def _mentions(text: str) -> ColumnElement[bool]:
    return (DocumentRow.name + " " + DocumentRow.title).icontains(text.strip(), autoescape=True)


def _remove(session: Session, which: ColumnElement[bool]) -> None:
    session.execute(delete(PassageRow).where(PassageRow.document.in_(select(DocumentRow.name).where(which))))
    session.execute(delete(DocumentRow).where(which))
