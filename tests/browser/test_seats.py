from playwright.sync_api import expect

from tests.browser.screens import drawer, fight, fight_it_out, press, real_dice, screenshot, settle, type_dice
from tests.helpers import SCENARIOS


def card(page, name):
    return page.locator(".unit").filter(has=page.locator("h3", has_text=name))


def seat(page, screens, name, **kind):
    page.get_by_role("link", name="Invite players").click()
    page.click("#own-links > summary")
    press(page, name)
    link = page.get_by_role("link", name="Open this seat").first.get_attribute("href")
    page.get_by_role("link", name="Back to the battle").click()
    return screens.open(link, **kind)


def attack(phone, unit, target, *dice):
    press(phone, unit, "link")
    card(phone, target).get_by_role("button", name="Attack").dblclick()
    settle(phone)
    type_dice(phone, *dice)


def strength(page, name):
    return expect(card(page, name).get_by_role("img"))


def test_a_gm_and_two_phones_fight_through_a_dropped_connection_and_a_restart(page, screens, table):
    fight(page, SCENARIOS / "mirror.yaml")
    east = seat(page, screens, "All of East", phone=True)
    west = seat(page, screens, "All of West", phone=True, dark=True)
    real_dice(page, 0, 1)
    press(page, "Begin the battle")
    page.fill("#called", "7")
    type_dice(east, 18)
    expect(page.locator("#dice")).to_contain_text("West")
    expect(page.locator("#called")).to_have_value("")
    type_dice(west, 2)

    # A half-filled form and its focus outlast another screen's order.
    drawer(page, "screen")
    page.select_option("#pick-to-edit select", "West 6")
    press(page, "Edit", within=page.locator("#pick-to-edit"))
    morale = page.locator(".editing").get_by_label("Morale", exact=True)
    morale.fill("9")
    expect(east.locator("#prompt")).to_contain_text("Your move")
    attack(east, "East 1", "West 1", 10, 10)  # +3 against 13, twice
    strength(page, "West 1").to_have_accessible_name("Strength 5 of 6")
    strength(west, "West 1").to_have_accessible_name("Strength 5 of 6")
    strength(east, "West 1").to_have_count(0)
    expect(morale).to_have_value("9")
    expect(morale).to_be_focused()
    press(page, "Close", "link")

    east.context.set_offline(True)
    attack(west, "West 1", "East 2", 10)
    screenshot(west, "seat-dice")
    table.restart()
    expect(east.locator("#offline")).to_be_visible()
    type_dice(west, 10)
    strength(page, "East 2").to_have_accessible_name("Strength 5 of 6")
    strength(east, "East 2").to_have_accessible_name("Strength 6 of 6")
    east.context.set_offline(False)
    strength(east, "East 2").to_have_accessible_name("Strength 5 of 6")
    expect(east.locator("#offline")).to_be_hidden()
    screenshot(east, "seat-orders")

    real_dice(page, 0, 1)
    fight_it_out(page)
    for phone in (east, west):
        expect(phone.locator("#result h2")).to_have_text(page.locator("#result h2").text_content())
        expect(phone.get_by_role("button", name="Undo")).to_have_count(0)

    page.get_by_role("link", name="Invite players").click()
    screenshot(page, "seats")
    page.once("dialog", lambda question: question.accept())
    press(page, "Revoke")
    expect(west.locator("main")).to_contain_text("The GM has revoked this seat")
    expect(east.locator("#result")).to_be_visible()
