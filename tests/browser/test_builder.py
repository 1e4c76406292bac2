"""For each ruleset: a scenario is built from nothing, printed and fought, and the survivors are carried on.

Then a roster and a map are brought in, and the cards and the report are taken away.
"""

from io import BytesIO
from pathlib import Path

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

from tests.browser.screens import drawer, fight_it_out, press, screenshot, settle, unfold
from tests.exchange.samples import CSV, picture, universal_vtt
from tests.helpers import SCENARIOS
from tests.server import Server
from wartable.core.contract.registry import ruleset_named


@pytest.fixture(scope="module")
def table(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as server:
        yield server


def give(page, within=None, **fields):
    """Fills each field, by its label with underscores for spaces, and waits until it is saved."""
    for label, text in fields.items():
        field = unfold((within or page).get_by_label(label.replace("_", " "), exact=True).first)
        if field.evaluate("field => field.tagName") == "SELECT":
            field.select_option(text)
        else:
            field.fill(text)
            field.blur()
        expect(page.locator("#live:not([aria-busy])", has_not_text="Saving…")).to_be_visible()


def go(page, name):
    press(page, name, "link", within=page.locator("#roster"))


def add_unit(page, side, name):
    press(page, f"Add a unit to {side}")
    page.keyboard.type(name)  # its name is in focus, to be typed over
    expect(page.locator("#card h2")).to_have_text(name)


def raise_enemies(page, budget):
    go(page, "Enemies")
    unfold(page.locator("[name=budget]")).fill(str(budget))
    press(page, "Raise an army")


def square(page, x, y):
    """The middle of a square, or a point in yards, on the screen."""
    page.locator("#board").scroll_into_view_if_needed()
    where = "(board, [x, y]) => new DOMPoint(x + 0.5, y + 0.5).matrixTransform(board.getScreenCTM()).toJSON()"
    point = page.locator("#board").evaluate(where, [x, y])
    return point["x"], point["y"]


def drag(page, start, end):
    page.mouse.move(*square(page, *start))
    page.mouse.down()
    page.mouse.move(*square(page, *end))
    page.mouse.up()
    settle(page)


def build_foray5e(page):
    add_unit(page, "Allies", "Föhn Guard")
    give(page, Ancestry="Dwarf", Experience="Elite", Size="d12")
    # Attack 5, Power 3, Defense 14, Toughness 14 and Morale 6 are 28 points: × 2 × 10, + 50 for Stalwart, + 30.
    expect(page.locator("#card")).to_contain_text("640 gp, upkeep 64")
    page.get_by_text("Its own numbers").click()
    give(page, Attack="x")
    expect(page.get_by_label("Attack", exact=True)).to_have_accessible_description(
        page.locator("#fields .fault").inner_text() + " Replaces the total from the tables."
    )
    give(page, Attack="")
    screenshot(page, "builder-foray5e")
    press(page, "Add a hero to Allies")
    page.get_by_text("Whom they lead at first").click()
    press(page, "Add opens the battle leading")
    expect(page.get_by_label("Unit", exact=True)).to_have_value("Föhn Guard")
    raise_enemies(page, 100)


def see_to_allies(page):
    page.locator("#war").click()
    page.get_by_role("link", name="promote and pay: Allies").click()


def back_to_the_scenario(page):
    page.locator(".kicker a").click()
    page.get_by_role("link", name="Bring it up to date").click()
    page.get_by_role("button", name="Draw up the battle").click()


def carry_on_foray5e(page):
    see_to_allies(page)
    page.get_by_role("link", name="Edit or refit: Föhn Guard").click()
    give(page, Equipment="Heavy")
    page.get_by_role("button", name="Pay 80 gp").click()
    expect(page.locator("#money")).to_have_text("Purse 920 gp · Upkeep 72 a season")
    back_to_the_scenario(page)


def build_warfare4e(page):
    add_unit(page, "Allies", "Föhn Guard")
    give(page, Role="Heavy Cavalry", Level="10")
    give(page, Mercenaries_1=page.get_by_label("Mercenaries 1").locator("option").nth(1).inner_text())
    expect(page.locator("#army-0")).to_contain_text("6,000 gp")
    press(page, "Add commander")
    powers = page.get_by_label("Powers 1", exact=True)
    power = powers.locator("option").nth(1).inner_text()
    give(page, Powers_1=power)
    expect(page.locator("#card")).to_contain_text(power)
    raise_enemies(page, 400)
    go(page, "The field")
    page.get_by_label("Woods").check()
    drag(page, (8, 1), (11, 1))
    expect(page.locator("#terrain .trees")).to_have_attribute("d", "M8 1h4v1h-4z")
    page.get_by_label("Place units").check()
    page.mouse.click(*square(page, 6, 3))
    settle(page)
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    settle(page)
    screenshot(page, "builder-field")
    go(page, "Föhn Guard")
    expect(page.locator("#fields")).to_contain_text("Square 6, 4")


def carry_on_warfare4e(page):
    see_to_allies(page)
    page.get_by_role("link", name="Offer a unit").click()
    give(page, Name="Sellswords", Level="2")
    page.get_by_role("button", name="Add", exact=True).click()
    page.get_by_role("link", name="Hire for 520").click()
    page.get_by_role("button", name="Do it").click()
    page.locator("[name=to]").select_option(label="Sellswords")
    page.get_by_role("button", name="Send").click()
    page.get_by_role("button", name="Do it").click()
    expect(page.locator("#money")).to_contain_text("Purse 480")
    back_to_the_scenario(page)
    expect(page.locator("#army-0")).to_contain_text("Sellswords 624 gp")


def build_exalted2e(page):
    add_unit(page, "Allies", "Föhn Guard")
    give(page, Members="280", Drill="4", Might="3")
    expect(page.locator("#part-sides\\.0\\.units\\.0\\.relays")).to_contain_text("its effective Drill is 2")
    press(page, "Add 1 relay")
    expect(page.locator("#fault-list")).not_to_contain_text("relay")
    press(page, "Add hero")
    page.keyboard.type("Ilvane")
    expect(page.locator("#card")).to_contain_text("Ilvane, hero")
    screenshot(page, "builder-exalted2e")
    raise_enemies(page, 10)
    go(page, "The field")
    drag(page, (0, 0), (200, 100))
    go(page, "Föhn Guard")
    expect(page.locator("#fields")).to_contain_text("Starts at 200, 100")


def carry_on_exalted2e(page):
    go(page, "Föhn Guard")
    expect(page.locator("#card")).to_contain_text("Ilvane, hero")


@pytest.mark.parametrize(
    ("ruleset", "place", "build", "carry_on"),
    [
        ("foray5e", "The Pass", build_foray5e, carry_on_foray5e),
        ("warfare4e", "The Heath", build_warfare4e, carry_on_warfare4e),
        ("exalted2e", "The Dunes", build_exalted2e, carry_on_exalted2e),
    ],
    ids=["foray5e", "warfare4e", "exalted2e"],
)
def test_a_scenario_is_built_printed_fought_and_carried_on(screens, table, ruleset, place, build, carry_on):
    page = screens.open(table.link.replace("/?", "/library?"))
    page.get_by_role("button", name=f"Start from nothing: {ruleset_named(ruleset).title}").click()
    give(page, Name=place)
    go(page, "Allies")
    unfold(page.locator("input[name$=purse]")).fill("1,000")
    build(page)

    page.get_by_text("Print or download").click()
    assert "Föhn Guard" in PdfReader(BytesIO(saved(page, "Cards, on A4"))).pages[0].extract_text()

    page.get_by_role("button", name="Fight", exact=True).click()
    fight_it_out(page)
    expect(page.locator("#result")).to_contain_text("Victory for Allies")
    page.get_by_role("link", name="The aftermath").click()
    expect(page.locator(".reckoning")).to_contain_text("Föhn Guard")
    lost = page.locator(".lost th").evaluate_all("cells => cells.map(cell => cell.firstChild.data.trim())")
    page.get_by_role("button", name="Fight on with the survivors").click()

    expect(page.locator("h1")).to_have_text(f"{place}, battle 2")
    kept = page.locator("#roster .name").all_inner_texts()
    assert "Föhn Guard" in kept and lost and not set(lost) & set(kept)
    carry_on(page)
    raise_enemies(page, 1000)
    expect(page.locator("#masthead")).not_to_contain_text("to mend")


def file(name, raw):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": raw}


def saved(page, link):
    with page.expect_download() as download:
        page.get_by_role("link", name=link).click()
    return Path(download.value.path()).read_bytes()


def import_print_and_report_a_roster(page):
    roster = CSV.replace("Notes", "Colour").replace("Mob", "<b>Mob</b> #1").replace(",", ";").encode("cp1252")
    page.set_input_files("input[type=file]", file("the vale.csv", roster))
    page.get_by_role("button", name="Open", exact=True).click()
    expect(page.locator(".notes")).to_contain_text("Cell I1: Unknown column 'Colour'")
    screenshot(page, "imported")
    page.get_by_role("link", name="Go on to the builder").click()
    expect(page.locator("#army-1")).to_contain_text("<b>Mob</b> #1")

    page.get_by_role("button", name="Fight", exact=True).click()
    drawer(page, "screen")
    page.get_by_role("link", name="Print the cards").click()
    assert saved(page, "PDF for Letter").startswith(b"%PDF")
    assert saved(page, "Save the card of <b>Mob</b> #1").startswith(b"\x89PNG")
    expect(page.locator(".deck h2")).to_have_text(["Garde d’Été", "Ash Bows", "<b>Mob</b> #1"])
    screenshot(page, "cards")

    page.get_by_role("link", name="Back to the battle").click()
    drawer(page, "screen")
    page.get_by_text("End the battle").click()
    press(page, "Call it for Vale")
    page.get_by_role("link", name="The aftermath").click()
    expect(page.locator("tbody tr").last).to_contain_text("<b>Mob</b> #1")
    assert saved(page, "Download the report").startswith(b"# The vale\n\nVictory for Vale.")
    page.set_viewport_size({"width": 360, "height": 740})
    screenshot(page, "aftermath-phone")


def lay_a_map_under_the_grid(page, table):
    page.get_by_role("link", name="Scenarios").first.click()
    page.set_input_files("input[type=file]", SCENARIOS / "greywatch.yaml")
    page.get_by_role("button", name="Import", exact=True).click()
    press(page, "The field", "link")
    page.set_input_files("#map-file input[type=file]", file("keep.dd2vtt", universal_vtt(21, 14, picture())))
    page.get_by_role("button", name="Lay it under the grid").click()
    expect(page.locator(".notes")).to_contain_text("The grid was 20 × 12, and is now 21 × 14")
    page.get_by_role("link", name="Go on to the builder").click()
    page.get_by_role("button", name="Fight", exact=True).click()
    page.wait_for_url("**/battles/*/")
    assert table.api.get(page.locator("svg image").get_attribute("href")).content == picture()


def test_files_come_in_and_papers_go_out(page, table):
    lay_a_map_under_the_grid(page, table)
    page.goto(table.url)
    import_print_and_report_a_roster(page)
