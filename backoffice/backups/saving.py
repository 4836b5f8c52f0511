"""Writing a backup, while the app runs."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from backoffice.backups.copying import copy_rows
from backoffice.database import Database
from backoffice.errors import Conflict, Refusal
from backoffice.schema import copy_sqlite, migrate

DATABASE = "desk.sqlite"
OWNERS_FILES = ("specialists.yaml", "prompts")


def back_up(db: Database, home: Path, file: Path) -> None:
    """The file appears whole or not at all, readable by its owner alone."""
    if file.exists():
        raise Conflict(f"{file} already exists. Give the backup another name.")
    if not file.parent.is_dir():
        raise Refusal(f"The folder {file.parent} doesn't exist.")
    with TemporaryDirectory(prefix=".backup-", dir=file.parent) as folder:
        snapshot, draft = Path(folder, DATABASE), Path(folder, "backup.zip")
        try:
            _take_snapshot(db, snapshot)
        except sqlite3.DatabaseError as error:  # a full disk or a damaged database, in SQLite's words
            raise Refusal(f"No backup was made: {error}.") from None
        draft.touch(mode=0o600)
        with ZipFile(draft, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(snapshot, DATABASE)
            for path in owners_files(home):
                archive.write(path, path.relative_to(home))
        draft.replace(file)


def owners_files(home: Path) -> Iterator[Path]:
    for name in OWNERS_FILES:
        yield from filter(Path.is_file, (home / name, *(home / name).rglob("*")))


def _take_snapshot(db: Database, snapshot: Path) -> None:
    if db.is_sqlite:
        copy_sqlite(Path(str(db.engine.url.database)), snapshot)
        return
    with closing(Database(f"sqlite:///{snapshot}")) as copy:
        migrate(copy)
        copy_rows(db, copy)
