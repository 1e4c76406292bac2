from playwright.sync_api import expect

from tests.browser.screens import fight, press, real_dice, screenshot, settle, type_dice
from tests.helpers import SCENARIOS


def sheet(page, name):
    return page.locator(".sheet").filter(has=page.locator("h3", has_text=name))


def edit(page, name, **values):
    if page.locator("#tools").get_attribute("open") is None:
        page.click("#tools > summary")
    page.get_by_label("Change a unit or a character").select_option(name)
    press(page, "Edit", exact=True)
    for key, value in values.items():
        field = page.locator(f"[name='order.values.{key.replace('_', ' ')}']")
        (field.fill if isinstance(value, int) else field.select_option)(str(value))
    press(page, "Change it")


def test_a_duel_a_perfect_parry_a_succession_a_rout_and_a_reform(page):
    fight(page, SCENARIOS / "salt-road.yaml")
    expect(sheet(page, "Salt Levy")).to_contain_text("rating 7 from Tarn, capped at 5 by Ondine's War")
    expect(sheet(page, "Road Auxiliaries")).to_contain_text("1 relay missing")
    real_dice(page, 0, 1)
    press(page, "Begin the battle")
    type_dice(page, 6, 0, 3, 1)
    for name in ("Dune Bows", "Road Auxiliaries"):  # they take no part
        edit(page, name, next_tick=99)

    press(page, "Road Auxiliaries", "link", within=page.locator("#field-wide"))
    expect(page.locator("#desk")).to_contain_text("Charge Road Auxiliaries")
    press(page, "First Wing", "link", within=page.locator("#field-wide"))
    press(page, "Charge First Wing")
    type_dice(page, 2, "7 1 1 1 1 1 1 1 1")

    # 3 ticks at 490 yards leave 30 to go. On contact each checks for a rout, and the levy's Guard ends.
    press(page, "Advance on First Wing")
    press(page, "End the turn")
    press(page, "Guard", exact=True)
    type_dice(page, 1, 1)
    expect(page.locator("#desk")).to_contain_text("8 dice +5 against DV 7")
    press(page, "Attack First Wing")
    page.click("#boost summary")
    page.get_by_label("Extra dice").fill("2")
    type_dice(page, "1 2 3 4 5 6 6 6 7 7", 1)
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
    press(page, "End the turn")

    press(page, "Attack Salt Levy")
    press(page, "Unbroken Line")
    type_dice(page, 3)
    expect(sheet(page, "Salt Levy")).to_contain_text("31 motes")

    edit(page, "Ondine", wounds=7)
    expect(sheet(page, "Salt Levy").locator(".chain li").first).to_contain_text("Tarn commander")

    # Unordered, the levy checks against 3 on losing a dot, and with no success loses the other three.
    edit(page, "Salt Levy", formation="unordered")
    press(page, "Guard", exact=True)
    press(page, "End the turn")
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


def waiting(battle):
    first = battle["decision"]["orders"][0]
    return {"do": "guard", "unit": first["unit"]} if "unit" in first else first


def test_a_player_on_a_phone_taps_the_ground_to_march(screens, table):
    battle = table.api.post("/api/battles", content=(SCENARIOS / "salt-road.yaml").read_bytes()).json()
    address = f"/api/battles/{battle['id']}"
    while battle["decision"]["orders"][0].get("unit") != "Dune Bows":
        battle = table.api.post(
            f"{address}/orders", json={"revision": battle["revision"], "order": waiting(battle)}
        ).json()
    seat = table.api.post(f"{address}/seats", json={"side": "Caravan League"}).json()
    phone = screens.open(seat["url"], phone=True, dark=True)
    expect(sheet(phone, "First Wing")).to_contain_text("A large company, close formation; fresh")

    field = phone.locator("#field-narrow")
    field.tap(position={"x": field.bounding_box()["width"] / 2, "y": 100})
    settle(phone)
    expect(phone.locator("#desk")).to_contain_text("Making for 7")  # half way between 0 and 1,500
    screenshot(phone, "exalted2e-phone")
    press(phone, "March to")
    expect(phone.locator("#log")).to_contain_text("Dune Bows moves to new ground.")
