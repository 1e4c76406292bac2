from playwright.sync_api import expect

from tests.browser.screens import press, screenshot


def test_a_commander_and_an_army_are_saved_and_brought_into_a_battle(page, table):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.goto(f"{table.url}/library")
    press(page, "Copy the example The Salt Road")
    page.click("[id='go-sides.0.units.0']")
    press(page, "Save this unit")
    expect(page.locator("#saved")).to_contain_text("is saved")
    screenshot(page, "collection-save")
    page.click("[id='go-sides.0']")
    press(page, "Save this army")
    press(page, "Fight", exact=True)
    page.wait_for_url("**/battles/*/")
    battle = page.url

    page.goto(battle + "bring-in")
    page.select_option("#character", index=1)
    page.get_by_label("A new name for").fill("Oru the Younger")
    screenshot(page, "collection-bring-in")
    press(page, "As commander")
    expect(page.locator("#card")).to_contain_text("Oru the Younger")
    press(page, "Bring it in")
    page.wait_for_url(battle)

    page.goto(battle + "bring-in")
    press(page, "Or add from your collection", "link")
    screenshot(page, "collection-offers")
    press(page, "Add to")
    page.set_viewport_size({"width": 360, "height": 740})
    screenshot(page, "collection-clashes")
    press(page, "Go ahead")
    page.wait_for_url(battle)
    expect(page.locator("body")).to_contain_text("The GM brought in")
    page.goto(f"{table.url}/collection")
    screenshot(page, "collection")
