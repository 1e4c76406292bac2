from playwright.sync_api import expect

from tests.browser.screens import fight, press, screenshot
from tests.browser.test_seats import attack
from tests.helpers import SCENARIOS


def test_the_stage_opens_in_one_click_plays_an_order_and_jumps_on_undo(page):
    fight(page, SCENARIOS / "mirror.yaml")
    with page.expect_popup() as opened:
        press(page, "Stage")
    stage = opened.value
    stage.set_viewport_size({"width": 1920, "height": 1080})
    stage.emulate_media(reduced_motion="reduce")
    expect(stage.locator("#caption")).to_have_text("East against West")

    press(page, "Begin the battle")
    expect(stage.locator("#spotlight .banner")).to_have_text("Round 1")
    side, enemy = ("East", "West") if "East" in page.inner_text("#turn h2") else ("West", "East")
    attack(page, f"{side} 1", f"{enemy} 2")
    expect(stage.locator("#spotlight .roller")).to_have_text(f"{side} 1 Attack against {enemy} 2")
    assert stage.evaluate("document.querySelector('#spotlight').getAnimations({subtree: true}).length") == 0
    expect(stage.locator("#caption")).to_contain_text(f"{side} 1 attacked {enemy} 2")
    screenshot(stage, "stage")

    press(page, "Undo")
    expect(stage.locator("#stage")).to_have_attribute("data-step", "1")
