from playwright.sync_api import expect

from tests.browser.screens import drawer, fight, press, screenshot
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


def test_an_events_banner_comes_before_what_it_brings(page):
    fight(page, SCENARIOS / "castle-dawn.yaml")
    press(page, "Begin the battle")
    with page.expect_popup() as opened:
        press(page, "Stage")
    stage = opened.value
    stage.wait_for_selector("#caption")
    drawer(page, "story")
    press(page, "Set it off")
    stage.locator("#spotlight .banner", has_text="A shadow crosses the walls").wait_for()
    dragon = stage.locator(".piece", has_text="Red Dragon")
    assert dragon.count() == 0
    expect(dragon).to_have_count(1)
