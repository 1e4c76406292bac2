"""A stranger's game can have a map of squares in the builder, at the table and on the stage."""

import os
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.screens import press, screenshot
from tests.browser.test_builder import drag
from tests.server import Server

ROOT = Path(__file__).parents[2]


@pytest.fixture
def with_moat(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("site-packages")
    (about := folder / "moat-1.dist-info").mkdir()
    (about / "METADATA").write_text("Metadata-Version: 2.1\nName: moat\nVersion: 1\n")
    (about / "entry_points.txt").write_text("[wartable.rulesets]\nmoat = tests.kit.moat:RULESET\n")
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join([str(folder), str(ROOT)]))


def test_water_that_is_painted_in_the_builder_bars_the_way_at_the_table_and_shows_on_the_stage(
    with_moat, screens, tmp_path
):
    with Server(tmp_path) as table:
        page = screens.open(table.link)
        page.set_viewport_size({"width": 1366, "height": 768})
        page.goto(f"{table.url}/library")
        page.set_input_files("input[type=file]", ROOT / "tests/kit/moat/moat.yaml")
        page.get_by_role("button", name="Import", exact=True).click()
        press(page, "The field", "link")
        page.get_by_label("Moat", exact=True).check()
        drag(page, (2, 2), (2, 3))
        screenshot(page, "moat-builder")

        page.get_by_role("button", name="Fight", exact=True).click()
        press(page, "Begin the battle")
        expect(page.locator("#moat #water")).to_have_attribute("d", re.compile("M"))
        expect(page.get_by_role("button", name="Eelers walks to 2, 1")).to_be_visible()
        for wet in ("2, 2", "2, 3", "3, 2"):
            expect(page.get_by_role("button", name=f"Eelers walks to {wet}")).to_have_count(0)
        press(page, "Eelers walks to 2, 1")
        expect(page.locator("[data-band=Eelers]")).to_have_attribute("cy", "1.5")
        screenshot(page, "moat-table")

        with page.expect_popup() as opened:
            press(page, "Stage")
        stage = opened.value
        expect(stage.locator("#ground #water")).to_have_attribute("d", page.locator("#moat #water").get_attribute("d"))
        expect(stage.get_by_text("Eelers", exact=True).first).to_be_visible()
        screenshot(stage, "moat-stage")
