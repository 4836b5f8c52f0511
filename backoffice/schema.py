"""Every table, and bringing a database up to date."""

from importlib import import_module
from pathlib import Path

from backoffice import preferences  # noqa: F401
from backoffice.database import Base, Database


def migrate(db: Database) -> None:
    root = Path(__file__).parent
    modules = [
        import_module(f"backoffice.{path.parent.name}.tables") for path in sorted(root.glob("*/tables.py"))
    ]
    with db.write() as session:
        Base.metadata.create_all(session.connection())
        for module in modules:
            for statement in getattr(module, "DDL", {}).get(db.engine.dialect.name, []):
                session.connection().exec_driver_sql(statement)
