import os

import pytest
from fastapi.testclient import TestClient
from hypothesis import settings

from tests.helpers import SKIRMISH, python
from tests.server import KEY
from wartable.web.app import create_app

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=50)
settings.load_profile("seeded")

# Set for every process that a test starts, too. `test_seeds.py` holds that no dice can come from anywhere else.
os.environ["WARTABLE_SEED"] = "7340512986120457"
os.environ["PYTHONWARNINGS"] = "error::DeprecationWarning"


def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.parent.name == "browser":
            item.add_marker(pytest.mark.browser)


@pytest.fixture
def app(tmp_path):
    return create_app(tmp_path, KEY)


@pytest.fixture
def gm(app):
    """The GM's client of a table that runs in this process."""
    with TestClient(app, base_url="http://127.0.0.1", headers={"Authorization": f"Bearer {KEY}"}) as client:
        yield client


@pytest.fixture(scope="session")
def skirmish_installed_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site-packages")
    pip = ["-W", "ignore", "-m", "pip"]  # its own deprecations are not ours
    python(*pip, "install", "--no-deps", "--no-build-isolation", "--no-index", "--target", folder, SKIRMISH)
    return folder


@pytest.fixture
def with_skirmish(skirmish_installed_in, monkeypatch):
    """The tutorial's game is installed, for the processes that this test starts."""
    monkeypatch.setenv("PYTHONPATH", str(skirmish_installed_in), prepend=os.pathsep)
