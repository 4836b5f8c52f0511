"""Connections and transactions, alike on SQLite and PostgreSQL."""

import threading
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import UTC, datetime
from importlib.util import find_spec
from itertools import islice
from typing import Any, ClassVar, TypeVar

from sqlalchemy import (
    JSON,
    Connection,
    DateTime,
    Dialect,
    MetaData,
    Text,
    TypeDecorator,
    create_engine,
    event,
    make_url,
)
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.orm import DeclarativeBase, Session

from backoffice.errors import Unavailable
from backoffice.text import storable

BUSY_SECONDS = 120
LARGEST_ID = 2**31 - 1

Each = TypeVar("Each")


def now() -> datetime:
    return datetime.now(UTC)


class UtcTime(TypeDecorator[datetime]):
    """Stored without a zone, as SQLite must, and always read back as UTC."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


class Base(DeclarativeBase):
    # SQLite can alter only those constraints that have a name.
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ck": "ck_%(table_name)s_%(constraint_name)s",
        }
    )
    type_annotation_map: ClassVar = {datetime: UtcTime, str: Text, dict[str, Any]: JSON, list[str]: JSON}


class Database:
    """Transactions nest: one opened inside another on the same thread joins it."""

    def __init__(self, url: str) -> None:
        address = make_url(url)
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if self.is_sqlite:
            options: dict[str, Any] = {"connect_args": {"timeout": BUSY_SECONDS}}
        else:
            if not find_spec("psycopg"):
                raise Unavailable(
                    'PostgreSQL needs its driver. In the checkout, run: pip install ".[postgres]"'
                )
            address = address.set(drivername="postgresql+psycopg")
            options = {"connect_args": {"connect_timeout": 10}, "pool_pre_ping": True}
        # Parameters hold customers' words, which must not reach a log inside an exception.
        self.engine = create_engine(address, hide_parameters=True, pool_size=10, max_overflow=30, **options)
        if self.is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        self._writing = self.engine.execution_options(writing=True)
        # SQLite's waiting writers poll; behind a lock, this process's threads wake at once.
        self._writer: AbstractContextManager[Any] = threading.Lock() if self.is_sqlite else nullcontext()
        self._current = threading.local()

    @contextmanager
    def read(self) -> Iterator[Session]:
        if session := getattr(self._current, "session", None):
            yield session
            return
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """SQLite admits one writer at a time. For PostgreSQL, lock rows with `with_for_update`."""
        if session := getattr(self._current, "session", None):
            yield session
            return
        with self._writer, Session(self._writing, expire_on_commit=False) as session, session.begin():
            self._current.session = session
            try:
                yield session
            finally:
                self._current.session = None

    def insert(self, table: Any) -> sqlite.Insert | postgresql.Insert:
        """An INSERT that takes `on_conflict_do_update` and `on_conflict_do_nothing`."""
        return sqlite.insert(table) if self.is_sqlite else postgresql.insert(table)

    def close(self) -> None:
        self.engine.dispose()


def row_by_id(session: Session, table: type[Each], id: int | str, *, lock: bool = False) -> Each | None:
    """Takes any id that a person can type. A locked row is read afresh."""
    if isinstance(id, str):
        id = storable(id)
    elif not 0 < id <= LARGEST_ID:
        return None
    return session.get(table, id, with_for_update=lock or None, populate_existing=lock)


def batches(things: Iterable[Each], size: int = 2000) -> Iterator[list[Each]]:
    """A statement takes a limited number of parameters."""
    rest = iter(things)
    while batch := list(islice(rest, size)):
        yield batch


def _configure_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")
    connection.execute("PRAGMA secure_delete = ON")  # erased text leaves the file


def _begin_sqlite(connection: Connection) -> None:
    # A writer takes its lock first, so that what it reads still holds when it writes.
    writing = connection.get_execution_options().get("writing")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")
