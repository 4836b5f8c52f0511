"""Every table, and bringing a database up to date."""

from importlib import import_module
from pathlib import Path

from backoffice import preferences  # noqa: F401
from backoffice.database import Base, Database


def migrate(db: Database) -> None:
    root = Path(__file__).parent
    for path in sorted(root.glob("*/tables.py")):
        import_module(f"backoffice.{path.parent.name}.tables")
    with db.write() as session:
        Base.metadata.create_all(session.connection())
