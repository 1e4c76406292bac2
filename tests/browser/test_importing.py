"""A homebrew caster is pasted, looked over, mended and kept; and a wizard casts from her slots."""

import json

from playwright.sync_api import expect

from tests.browser.screens import fight, press, screenshot
from tests.browser.test_foray_tracker import CARD, armies_hold
from wartable.core.contract.registry import ruleset_named

WITCH = """___
> ## Marsh Witch
> *Medium fey, neutral evil*
> - **Armor Class** 14
> - **Hit Points** 82 (11d8 + 33)
> - **Speed** 30 ft.
>
> |STR|DEX|CON|INT|WIS|CHA|
> |:-:|:-:|:-:|:-:|:-:|:-:|
> |14 (+2)|12 (+1)|16 (+3)|13 (+1)|14 (+2)|16 (+3)|
> - **Challenge** 4
>
> ***Mire Walk.*** Mud never slows the witch.
>
> ***Spellcasting.*** The witch is a 5th-level spellcaster (spell save DC 13, +5 to hit with spell attacks).
>
> Cantrips (at will): *chill touch, mage hand*
>
> 3rd level (2 slots): *fear, fly*
> ### Actions
> ***Multiattack.*** The witch makes two claw attacks.
>
> ***Claw.*** *Melee Weapon Attack:* +5 to hit, reach 5 ft., one target. *Hit:* as much as a bear's.
>
> ***Gas (Recharge 5-6).*** Each creature in a 15-foot cone must make a DC 13 Constitution saving throw, taking 14 (4d6)
> poison damage on a failed save, or half as much on a successful one. Flames in the area go out.
"""


def test_a_pasted_monster_is_mended_and_kept(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    press(page, "Scenarios", "link")
    page.get_by_role("button", name=f"Start from nothing: {ruleset_named('foray5e').title}").click()
    page.get_by_role("button", name="Add a unit to").first.click()
    page.get_by_text("Take the commander from the bestiary or a file").click()
    page.get_by_label("Or paste a stat block").fill(WITCH)
    press(page, "Read the text")
    expect(page.locator(".source mark.needs-a-look").last).to_contain_text("as much as a bear's")
    screenshot(page, "import-preview")

    damage = page.get_by_role("group", name="Claw").get_by_label("Damage")
    damage.fill("a lot")
    press(page, "Make it the commander")
    expect(page.locator("#notice")).to_contain_text("Claw, damage")
    expect(damage).to_have_value("a lot")
    damage.fill("2d6+2")
    press(page, "Make it the commander")
    expect(page.locator("#card")).to_contain_text("Marsh Witch")
    expect(page.get_by_text("2d6+2").first).to_be_attached()
    expect(page.get_by_label("Level 3", exact=True)).to_have_value("2")
    page.get_by_label("Level 3", exact=True).scroll_into_view_if_needed()
    screenshot(page, "import-slots")


def test_a_spell_is_cast_from_a_chosen_slot(page, tmp_path):
    fireball = {"name": "Fireball", "dc": 15, "damage": "8d6", "area": 20}
    wizard = {"name": "Lark", "level": 7, "initiative": 90, "slots": [4, 3, 3, 1], "effects": [fireball]}
    sides = [
        {"name": "Marchers", "units": [{"name": "Pikes", **CARD}], "heroes": [wizard]},
        {"name": "Horde", "units": [{"name": "Spears", **CARD, "commander": {"hp": 300}}]},
    ]
    file = tmp_path / "raid.json"
    file.write_text(json.dumps({"ruleset": "foray5e", "name": "Raid", "sides": sides}))
    page.set_viewport_size({"width": 1366, "height": 768})
    fight(page, file)
    press(page, "Begin the battle")
    press(page, "Party foray", within=page.locator("#board"))
    armies_hold(page)

    page.click("#every-fighter > summary")
    slots = page.locator("#tracker").get_by_role("group", name="Spell slots of Lark")
    slots.get_by_role("button", name="1st").click()
    expect(slots).to_contain_text("3 of 4 left")
    page.locator("details.effect summary", has_text="Fireball").click()
    page.get_by_role("combobox", name="Slot").select_option(label="4th (1 left), +1d6")
    screenshot(page, "tracker-slots")
    press(page, "Use Fireball")
    expect(slots).to_contain_text("0 of 1 left")
    expect(page.locator("#live")).to_contain_text("9d6")


def test_a_character_is_looked_over_and_mended_on_the_way_into_a_war(page):
    page.get_by_role("link", name="Wars").click()
    page.get_by_label("With the armies of").select_option("example harrow-ford")
    page.get_by_role("button", name="Begin the war").click()
    page.get_by_role("link", name="Hire, promote and pay").first.click()
    page.get_by_text("Import characters").click()
    page.locator("form[action=characters] textarea").fill("Wren\nAC 12\nHP 30\nLevel 5\nLucky. She rerolls a 1.")
    page.locator("form[action=characters] button").click()
    page.locator(".creature summary", has_text="Wren").click()
    expect(page.locator(".source p mark.kept-as-text").last).to_contain_text("She rerolls a 1.")
    page.get_by_text("Mend a number").click()
    page.get_by_label("Level", exact=True).fill("17")
    screenshot(page, "import-in-a-war")
    press(page, "Do it")
    expect(page.locator("main")).to_contain_text("Level 17")
