"""A roster and a map are brought in, and the cards and the report are taken away."""

from pathlib import Path

from playwright.sync_api import expect

from tests.browser.screens import press, screenshot
from tests.files.samples import CSV, picture, universal_vtt
from tests.helpers import SCENARIOS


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
    page.get_by_role("link", name="Print the cards").click()
    assert saved(page, "PDF for Letter").startswith(b"%PDF")
    assert saved(page, "Save the card of <b>Mob</b> #1").startswith(b"\x89PNG")
    page.wait_for_function("() => [...document.images].every(image => image.naturalWidth)")
    screenshot(page, "cards")

    page.get_by_role("link", name="Back to the battle").click()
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
