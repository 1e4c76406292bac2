from playwright.sync_api import expect

from tests.browser.screens import drawer, fight, press, screenshot
from tests.helpers import SCENARIOS


def test_the_panel_refines_and_is_dropped_when_the_battle_moves_on(page):
    fight(page, SCENARIOS / "harrow-ford.yaml")
    press(page, "Begin the battle")
    drawer(page, "odds")
    press(page, "Forecast")
    fought = page.locator("#forecast .fought")
    first = fought.text_content(timeout=60_000)
    expect(fought).not_to_have_text(first)
    assert int(fought.text_content().split()[0].replace(",", "")) > int(first.split()[0])
    expect(page.locator("#forecast")).to_contain_text("played steady")
    page.click("#advice > summary")
    screenshot(page, "forecast")
    page.click("#steady-order button")
    expect(page.locator("#forecast .chances")).to_have_count(0)


def test_a_lopsided_battle_is_balanced_and_fought(page, tmp_path):
    bows = "ancestry: Human, equipment: Light, type: Archers, size: d4"
    (tmp_path / "ford.yaml").write_text(f"""
        ruleset: foray5e
        name: Ford
        sides:
          - {{name: East, units: [{{name: Longbows, experience: Elite, {bows}}}]}}
          - {{name: West, units: [{{name: Slings, experience: Regular, {bows}}}]}}
    """)
    fight(page, tmp_path / "ford.yaml")
    drawer(page, "odds")
    page.get_by_role("button", name="Balance").click()
    page.get_by_label("should win").fill("50")
    press(page, "Balance")
    expect(page.locator("#balanced li").first).to_be_visible(timeout=90_000)
    # The page's seed is its own, so how near it gets is for tests/analysis/test_balance.py.
    expect(page.locator("#balanced")).to_contain_text("With these changes, East won")
    screenshot(page, "balance")
    page.get_by_role("button", name="Fight the balanced battle").click()
    expect(page.locator("#opening")).to_be_visible()


def test_the_gm_picks_the_opponent(page):
    fight(page, SCENARIOS / "mirror-warfare4e.yaml")
    drawer(page, "screen")
    west = page.locator("#tools-0")
    west.get_by_label("Hand it over").select_option("cunning")
    press(page, "the battle", within=west)
    expect(west).to_contain_text("The opponent plays it: cunning")
    west.scroll_into_view_if_needed()
    screenshot(page, "opponent")
