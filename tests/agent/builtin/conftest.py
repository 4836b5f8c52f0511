import pytest

from backoffice.settings import Settings
from benchmarks.conversations import furnish
from supportdesk.desk import Desk


@pytest.fixture(scope="package")
def shop(tmp_path_factory):
    """A desk with the sample shop's documents, which these tests share."""
    with Desk(Settings(home=tmp_path_factory.mktemp("shop"))) as desk:
        furnish(desk)
        yield desk
