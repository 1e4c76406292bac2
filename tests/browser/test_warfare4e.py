from playwright.sync_api import expect
from pytest import approx

from tests.browser.screens import drawer, fight, press, real_dice, screenshot, settle, share_of_the_screen, type_dice
from tests.helpers import SCENARIOS
from wartable.rulesets.warfare4e.ruleset import RULESET


def token(page, name):
    return page.locator(f'.token[data-name="{name}"]')


def spot(page, x, y):
    """Where a square's centre is on the screen."""
    page.locator("#frame").scroll_into_view_if_needed()
    script = "([x, y]) => new DOMPoint(x + .5, y + .5).matrixTransform(map.getScreenCTM()).toJSON()"
    point = page.evaluate(script, [x, y])
    return point["x"], point["y"]


def click(page, x, y):
    page.mouse.click(*spot(page, x, y))
    settle(page)


def drag(page, start, end):
    page.mouse.move(*spot(page, *start))
    page.mouse.down()
    page.mouse.move(*spot(page, *end), steps=3)
    page.mouse.up()
    settle(page)


def touch(page, *fingers):
    """Each finger slides from one point of the screen to another."""
    screen = page.context.new_cdp_session(page)
    for step in range(5):
        points = [{"x": x + (to_x - x) * step / 4, "y": y + (to_y - y) * step / 4} for (x, y), (to_x, to_y) in fingers]
        screen.send("Input.dispatchTouchEvent", {"type": "touchMove" if step else "touchStart", "touchPoints": points})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    settle(page)


def keys(page, *pressed):
    page.focus("#frame")
    for key in pressed:
        page.keyboard.press(key)
        settle(page)


def stands(page, name, x, y):
    expect(token(page, name)).to_have_attribute("data-squares", f"{x},{y} ")


def test_an_escalade_a_push_that_lifts_the_siege_an_opportunity_attack_and_a_capture(page):
    fight(page, SCENARIOS / "greywatch.yaml")
    says = page.locator("#says")
    drag(page, (4, 7), (13, 8))
    stands(page, "Red Lances", 13, 8)
    drag(page, (4, 2), (12, 9))
    drawer(page, "screen")
    page.locator("#pick-to-edit select").select_option("Yard Mangonel")
    press(page, "Edit", within=page.locator("#pick-to-edit"))
    page.get_by_label("HP", exact=True).fill("10")
    press(page, "Change it")
    real_dice(page, 0, 1)
    press(page, "Begin the battle")
    # Red Lances, Castellan's Own and Dawn Outriders go first, in that order.
    type_dice(page, 1, 2, 12, 20, 3, 4, 7, 8, 19, 9, 10, 13)
    expect(page.locator("#initiative li").first).to_contain_text("Red")

    page.mouse.move(*spot(page, 15, 6))
    expect(says).to_have_text("March to 15, 6.")
    click(page, 15, 6)
    press(page, "Escalade", "link")
    page.mouse.move(*spot(page, 16, 6))
    expect(says).to_have_text("Escalade The Keep. 55% to hit.")  # +10 against AC 20
    click(page, 16, 6)
    type_dice(page, 10)
    expect(token(page, "The Keep")).to_have_attribute("data-about", "Level 4 Fortification, 132 of 132 HP, besieged")
    press(page, "End the turn")

    expect(page.locator("#sheet")).to_contain_text("59 of 64 HP")
    press(page, "Hurl Back", "link")
    keys(page, "n", "Enter")
    type_dice(page, 15, "1 1")
    click(page, 14, 7)
    stands(page, "Red Lances", 14, 7)
    expect(page.locator("#log")).to_contain_text("The siege of The Keep was lifted.")
    keys(page, "e")

    # The plain way round provokes nobody, and a waypoint beside the Bridge Wardens does.
    page.mouse.move(*spot(page, 15, 7))
    expect(says).to_have_text("March to 15, 7.")
    page.keyboard.down("Shift")
    click(page, 13, 6)
    page.keyboard.up("Shift")
    page.mouse.move(*spot(page, 15, 7))
    expect(says).to_contain_text("Provokes Bridge Wardens")
    screenshot(page, "warfare4e-waypoint")
    drag(page, (12, 9), (15, 7))
    press(page, "Attack", within=page.locator("#choice"))
    type_dice(page, 11, "2 2")
    expect(page.locator("#sheet")).to_contain_text("47 of 56 HP")

    press(page, "Charge Yard Mangonel")
    type_dice(page, 7, "3 3")
    press(page, "Take control of Yard Mangonel")
    expect(page.locator(".token.side-0", has_text="Yard")).to_contain_text("56")
    expect(page.locator("#fallen")).to_contain_text("Dawn Outriders")
    screenshot(page, "warfare4e-captured")


def test_a_player_on_a_phone_taps_pinches_and_drags(table, screens):
    scenario = (SCENARIOS / "greywatch.yaml").read_text().replace("at: [6, 5]", "at: [9, 5]\n        initiative: 50")
    battle = table.api.post("/api/battles", content=scenario).json()["id"]
    seat = table.api.post(f"/api/battles/{battle}/seats", json={"side": "Free Companies"}).json()
    page = screens.open(seat["url"], phone=True, dark=True)
    expect(token(page, "Bridge Wardens")).to_have_attribute("data-about", "Heavy Infantry, unhurt")
    assert token(page, "Oaken Shields").bounding_box()["y"] + 40 < page.locator("#readout").bounding_box()["y"]

    page.touchscreen.tap(*spot(page, 12, 5))
    expect(page.locator("#says")).to_have_text("Charge Bridge Wardens. A fair chance to hit.")
    screenshot(page, "warfare4e-phone")
    page.touchscreen.tap(*spot(page, 10, 6))
    stands(page, "Oaken Shields", 9, 5)
    page.touchscreen.tap(*spot(page, 10, 6))
    stands(page, "Oaken Shields", 10, 6)

    # Two fingers, one of them on the token, spread from one square apart to two. What is between them stays put.
    (left, y), (right, _) = spot(page, 10, 6), spot(page, 11, 6)
    square = right - left
    touch(page, ((left, y), (left - square / 2, y)), ((right, y), (right + square / 2, y)))
    assert [*spot(page, 10, 6), *spot(page, 11, 6)] == approx([left - square / 2, y, right + square / 2, y], abs=2)
    stands(page, "Oaken Shields", 10, 6)
    touch(page, (spot(page, 10, 6), spot(page, 9, 6)))
    stands(page, "Oaken Shields", 9, 6)


def test_the_set_piece_fits_a_laptop_with_its_story_on_the_map_and_the_gm_moves_the_keep(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    fight(page, RULESET.examples["greywatch"])
    expect(page.locator("#place-names")).to_have_text("The Bridgehead")
    expect(token(page, "Yew Company").locator(".pennant")).to_have_text("HC")
    click(page, 17, 6)
    press(page, "Move it", "link")
    page.mouse.move(*spot(page, 17, 0))
    expect(page.locator("#says")).to_have_text("Move The Keep to 17, 0.")
    click(page, 17, 0)
    stands(page, "Wall Bows", 17, 0)
    press(page, "Begin the battle")
    assert page.evaluate("board.scrollHeight <= board.clientHeight")
    assert share_of_the_screen(page, "#frame") >= 0.6
    press(page, "Fit")
    for name in ("Wall Bows", "Red Lances", "Long Margaret"):
        expect(token(page, name)).to_be_in_viewport(ratio=0.99)
