"""`table` is a real server, and `page` is the GM's browser at it. Screenshots go to `screenshots/`."""

import pytest

pytest.importorskip("playwright")

from playwright.sync_api import sync_playwright

from tests.browser.programs import QUIET, chromium
from tests.browser.screens import Screens
from tests.server import Server


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=QUIET)


@pytest.fixture
def table(tmp_path):
    with Server(tmp_path / "data") as server:
        yield server


@pytest.fixture
def screens(browser):
    opened = Screens(browser)
    yield opened
    opened.close()
    assert not opened.errors


@pytest.fixture
def page(screens, table):
    return screens.open(table.link)
