from playwright.sync_api import expect

from tests.browser.screens import drawer, fight_it_out, press, real_dice, screenshot
from tests.web.playing import Played


def test_a_new_gm_gets_hints_and_help(page):
    screenshot(page, "first-home")
    page.get_by_role("button", name="Play your first battle").click()
    press(page, "Begin the battle")
    expect(page.locator("#hints")).to_contain_text("Heroes declare first")
    with page.expect_popup() as opened:
        page.get_by_role("link", name="Declarations", exact=True).click()
    expect(opened.value.locator(":target")).to_have_text("The round")
    press(page, "No more hints")
    press(page, "Autoplay")
    expect(page.locator("#hints")).to_be_hidden()
    page.reload()
    expect(page.locator("#hints")).to_be_hidden()


def test_a_phone_signals_its_move_until_that_is_switched_off(screens, table):
    battle = Played(table.api)
    [waiting] = set(battle.now["sides"]) - {battle.now["decision"]["side"]}
    phone = screens.open(battle.seat(side=waiting)["url"], phone=True)
    phone.evaluate("window.buzzes = 0; navigator.vibrate = () => ++buzzes; null")
    phone.click("h1")
    title = phone.title()
    for switched_off in (False, True):
        battle.give()
        expect(phone).to_have_title(f"Your move · {title}")
        assert phone.evaluate("buzzes") == 1
        battle.post("undo")
        expect(phone).to_have_title(title)
        if not switched_off:
            drawer(phone, "seat")
            phone.get_by_role("switch", name="Chime and buzz").click()


def fight_each_first_battle(page):
    home = page.url
    for name in ("Miller's Bridge", "The Toll Tower", "Reed Ford"):
        page.goto(home)
        page.get_by_role("button", name=f"Fight {name}").click()
        press(page, "Begin the battle")
        press(page, "Autoplay")
        real_dice(page, 0)
        fight_it_out(page)
        expect(page.locator("#result")).to_contain_text("Victory for")


def test_each_games_first_battle_is_fought_to_a_result(page):
    fight_each_first_battle(page)
