from playwright.sync_api import expect

from tests.browser.screens import drawer, fight, press, real_dice, screenshot, settle, type_dice, unfold
from tests.helpers import SCENARIOS
from wartable.rulesets.foray5e.ruleset import RULESET


def card(page, name):
    return page.locator(".unit").filter(has=page.locator("h3", has_text=name))


def open_form(page, name):
    unfold(page.locator(f"#{name} form"))
    return page.locator(f"#{name}")


def test_a_battle_with_a_leader_a_foray_typed_dice_an_undo_and_a_restart(page, table):
    fight(page, SCENARIOS / "harrow-ford.yaml")
    real_dice(page, 0, 1)
    press(page, "Begin the battle")
    type_dice(page, 15, 3)

    press(page, "Mirabel", "link", exact=True)
    press(page, "Master strategist", "link")
    screenshot(page, "foray5e-declaring")
    press(page, "Lead it", within=card(page, "Deepdelve Guard"))
    expect(card(page, "Deepdelve Guard").locator(".leader")).to_have_text("Mirabel +2 Toughness")
    press(page, "Pell", "link", exact=True)
    press(page, "Foray", within=card(page, "Ashfang Spears"))
    press(page, "Go on with these declarations")
    type_dice(page, 5, 4, 19)  # the commander, the minions, Pell

    # Attack +3, and +2 for Ysolde, against Defense 11.
    press(page, "Harrow Pikes", "link")
    expect(card(page, "Gutter Mob")).to_contain_text("75% to hit")
    expect(card(page, "Iron Cohort")).to_contain_text("Infantry cannot attack infantry while enemy levies stand.")
    screenshot(page, "foray5e-orders")
    expect(page.locator("#lines .aiming")).to_have_count(1)
    card(page, "Gutter Mob").click()
    settle(page)
    type_dice(page, 6)

    table.restart()
    page.reload()
    expect(page.locator("#dice")).to_contain_text("Harrow Pikes, Power")
    type_dice(page, 20, 1)
    expect(card(page, "Gutter Mob").get_by_role("img")).to_have_accessible_name("Strength 10 of 12")
    press(page, "Retype the last roll")
    type_dice(page, 20)
    expect(card(page, "Gutter Mob").get_by_role("img")).to_have_accessible_name("Strength 11 of 12")

    press(page, "Old Grinder", "link")
    press(page, "Turn the card over", "link")
    modifier = open_form(page, "standing-modifier")
    modifier.get_by_label("For what").fill("Mud")
    modifier.get_by_label("Amount").fill("-2")
    press(page, "Add it")
    expect(card(page, "Old Grinder")).to_contain_text("Mud: −2 Attack")
    press(page, "No more orders this round")
    press(page, "No more orders this round")

    tracker = page.locator("#tracker")
    expect(tracker).to_contain_text("Pell’s turn")
    press(page, "Attack Commander")
    type_dice(page, 20, "6 6 6 6")
    expect(tracker).to_contain_text("36/65")
    effect = open_form(page, "save-effect")
    effect.get_by_label("DC").fill("15")
    effect.get_by_label("Damage").fill("2d6")
    effect.get_by_label("Minions caught").fill("2")
    screenshot(page, "foray5e-foray")
    press(page, "Roll the saves")
    type_dice(page, 12, 20, 1)
    expect(tracker).to_contain_text("9/10")
    entry = open_form(page, "came-of-it")
    for who, damage in (("Pell", "20"), ("Commander", "36")):
        entry.get_by_label("Who").select_option(who)
        entry.get_by_label("Damage taken").fill(damage)
        press(page, "Enter it")
    expect(card(page, "Ashfang Spears").get_by_role("img")).to_have_accessible_name("Strength 5 of 10")

    page.get_by_label("Hit dice").select_option("1")
    screenshot(page, "foray5e-rush")
    press(page, "Take the rush")
    type_dice(page, 8)
    expect(page.locator(".hero", has_text="Pell")).to_contain_text("49/59")

    real_dice(page, 0, 1)
    drawer(page, "screen")
    press(page, "the battle", within=page.locator("#tools-0"))
    press(page, "the battle", within=page.locator("#tools-1"))
    expect(page.locator("#result")).to_contain_text("Victory for")


def test_the_largest_example_fits_a_laptop_with_seven_cards_in_a_rank(page):
    def fits():
        page.wait_for_function("() => board.scrollHeight <= board.clientHeight")

    page.set_viewport_size({"width": 1366, "height": 768})
    fight(page, RULESET.examples["harrow-ford"])
    press(page, "Begin the battle")
    press(page, "Commit now")
    press(page, "Mirabel", "link", exact=True)
    fits()
    screenshot(page, "foray5e-laptop")
    assert card(page, "Bridge Trolls").bounding_box()["y"] == card(page, "Ashfang Spears").bounding_box()["y"]
    press(page, "Foray", within=card(page, "Ashfang Spears"))
    press(page, "Go on with these declarations")
    fits()
    press(page, "No more orders this round")
    press(page, "No more orders this round")
    fits()
