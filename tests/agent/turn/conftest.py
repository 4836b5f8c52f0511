import shutil

import pytest

from tests.model_shop import ModelShop
from tests.model_standin import ModelStandin


@pytest.fixture(scope="session")
def stocked_home(tmp_path_factory):
    home = tmp_path_factory.mktemp("stocked")
    with ModelStandin() as model, ModelShop(home, model) as shop:
        shop.stock()
    return home


@pytest.fixture
def home(stocked_home, tmp_path):
    return shutil.copytree(stocked_home, tmp_path / "home")


@pytest.fixture
def model():
    with ModelStandin() as model:
        yield model


@pytest.fixture
def shop(home, model):
    with ModelShop(home, model) as shop:
        yield shop


@pytest.fixture
def builtin_shop(home, model):
    with ModelShop(home, model, model="builtin") as shop:
        yield shop
