import re

from playwright.sync_api import expect

from tests.browser.screens import fight, press, real_dice, screenshot, settle, share_of_the_screen, type_dice, unfold
from tests.browser.test_seats import seat
from tests.helpers import SCENARIOS
from wartable.rulesets.exalted2e.ruleset import RULESET

SALT_ROAD = SCENARIOS / "salt-road.yaml"


class Staging:
    """Orders through the API, which is far quicker than clicks for getting to the moments that matter."""

    def __init__(self, table, battle_id):
        self.api, self.address = table.api, f"/api/battles/{battle_id}"

    def give(self, *orders):
        """A number is what the awaited dice come to."""
        battle = self.api.get(self.address).json()
        for order in orders:
            order = {"do": "dice", "total": order} if isinstance(order, int) else order
            reply = self.api.post(f"{self.address}/orders", json={"revision": battle["revision"], "order": order})
            assert reply.is_success, reply.text
            battle = reply.json()
        return battle


def change(name, **values):
    return {"do": "set", "unit": name, "values": values}


def shown(page, battle):
    expect(page.locator("#live")).to_have_attribute("data-revision", str(battle["revision"]))


def sheet(page, name):
    return page.locator(".sheet").filter(has=page.locator("h3", has_text=name))


def test_a_duel_a_perfect_parry_a_succession_a_rout_and_a_reform(page, table):
    fight(page, SALT_ROAD)
    stage = Staging(table, page.url.split("/")[-2])
    expect(sheet(page, "Salt Levy")).to_contain_text("rating 7 from Tarn")
    expect(sheet(page, "Road Auxiliaries")).to_contain_text("1 relay missing")
    real_dice(page, 0, 1)

    # The levy acts on tick 0 and the wing on tick 3. They meet, and both hold. The others take no part.
    idle = [change(name, next_tick=99) for name in ("Dune Bows", "Road Auxiliaries")]
    shown(page, stage.give({"do": "begin"}, 6, 0, 3, 1, *idle, change("Salt Levy", x=1490, y=250), 1, 1))
    expect(page.locator("#desk")).to_contain_text("8 dice +7 against DV 7")
    press(page, "Attack First Wing")
    unfold(page.get_by_label("Extra dice")).fill("2")
    type_dice(page, "2 2 3 4 5 6 6 6 6 6", 1)
    expect(page.locator("#log")).to_contain_text("Attack 7 against 7")

    page.click("#refused summary")
    expect(page.locator("#refused")).to_contain_text("A hero never snipes")
    screenshot(page, "exalted2e-following-up")
    press(page, "Challenge Sable")
    press(page, "Accept the duel")
    screenshot(page, "exalted2e-duel")
    press(page, "Strike")
    press(page, "Furious Blow")
    type_dice(page, 12, 7)
    expect(page.locator("#army-1 .gone")).to_have_text("Sable fallen")

    shown(page, stage.give({"do": "done", "unit": "Salt Levy"}, change("Salt Levy", next_tick=9)))
    unfold(page.get_by_label("Unbroken Line")).select_option("ask")  # this blow is not a dangerous one
    settle(page)
    press(page, "Attack Salt Levy")
    screenshot(page, "exalted2e-charm-question")
    press(page, "Unbroken Line")
    type_dice(page, 3)
    expect(sheet(page, "Salt Levy")).to_contain_text("31 motes")

    shown(page, stage.give(change("Ondine", wounds=7), change("Salt Levy", formation="unordered")))
    expect(sheet(page, "Salt Levy").locator(".chain li").first).to_contain_text("Tarn commander")

    # Unordered, the levy checks against 3 on losing a dot, and with no success loses the other three.
    press(page, "Attack Salt Levy")
    press(page, "No Charm")
    type_dice(page, 5, 7, 0, 3)
    expect(page.locator("#army-0 .gone")).to_contain_text("Salt Levy scattered; Tarn or Veil can reform it")
    screenshot(page, "exalted2e-rout")

    press(page, "Guard", exact=True)
    press(page, "Reform Salt Levy")
    type_dice(page, 1)
    expect(sheet(page, "Salt Levy")).to_contain_text("43 members, unordered")
    expect(sheet(page, "Salt Levy").locator(".chain li").first).to_contain_text("Veil commander")


