from playwright.sync_api import expect

from tests.browser.screens import press
from tests.exchange.samples import picture


def test_a_picture_is_saved_as_soon_as_it_is_chosen(page):
    page.get_by_role("link", name="Scenarios").first.click()
    page.get_by_role("button", name="Start from nothing: 5e").click()
    press(page, "Add a unit to Allies")
    page.locator("#pictures summary").click()
    page.set_input_files("#pictures input[type=file]", {"name": "a.png", "mimeType": "image/png", "buffer": picture()})
    expect(page.locator("#pictures img")).to_be_visible()
    page.locator("#pictures").get_by_role("button", name="Remove").click()
    expect(page.locator("#pictures img")).to_have_count(0)
