"""Every table, and bringing a database up to date."""

import sqlite3
from contextlib import closing
from importlib import import_module
from pathlib import Path
from typing import cast

from sqlalchemy import MetaData, inspect, text
from sqlalchemy.exc import DatabaseError

from backoffice.database import Base, Database, now
from backoffice.errors import Conflict, Unavailable

MIGRATIONS = Path(__file__).parent / "migrations"
DAMAGED = "The database is damaged. Bring back a backup with `supportdesk restore FILE --overwrite`."
UNREACHABLE = "The database doesn't answer. Check its server, and SUPPORTDESK_DATABASE_URL."
_POSTGRES_LOCK = 7301  # any number that all replicas agree on


def all_tables() -> MetaData:
    import_module("backoffice.preferences")
    for path in sorted(Path(__file__).parent.glob("*/tables.py")):
        import_module(f"backoffice.{path.parent.name}.tables")
    return Base.metadata


def is_declared(name: str | None, *_: object) -> bool:
    """The index of conversations' words is raw SQL, which Alembic can't compare with the tables."""
    return not (name or "").startswith("turn_words")


def migrate(db: Database) -> None:
    """All or nothing. Replicas that start together take turns."""
    # Read from the files' names, so that a command on an up-to-date database needn't import Alembic.
    formats = sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))
    found = _format(db)
    if found == formats[-1]:
        return
    if found and found not in formats:
        raise Conflict(f"A newer Support Desk wrote this database (format {found}). Upgrade to open it.")
    if found and db.is_sqlite:
        file = Path(str(db.engine.url.database))
        (file.parent / "backups").mkdir(exist_ok=True)
        copy_sqlite(file, file.parent / "backups" / f"format-{found}-{now():%Y%m%d-%H%M%S-%f}.sqlite")
    _upgrade(db)


def copy_sqlite(source: Path, target: Path) -> None:
    """One consistent state, with no wait for writers and without the pages that deleted rows left."""
    with closing(sqlite3.connect(f"{source.resolve().as_uri()}?mode=ro", uri=True)) as connection:
        connection.execute("VACUUM INTO ?", (str(target),))


def _format(db: Database) -> str | None:
    try:
        with db.read() as session:
            if not inspect(session.connection()).has_table("alembic_version"):
                return None
            return cast(str | None, session.scalar(text("SELECT version_num FROM alembic_version")))
    except DatabaseError:
        raise Unavailable(DAMAGED if db.is_sqlite else UNREACHABLE) from None


def _upgrade(db: Database) -> None:
    from alembic import command
    from alembic.config import Config

    with db.write() as session:
        if not db.is_sqlite:
            session.execute(text(f"SELECT pg_advisory_xact_lock({_POSTGRES_LOCK})"))
        config = Config(attributes={"connection": session.connection()})
        config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
        command.upgrade(config, "head")