def test_the_set_piece_fits_a_laptop_and_the_gm_moves_a_unit_by_clicking(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    fight(page, RULESET.examples["hama-terraces"])
    press(page, "Begin the battle")
    field = page.locator("#field-wide")
    expect(field.locator(".place")).to_have_text("The Sluice")
    assert page.locator("#board").evaluate("board => board.scrollHeight <= board.clientHeight")
    assert share_of_the_screen(page, "#ground") >= 0.6
    screenshot(page, "exalted2e-set-piece")

    unfold(sheet(page, "Bargemen")).locator("summary").first.click()
    screenshot(page, "exalted2e-sheet")
    press(page, "Move Bargemen", "link")
    field.locator(".place rect").click()
    settle(page)
    press(page, "Put Bargemen here")
    expect(page.locator("#log")).to_contain_text(re.compile(r"x from 50 to (89|90)\d"))  # the middle of the sluice


def test_a_player_on_a_phone_taps_an_enemy_and_the_ground(screens, table):
    battle = table.api.post("/api/battles", content=SALT_ROAD.read_bytes()).json()
    stage = Staging(table, battle["id"])
    while (first := battle["decision"]["orders"][0]).get("unit") != "Dune Bows":
        waiting = {"do": "guard", "unit": first["unit"]} if "unit" in first else first
        battle = stage.give(waiting)
    seat = table.api.post(f"{stage.address}/seats", json={"side": "Caravan League"}).json()
    phone = screens.open(seat["url"], phone=True, dark=True)
    expect(sheet(phone, "First Wing")).to_contain_text("A large company, close formation; fresh")

    field = phone.locator("#field-narrow")
    expect(phone.locator("#desk")).to_contain_text("Charge Road Auxiliaries")  # the nearest
    press(phone, "First Wing", "link", within=field)
    expect(phone.locator("#desk")).to_contain_text("Charge First Wing")
    field.tap(position={"x": field.bounding_box()["width"] / 2, "y": 100})
    settle(phone)
    expect(phone.locator("#desk")).to_contain_text("Making for 7")  # half way between 0 and 1,500
    screenshot(phone, "exalted2e-phone")
    press(phone, "March to")
    expect(phone.locator("#log")).to_contain_text("Dune Bows moved to new ground.")


def test_a_player_stunts_and_picks_the_size_of_a_charm(page, screens, table):
    page.set_viewport_size({"width": 1366, "height": 768})
    fight(page, RULESET.examples["salt-road"])
    stage = Staging(table, page.url.split("/")[-2])
    phone = seat(page, screens, "Ondine", phone=True)
    real_dice(page, 0, 1)
    idle = [change(name, next_tick=99) for name in ("Dune Bows", "Road Auxiliaries")]
    shown(phone, stage.give({"do": "begin"}, 6, 0, 3, 1, *idle, change("Salt Levy", x=1490, y=250), 1, 1))

    press(phone, "Stunt")
    press(page, "2 dice")
    expect(phone.get_by_role("button", name="Attack First Wing")).to_contain_text("10 dice")
    screenshot(phone, "exalted2e-stunt-given")
    screenshot(page, "exalted2e-stunts")
    press(phone, "Attack First Wing")
    screenshot(phone, "exalted2e-sizes")
    press(phone, "+5")
    expect(phone.locator("#dice")).to_contain_text("15 dice")
    shown(phone, stage.give(9, 0, 1, {"do": "done", "unit": "Salt Levy"}, {"do": "guard", "unit": "First Wing"}))
    expect(phone.locator("#log")).to_contain_text("Ondine regained 4 motes")

    phone.click("#regrouping > summary")
    press(phone, "Close formation")
    press(phone, "Stunt")
    expect(page.locator("#award")).to_contain_text("What is it worth?")
    screenshot(page, "exalted2e-stunt-asked")
    press(page, "3 dice", within=page.locator("#award"))
    expect(phone.locator("#dice")).to_contain_text("12 dice")
