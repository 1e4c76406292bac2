import json

from playwright.sync_api import expect

from tests.analysis.test_tide import DUEL
from tests.browser.screens import drawer, fight, press, screenshot


def test_the_line_draws_itself_and_the_aftermath_names_the_turn(page, tmp_path):
    (tmp_path / "duel.yaml").write_text(json.dumps(DUEL))
    fight(page, tmp_path / "duel.yaml")
    drawer(page, "screen")
    press(page, "Chart the tide of battle", "switch")
    expect(page.locator("#tide .tide-key")).to_contain_text("East", timeout=60_000)
    drawer(page, "screen")
    page.click("#ending > summary")
    press(page, "Call it for West")
    drawer(page, "odds")
    page.get_by_role("link", name="Turning points").click()
    expect(page.locator(".turning-points")).to_contain_text("The GM’s override", timeout=60_000)
    screenshot(page, "tide")
