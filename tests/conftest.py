import os
import uuid

import pytest
from hypothesis import settings as hypothesis_settings
from sqlalchemy import create_engine, make_url

from backoffice.database import Database
from backoffice.schema import migrate
from backoffice.settings import Settings

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

# A developer's own keys and servers stay out of the tests and of the processes that they start.
for name in list(os.environ):
    if name.startswith(("SUPPORTDESK_", "OPENAI_", "ANTHROPIC_")) and name != "SUPPORTDESK_MODELS":
        del os.environ[name]
Settings.model_config["env_file"] = None


@pytest.fixture
def postgres_url():
    """An empty database on the server that TEST_POSTGRES_URL names."""
    if not (server := os.environ.get("TEST_POSTGRES_URL")):
        pytest.skip("set TEST_POSTGRES_URL to run on PostgreSQL too")
    url = make_url(server).set(drivername="postgresql+psycopg")
    name = f"test_{uuid.uuid4().hex}"
    admin = create_engine(url, isolation_level="AUTOCOMMIT")
    with admin.connect() as connection:
        connection.exec_driver_sql(f"CREATE DATABASE {name}")
        yield url.set(database=name).render_as_string(hide_password=False)
        connection.exec_driver_sql(f"DROP DATABASE {name} WITH (FORCE)")
    admin.dispose()


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path / 'test.sqlite'}"
    return request.getfixturevalue("postgres_url")


@pytest.fixture
def db(database_url):
    """An empty database of each kind."""
    database = Database(database_url)
    migrate(database)
    yield database
    database.close()


@pytest.fixture
def settings(tmp_path):
    return Settings(home=tmp_path / "home")


@pytest.fixture
def desk(settings):
    """An empty desk on SQLite."""
    from supportdesk.desk import Desk

    with Desk(settings) as desk:
        yield desk
