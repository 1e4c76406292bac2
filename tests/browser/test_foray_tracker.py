import json

import pytest
from playwright.sync_api import expect

from tests.browser.screens import fight, press, screenshot, settle
from tests.browser.test_seats import seat
from tests.rulesets.foray5e.rules.foray.test_foray_ways import GIFTED, LEGEND

CARD = {"ancestry": "Orc", "experience": "Regular", "equipment": "Medium", "type": "Infantry", "size": "d8"}


@pytest.fixture
def laptop(page, tmp_path):
    """The GM's screen, at the first declarations. Ann acts first, and the enemy last."""
    heroes = [
        hero | {"initiative": 90 - 25 * place} for place, hero in enumerate([*GIFTED, {"name": "Di", "level": 7}])
    ]
    sides = [
        {"name": "Marchers", "units": [{"name": "Pikes", **CARD}], "heroes": heroes},
        {"name": "Horde", "units": [{"name": "Spears", **CARD, "commander": LEGEND}, {"name": "Axes", **CARD}]},
    ]
    file = tmp_path / "raid.json"
    file.write_text(
        json.dumps({"ruleset": "foray5e", "name": "Raid", "options": {"victory_rush": True}, "sides": sides})
    )
    page.set_viewport_size({"width": 1366, "height": 768})
    fight(page, file)
    press(page, "Begin the battle")
    return page


def armies_hold(page):
    for _ in range(2):
        press(page, "No more orders this round")


def fits(page):
    page.wait_for_function("() => board.scrollHeight <= board.clientHeight")


def test_a_foray_on_our_own_mat_takes_three_clicks_besides_the_summons(laptop):
    page, clicks = laptop, []

    def click(name):
        clicks.append(name)
        press(page, name, within=page.locator("#board"))

    click("Party foray")
    click("On our own mat")
    armies_hold(page)
    expect(page.locator("#tracker .blocks")).to_contain_text("Legendary actions 2 a round")
    for _ in range(3):
        press(page, "Count 20: Summon 1d8 minions")
    fits(page)
    screenshot(page, "foray5e-own-mat")
    click("Won")
    expect(page.locator("#latest")).to_contain_text("Victory Rush")
    expect(page.locator("#latest")).to_contain_text("Ann: up to 3 hit dice")
    assert len(clicks) == 3
    expect(page.locator("#way select")).to_have_value("own mat")


def test_the_tracker_on_a_laptop_and_on_a_players_phone(laptop, screens):
    page, tracker = laptop, laptop.locator("#tracker")
    press(page, "How would a foray go?", "link")
    expect(page.locator("#prospects tbody tr")).to_have_count(2)
    screenshot(page, "foray5e-prospects")
    press(page, "Party foray")
    press(page, "Track it here")
    armies_hold(page)

    tracker.locator(".brief .meter[aria-label=Grim]").click()
    page.keyboard.type("9")
    page.keyboard.press("Enter")
    expect(page.locator("#latest")).to_contain_text("Ann hurt Grim. Grim took 9")
    press(page, "Drop one")
    expect(tracker).to_contain_text("7/8")
    tracker.locator("#by-hand > summary").click()
    tracker.locator("#condition summary").click()
    tracker.locator("#condition").get_by_label("Who").select_option("Minions")
    tracker.locator("#condition").get_by_label("how many").fill("5")
    tracker.locator("#condition").get_by_label("Condition", exact=True).fill("stunned")
    press(page, "Give it")
    expect(tracker.locator(".minion.marked")).to_have_count(5)
    tracker.locator("#by-hand > summary").click()
    tracker.locator("summary", has_text="Fireball").click()
    fits(page)
    screenshot(page, "foray5e-tracker")
    press(page, "End the turn")
    expect(tracker).to_contain_text("Grim’s legendary action")
    expect(tracker.locator(".features")).to_contain_text("Mist. It slips away.")
    screenshot(page, "foray5e-legendary")

    phone = seat(page, screens, "Bo", phone=True)
    expect(phone.locator("#turn-panel")).to_contain_text("Bo, out of turn")
    phone.get_by_role("textbox", name="Change the hit points of Bo").fill("12")
    phone.keyboard.press("Enter")
    settle(phone)
    expect(phone.locator("#tracker")).to_contain_text("40/52")
    screenshot(phone, "foray5e-tracker-phone")
    phone.click("#by-hand > summary")
    press(phone, "Keep hit points on the sheet")
    press(phone, "Down", exact=True)
    expect(phone.locator("#latest")).to_contain_text("Bo fell.")
