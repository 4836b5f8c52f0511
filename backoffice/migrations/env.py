"""Alembic's entry point. The app passes its connection; the `alembic` command uses the settings' database."""

from alembic import context
from sqlalchemy import Connection

from backoffice.database import Database
from backoffice.schema import all_tables, is_declared
from backoffice.settings import load_settings


def run(connection: Connection) -> None:
    context.configure(
        connection, target_metadata=all_tables(), include_name=is_declared, render_as_batch=True
    )
    context.run_migrations()


if connection := context.config.attributes.get("connection"):
    run(connection)
else:
    with Database(load_settings().database).write() as session:
        run(session.connection())
