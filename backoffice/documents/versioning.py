"""Making new versions live, with a few statements for a whole batch."""

from collections import defaultdict
from dataclasses import asdict
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from backoffice.actors import Actor
from backoffice.database import now
from backoffice.documents.parsed import Edition, checksum
from backoffice.documents.tables import DocumentRow, PassageRow, VersionRow

Batch = list[tuple[DocumentRow, Edition]]


def add_versions(session: Session, actor: Actor, batch: Batch) -> None:
    versions, at = [], now()
    for row, edition in batch:
        parsed = edition.parsed
        row.version += 1
        row.title, row.warnings, row.passages = parsed.title, parsed.warnings, len(parsed.passages)
        row.checksum, row.size = checksum(edition.original), len(edition.original)
        row.updated_at, row.updated_by = at, actor.name
        session.add(row)
        version = {"document": row.name, "number": row.version, "at": at, "by": actor.name}
        versions.append(vars(edition) | version | {"parsed": asdict(parsed)})
    if versions:
        session.flush()
        session.execute(insert(VersionRow), versions)
        _replace_passages(session, batch)


def _replace_passages(session: Session, batch: Batch) -> None:
    """An unchanged passage keeps its id, so the indexes have only the changes to follow."""
    in_batch = PassageRow.document.in_([row.name for row, _ in batch])
    former = defaultdict(list)
    for old in session.execute(select(PassageRow.id, PassageRow.document, PassageRow.digest).where(in_batch)):
        former[old.document, old.digest].append(old.id)
    kept: list[dict[str, Any]] = []
    added: list[dict[str, Any]] = []
    for row, edition in batch:
        for position, piece in enumerate(edition.parsed.passages):
            digest = piece.digest(row.title)
            place = {
                "version": row.version,
                "position": position,
                "page": piece.page,
                "question": piece.question,
            }
            if ids := former[row.name, digest]:
                kept.append(place | {"id": ids.pop()})
            else:
                added.append(
                    vars(piece) | place | {"document": row.name, "title": row.title, "digest": digest}
                )
    if kept:
        session.execute(update(PassageRow), kept)
    live = select(DocumentRow.version).where(DocumentRow.name == PassageRow.document).scalar_subquery()
    outdated = delete(PassageRow).where(in_batch, PassageRow.version < live)
    session.execute(outdated, execution_options={"synchronize_session": False})
    if added:
        # With its nulls spelled out, every row fits one statement.
        session.execute(insert(PassageRow), added, execution_options={"render_nulls": True})
