import re

from playwright.sync_api import expect

from tests.browser.screens import drawer, fight, press, screenshot
from tests.helpers import SKIRMISH
from tests.server import Server


def test_a_plug_in_is_played_on_the_plain_board_and_its_save_waits_for_it(
    with_skirmish, screens, tmp_path, monkeypatch
):
    with Server(tmp_path) as table:
        page = screens.open(table.link)
        page.set_viewport_size({"width": 1366, "height": 768})
        fight(page, SKIRMISH / "skirmish/prepare/examples/skirmish.yaml")
        press(page, "Begin the battle")
        expect(page.get_by_role("button", name="Charge Shield Wall")).to_contain_text("55% to hit")
        press(page, "Charge Shield Wall")
        expect(page.locator("#army-1")).to_contain_text("exposed")
        press(page, "Edit Millhands", "link")
        page.get_by_label("Hits").fill("2")
        press(page, "Change it")
        expect(page.locator("#army-0")).to_contain_text("2 of 8 hits")
        screenshot(page, "skirmish")

        battle = f"/api/battles/{page.url.split('/')[4]}"
        phone = screens.open(table.api.post(f"{battle}/seats", json={"side": "Reavers"}).json()["url"], phone=True)
        expect(phone.locator("#army-0")).to_contain_text("Fowlers")
        expect(phone.locator("#army-0")).not_to_contain_text(re.compile("Riders|hits|Defence"))
        press(page, "Strike Bog Troll")
        press(page, "Guard")
        expect(phone.locator("#plain-orders")).to_contain_text("Strike Fowlers")
        screenshot(phone, "skirmish-phone")

        drawer(page, "screen")
        page.click("#ending summary")
        press(page, "Let the opponent fight it out")
        expect(page.locator("#result")).to_be_visible()

        monkeypatch.undo()
        table.restart()
        assert "'skirmish', which is not installed" in table.api.get(battle).json()["error"]
