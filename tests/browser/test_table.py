"""The page round the board. In the mirror battle, Attack and Power are +3."""

from playwright.sync_api import expect

from tests.browser.screens import drawer, press, screenshot, settle
from tests.web.playing import Played


def opened(page, table, scenario):
    played = Played(table.api, scenario)
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(table.url + played.page)
    return played


def test_a_total_is_called_boosted_and_confirmed(page, screens, table):
    played = opened(page, table, "mirror")
    for side in (0, 1):
        played.switch("real dice", side)
    phone = screens.open(played.seat(side=played.now["decision"]["side"])["url"], phone=True)
    played.give()
    page.click(".boost > summary")
    page.select_option(".boost select", "advantage")
    expect(phone.locator("#dice")).to_contain_text("with advantage")
    screenshot(page, "table-dice")
    screenshot(phone, "table-dice-phone")

    page.fill("#called", "30")
    page.fill("[name='order.modifier']", "2")
    press(page, "Enter the dice")  # while the modifier is still on its way
    expect(page.locator("#confirm-call")).to_contain_text("gives 6 to 25")
    page.keyboard.press("Enter")
    expect(page.locator("#latest")).to_contain_text("Attack 30")
    expect(page.locator("#called")).to_be_focused()
    expect(page.locator(".boost select")).to_have_value("")


def test_the_story_and_an_edit_fit_the_screen(page, screens, table):
    played = opened(page, table, "castle-dawn")
    phone = screens.open(played.seat(side="Defenders")["url"], phone=True)
    drawer(page, "story")
    press(page, "Set it off")
    expect(phone.locator(".banner")).to_contain_text("A shadow crosses the walls")
    screenshot(page, "table-story")
    screenshot(phone, "table-story-phone")
    assert page.evaluate("document.documentElement.scrollHeight") == 768
    expect(phone.locator("#latest")).to_be_in_viewport(ratio=1)
    press(phone, "Close", within=phone.locator(".banner"))

    page.goto(f"{page.url}?edit=Castle+Guard")
    page.fill("[name='order.values.remaining']", "2")
    expect(page.locator(".preview")).to_contain_text("remaining from 6 to 2")
    press(page, "Change it")
    expect(phone.locator("#latest")).to_contain_text("Castle Guard")
    expect(phone.locator(".banner")).to_be_hidden()


def test_a_double_click_acts_once_and_a_press_behind_a_slow_reply_waits_its_turn(page, table):
    played = opened(page, table, "mirror")
    page.goto(f"{table.url}{played.page}seating")
    page.click("#own-links > summary")
    east, west = (page.get_by_role("button", name=f"All of {side}") for side in ("East", "West"))
    east.dblclick(delay=150)
    settle(page)
    expect(page.locator(".seat")).to_have_count(1)

    held = []
    page.route("**/seating", lambda route: held.append(route), times=1)
    east.click()
    west.click()
    east.click()
    expect(page.locator("#notice")).to_contain_text("still working on it")
    held[0].continue_()
    expect(page.locator(".seat h3")).to_have_text(["West", "East", "East"])

    page.clock.install()
    page.route("**/seating", lambda route: held.append(route), times=1)
    west.click()
    page.clock.fast_forward(21_000)
    expect(page.locator("#notice")).to_contain_text("has not answered in 20 seconds")
