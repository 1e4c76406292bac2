"""The odds in New battle and the builder follow each edit."""

import json
import re

from playwright.sync_api import expect

from tests.analysis.sieges import siege
from tests.browser.screens import screenshot

SLOW = 60_000


def test_the_odds_follow_the_words_and_then_the_builder(screens, table):
    page = screens.open(table.link)
    odds = page.locator("#live-odds")
    expect(odds).to_be_hidden()
    page.fill("[name=ours]", "500 pikemen")
    page.fill("[name=theirs]", "a dragon")
    expect(odds).to_contain_text(re.compile(r"Allies\s+0%"), timeout=SLOW)
    expect(odds).to_contain_text("No unit of Allies can hurt Dragon")
    expect(odds).not_to_have_attribute("data-poll-quickly", re.compile("."), timeout=SLOW)

    page.fill("[name=ours]", "9000 archers")
    expect(odds).to_contain_text(re.compile(r"Allies\s+100%,\sup from 0%"), timeout=SLOW)
    screenshot(page, "new-battle-odds")
    page.fill("[name=ours]", "500 flumphs")
    expect(odds).to_be_hidden()

    page.fill("[name=ours]", "500 pikemen")
    page.get_by_role("button", name="Open in the builder").click()
    expect(page.locator("#fault-list")).to_contain_text("No unit of Allies can hurt Dragon")
    odds.get_by_role("link", name="Dragon").first.click(timeout=SLOW)
    expect(page.locator("#prompt")).to_have_text("Dragon")
    expect(odds).not_to_have_attribute("data-poll-quickly", re.compile("."), timeout=SLOW)
    page.locator("[name$='.creature']").select_option("Ogre")
    expect(odds).not_to_contain_text("No unit of Allies", timeout=SLOW)
    expect(odds).not_to_contain_text("Before your last change")


def test_the_gate_that_cannot_be_hurt_is_told_mended_and_balanced(screens, table, tmp_path):
    (file := tmp_path / "siege.json").write_text(json.dumps(siege()))
    page = screens.open(table.link.replace("/?", "/library?"))
    page.locator("input[type=file]").first.set_input_files(file)
    page.get_by_role("button", name="Import", exact=True).click()
    odds = page.locator("#live-odds")
    expect(odds).to_contain_text("Change Gate from Toughness 24 to 14, and the chance for Host is", timeout=SLOW)
    screenshot(page, "live-odds")
    odds.get_by_role("button", name="Make that change").click()
    expect(odds).to_contain_text("up from 0%", timeout=SLOW)
    expect(page.locator("#fault-list")).not_to_contain_text("can hurt")
    page.get_by_role("button", name="Undo the change to Gate").click()
    expect(page.locator("#fault-list")).to_contain_text("can hurt Gate")

    page.get_by_role("button", name="Forecast and balance").click()
    expect(page.locator("#forecast .reasons")).to_contain_text("is never met", timeout=SLOW)
    page.click("#locks summary")
    for name in ("Gate", "Guard", "Hold out", "The number of units"):
        page.get_by_label(name, exact=True).check()
    page.get_by_role("button", name="Balance", exact=True).click()
    expect(page.locator("#balanced")).to_contain_text("Nothing that is not locked is left", timeout=SLOW)
    screenshot(page, "balance-locked")

    expect(page.locator("#forecast .obvious")).to_contain_text("Change Gate from Toughness 24 to 14", timeout=SLOW)
    page.get_by_role("button", name="Make that change").click()
    expect(page.locator("#changes")).to_have_text("Change Gate from Toughness 24 to 14")
    expect(page.locator("#forecast .reasons")).not_to_contain_text("no unit of Host", timeout=SLOW)
    page.get_by_role("button", name="Keep this copy").click()
    expect(page.locator("#fault-list")).not_to_contain_text("can hurt")


def test_a_reason_for_an_example_leads_to_its_row(page):
    page.get_by_role("button", name="Forecast The Salt Road").click()
    link = page.locator("#forecast .reasons a").first
    link.click(timeout=SLOW)
    expect(page.locator("tr:target")).to_be_visible()
