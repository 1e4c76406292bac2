"""A story is written with no YAML, and fought."""

from playwright.sync_api import expect

from tests.browser.screens import fight_it_out, press, screenshot, settle
from tests.browser.test_builder import add_unit, drag, give, go
from wartable.core.contract.registry import ruleset_named


def test_hold_the_gate_for_six_rounds_and_a_dragon_comes_in_the_third(screens, table):
    page = screens.open(table.link.replace("/?", "/library?"))
    page.get_by_role("button", name=f"Start from nothing: {ruleset_named('warfare4e').title}").click()
    add_unit(page, "Allies", "Gate")
    give(page, Role="Fortification", **{"Size in squares, height": "3"})
    for side, name in (("Allies", "Guard"), ("Enemies", "Dragon"), ("Enemies", "Raiders")):
        add_unit(page, side, name)
        page.get_by_text("Its own numbers").click()
        give(page, Speed="0", HP="9999")  # so that no luck of the dice ends it early

    go(page, "The field")
    page.get_by_label("Unit to place").select_option(label="Gate")
    drag(page, (5, 5), (5, 5))
    drag(page, (5, 6), (6, 6))  # by its middle
    expect(page.locator(".token.held rect")).to_have_attribute("x", "6.06")
    expect(page.locator(".token.held rect")).to_have_attribute("y", "5.06")

    go(page, "The story")
    for objective in ("Hold out", "Protect The enemy"):
        page.get_by_text("+ Objective for Allies").click()
        press(page, objective)
    press(page, "+ Event")
    event = page.get_by_role("group", name="Event:")
    give(page, event, Round="3", say="A shadow crosses the walls.")
    press(page, "And bring in a unit")
    give(page, event, Unit="Dragon")
    drag(page, (8, 2), (10, 4))
    expect(page.get_by_label("Place’s name")).to_be_focused()
    drag(page, (9, 3), (9, 4))
    expect(page.get_by_label("To, y")).to_have_value("5")
    screenshot(page, "builder-story")

    go(page, "Dragon")
    with page.expect_event("dialog") as asked:
        page.once("dialog", lambda dialog: dialog.dismiss())
        page.get_by_role("button", name="Remove Dragon").click()
    assert "The story names Dragon" in asked.value.message
    settle(page)

    page.get_by_role("button", name="Fight", exact=True).click()
    fight_it_out(page)
    expect(page.locator("#result")).to_contain_text("Victory for Allies")
    expect(page.locator("#live")).to_contain_text("A shadow crosses the walls.")
    expect(page.locator("#live")).to_contain_text("The objective “Hold out” was met.")
