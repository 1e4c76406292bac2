"""A battle from two typed lines, and the same box in a battle, a war and the builder."""

import pytest
from playwright.sync_api import expect

from tests.browser.screens import drawer, press, screenshot, settle
from wartable.core.contract.registry import ruleset_named

OURS, THEIRS = "300 militia, 100 archers and 40 knights", "400 orcs with 60 worg riders and a young red dragon"


def say(page, ours=OURS, theirs=THEIRS):
    page.get_by_label("The players’ army").fill(ours)
    page.get_by_label("The enemy").fill(theirs)
    expect(page.locator("#mustered-1 li").first).to_be_visible()


def fight(page):
    page.get_by_role("button", name="Fight", exact=True).click()
    page.wait_for_url("**/battles/*/")


def headcounts(page, box):
    return [int(text.replace(",", "")) for text in page.locator(f"#{box} .headcount").all_inner_texts()]


def test_two_typed_lines_and_five_clicks_give_the_first_order(page):
    page.keyboard.type("300 spearmen")
    page.get_by_label("The enemy").click()  # 1
    page.keyboard.type("300 orcs")
    expect(page.locator("#mustered-1 li")).to_have_count(5)
    assert sum(headcounts(page, "mustered-0")) == sum(headcounts(page, "mustered-1")) == 300
    expect(page.locator("#whole-battle")).to_contain_text("A d6 card stands for about 60 foot soldiers.")
    fight(page)  # 2
    press(page, "Begin")  # 3
    page.locator(".unit.ready h3 a").first.click()  # 4
    settle(page)
    press(page, "Attack")  # 5
    expect(page.locator("#log")).to_contain_text("attacked")


def test_a_word_that_is_not_known_is_shown_and_fight_loses_nothing(page):
    say(page, "300 milita, 40 flumphs", "goblins")
    expect(page.locator("#mustered-0 .misread")).to_contain_text("does not know 'flumphs'")
    expect(page.locator("#mustered-0 .assumed")).to_contain_text("'milita' is read as 'militia'")
    expect(page.locator("#mustered-1 .assumed")).to_contain_text("No number was given")
    screenshot(page, "new-battle-faults")
    page.get_by_role("button", name="Fight", exact=True).click()
    expect(page.locator("#notice")).to_contain_text("flumphs")
    expect(page.get_by_label("The players’ army")).to_have_value("300 milita, 40 flumphs")


@pytest.mark.parametrize("phone", [False, True])
def test_the_party_is_a_row_each_and_is_remembered(screens, table, phone):
    page = screens.open(table.link, phone=phone)
    say(page)
    page.locator("[name='foray5e.party']").select_option("rows")
    rows = page.locator(".party-rows:visible")
    for number, (name, calling) in enumerate([("Odo", "fighter"), ("Lark", "wizard"), ("Pim", "cleric")], 1):
        rows.get_by_label(f"Name of PC {number}", exact=True).fill(name)
        rows.get_by_label(f"Class of PC {number}", exact=True).select_option(calling)
        rows.get_by_label(f"Level of PC {number}", exact=True).fill("7")
    rows.get_by_label("HP of PC 1", exact=True).fill("71")
    expect(page.locator("#whole-battle .misread")).to_have_count(0)
    screenshot(page, f"new-battle-{'phone' if phone else 'laptop'}")
    fight(page)
    press(page, "Begin")
    screenshot(page, f"new-battle-table-{'phone' if phone else 'laptop'}")
    expect(page.locator("#board")).to_contain_text("71")
    page.goto(table.link)
    expect(rows.get_by_label("Name of PC 2", exact=True)).to_have_value("Lark")
    expect(rows.locator(".pc:visible")).to_have_count(4)


def test_a_foray_against_a_dragon_has_no_minions_and_a_win_takes_its_card(page):
    say(page, "100 archers", "100 orcs and a dragon")
    page.locator("[name='foray5e.party']").select_option("rows")
    rows = page.locator(".party-rows:visible")
    rows.get_by_label("Name of PC 1", exact=True).fill("Odo")
    rows.get_by_label("Class of PC 1", exact=True).select_option("fighter")
    rows.get_by_label("Level of PC 1", exact=True).fill("20")
    fight(page)
    press(page, "Begin")
    press(page, "A win slays it")
    while page.get_by_role("button", name="No more orders this round").count():
        press(page, "No more orders this round")
    tracker = page.locator("#tracker")
    expect(tracker).to_contain_text("178")
    expect(tracker).not_to_contain_text("Minions", use_inner_text=True)
    screenshot(page, "new-battle-dragon")
    tracker.get_by_role("textbox", name="Change the hit points of Dragon").fill("178")
    page.keyboard.press("Enter")
    expect(page.locator(".off-field:has-text('Dragon')")).to_contain_text("slain")


@pytest.mark.parametrize(("game", "kind"), [("warfare4e", "ambush"), ("warfare4e", "siege"), ("exalted2e", "escort")])
def test_the_game_is_remembered_and_troops_come_in_as_words(page, table, game, kind):
    page.get_by_label("The game").select_option(game)
    page.get_by_label("Kind of fight").select_option(kind)
    say(page)
    fight(page)
    screenshot(page, f"new-battle-{game}-{kind}")
    drawer(page, "screen")
    page.get_by_role("link", name="Bring in troops").click()
    page.get_by_label("Who comes").fill("90 dwarven crossbowmen")
    expect(page.locator("#mustered .headcount")).to_have_text("90")
    screenshot(page, "new-battle-reinforcements")
    page.get_by_role("button", name="They join Allies").click()
    expect(page.locator("#log")).to_contain_text("The GM brought in Dwarven Crossbowmen.")
    page.goto(table.link)
    expect(page.get_by_label("The game")).to_have_value(game)


def test_from_nothing_to_a_war_in_words(screens, table):
    page = screens.open(table.link.replace("/?", "/library?"))
    page.get_by_role("button", name=f"Start from nothing: {ruleset_named('foray5e').title}").click()
    expect(page.locator("#live")).not_to_contain_text("to mend", ignore_case=True)
    expect(page.get_by_label("Victory Rush")).to_be_hidden()
    screenshot(page, "new-scenario")
    for side, words in (("Allies", "200 spearmen"), ("Enemies", "a troll")):
        page.get_by_label(f"Troops for {side}").fill(words)
        expect(page.locator(".mustered li").first).to_be_visible()
        press(page, f"Add these troops to {side}")
    expect(page.locator("#fault-list")).to_contain_text("It is ready to fight")
    page.locator("#army-1").get_by_role("link", name="Troll").click()
    expect(page.locator("#card")).to_contain_text("Regenerate")
    screenshot(page, "new-scenario-monster")
    press(page, "Add a hero to Allies")
    page.get_by_label("Class", exact=True).select_option("wizard")
    expect(page.locator("#card")).to_contain_text("Fireball")
    screenshot(page, "new-scenario-hero")

    page.locator("#go-sides\\.0").click()
    page.get_by_role("button", name="Begin a war with these armies").click()
    page.wait_for_url("**/wars/*/")
    page.locator("a[href*='army?army=']").first.click()
    page.get_by_text("Add troops in your own words").click()
    page.get_by_label("Who they are").fill("30 knights")
    expect(page.locator("#mustered .headcount")).to_have_text("30")
    screenshot(page, "new-battle-war")
    page.get_by_role("button", name="Add them").click()
    page.get_by_role("button", name="Do it").click()
    expect(page.locator("#units")).to_contain_text("30 of 30")
