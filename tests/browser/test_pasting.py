from playwright.sync_api import expect

from tests.browser.screens import press, screenshot

TABLE = """\
| Side | Name | Race | Type | Size |
|---|---|---|---|---|
| Vale | Farm Hands | Humans | Levy | d6 |
| Horde | Cave Mob | Goblins | Levy | d12 |
"""


def paste(page, table):
    page.get_by_text("Or paste a table").click()
    page.fill("textarea[name=table]", table)
    screenshot(page, "paste")
    page.get_by_role("button", name="Read the table").click()


def test_a_pasted_table_starts_a_scenario_and_then_updates_it(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.get_by_role("link", name="Scenarios").first.click()
    paste(page, TABLE)
    expect(page.locator("#army-1")).to_contain_text("Cave Mob")
    press(page, "Add troops to", "link")
    page.get_by_text("Add a spreadsheet").click()
    page.set_viewport_size({"width": 360, "height": 740})
    paste(page, TABLE.replace("d12", "d8") + "| | Rats | Gobbo | Levy | d4 |")
    expect(page.locator("#changes")).to_contain_text("Cave Mob: Size from d12 to d8.")
    expect(page.locator(".faults")).to_contain_text("Unknown ancestry 'Gobbo'")
    screenshot(page, "pasted-changes")
