"""Restoring, which needs the desk to itself and must work when its database is beyond opening."""

from contextlib import closing
from pathlib import Path

from filelock import FileLock, Timeout

from backoffice.backups import restoring
from backoffice.database import Database
from backoffice.errors import Conflict
from backoffice.settings import Settings


def restore(settings: Settings, file: Path, *, overwrite: bool = False) -> Path | None:
    """The index is left alone: it catches up with the restored passages when next used."""
    settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
    try:
        with FileLock(settings.home / "index.lock", timeout=0), closing(Database(settings.database)) as db:
            return restoring.restore(db, settings.home, file, overwrite=overwrite)
    except Timeout:
        raise Conflict("Support Desk is running on this data. Stop it, then restore.") from None
