"""Copying every row between SQLite and PostgreSQL."""

from typing import Any

from sqlalchemy import JSON, Connection, LargeBinary, Table, Text, cast, column, func, select, table, text

from backoffice.database import Database
from backoffice.schema import all_tables
from backoffice.text import storable

_BATCH = 2000
_BATCH_OF_FILES = 4


def kept_tables() -> list[Table]:
    """In foreign-key order. Sign-ins are left out, so that a restore revives none."""
    return [each for each in all_tables().sorted_tables if each.info.get("backed_up", True)]


def copy_rows(source: Database, target: Database) -> None:
    """Replaces the target's rows, all or nothing, with the source's as they stood at one moment."""
    options: dict[str, Any] = {} if source.is_sqlite else {"isolation_level": "REPEATABLE READ"}
    with source.engine.connect().execution_options(**options) as reading, target.write() as session:
        writing = session.connection()
        _empty(writing)
        for each in kept_tables():
            _copy_table(each, reading, writing)
            if each.autoincrement_column is not None:
                _set_last_id(each, writing, _last_id(each, reading))


def _empty(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        return  # only ever a new file
    names = [f'"{each.name}"' for each in all_tables().sorted_tables]
    # The ledger's triggers refuse to empty it.
    connection.exec_driver_sql("; ".join(f"ALTER TABLE {name} DISABLE TRIGGER USER" for name in names))
    # The index of words is no table of `Base`: a trigger refills it from the turns.
    connection.exec_driver_sql(f"TRUNCATE {', '.join(names)}, turn_words")
    connection.exec_driver_sql("; ".join(f"ALTER TABLE {name} ENABLE TRIGGER USER" for name in names))


def _copy_table(each: Table, reading: Connection, writing: Connection) -> None:
    # JSON travels as text, which is quicker and keeps SQL's NULL apart from JSON's null.
    as_text = {field.name for field in each.columns if isinstance(field.type, JSON)}
    rows = select(*(cast(field, Text) if field.name in as_text else field for field in each.columns))
    copy = table(each.name, *(column(f.name, None if f.name in as_text else f.type) for f in each.columns))
    size = _BATCH_OF_FILES if any(isinstance(f.type, LargeBinary) for f in each.columns) else _BATCH
    for batch in reading.execute(rows, execution_options={"yield_per": size}).partitions():
        names = each.columns.keys()
        writing.execute(copy.insert(), [dict(zip(names, map(_storable, row), strict=True)) for row in batch])


def _storable(value: object) -> object:
    return storable(value) if isinstance(value, str) else value


def _last_id(each: Table, connection: Connection) -> int:
    """Deleted rows count too, since other records may still name their ids."""
    highest = connection.scalar(select(func.max(each.autoincrement_column)))
    if connection.dialect.name == "sqlite":
        given = connection.scalar(
            text("SELECT seq FROM sqlite_sequence WHERE name = :name"), {"name": each.name}
        )
    else:
        given = connection.scalar(select(func.pg_sequence_last_value(_sequence(each))))
    return max(highest or 0, given or 0)


def _set_last_id(each: Table, connection: Connection, last: int) -> None:
    if connection.dialect.name == "sqlite":
        values = {"name": each.name, "last": last}
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif last:
        connection.execute(select(func.setval(_sequence(each), last)))


def _sequence(each: Table) -> Any:
    assert each.autoincrement_column is not None
    return func.pg_get_serial_sequence(each.name, each.autoincrement_column.name)
