"""The odds in New battle and the builder follow each edit."""

import re

from playwright.sync_api import expect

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
    expect(odds).to_contain_text(re.compile(r"Allies\s+100%, up from 0%"), timeout=SLOW)
    page.fill("[name=ours]", "500 flumphs")
    expect(odds).to_be_hidden()

    page.fill("[name=ours]", "500 pikemen")
    page.get_by_role("button", name="Open in the builder").click()
    expect(page.locator("#fault-list")).to_contain_text("No unit of Allies can hurt Dragon")
    odds.get_by_role("link", name="Dragon").first.click(timeout=SLOW)
    expect(page.locator("#prompt")).to_have_text("Dragon")
    expect(odds).not_to_have_attribute("data-poll-quickly", re.compile("."), timeout=SLOW)
    page.locator("select[name$='.type']").select_option("Infantry")
    expect(odds).not_to_contain_text("No unit of Allies", timeout=SLOW)
    expect(odds).not_to_contain_text("Before your last change")
