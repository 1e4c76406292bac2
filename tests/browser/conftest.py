"""`table` is a real server, and `page` is the GM's browser at it. Screenshots go to `screenshots/`."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.screens import Screens
from tests.server import Server

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("WARTABLE_CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        reason = "no Chromium on PATH or in WARTABLE_CHROMIUM"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=Path(chromium), args=QUIET)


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
