from io import BytesIO

import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from tests.browser.screens import press, screenshot
from tests.helpers import SCENARIOS


def bordered_map():
    """20 × 12 squares of 40 pixels, with a border of two squares."""
    image = Image.new("RGB", (960, 640), "saddlebrown")
    for x in range(20):
        for y in range(12):
            corner = (80 + 40 * x, 80 + 40 * y)
            square = [corner, (corner[0] + 39, corner[1] + 39)]
            ImageDraw.Draw(image).rectangle(square, "olivedrab" if (x + y) % 2 else "darkkhaki")
    image.save(saved := BytesIO(), "JPEG")
    return {"name": "field.jpg", "mimeType": "image/jpeg", "buffer": saved.getvalue()}


def test_two_clicks_line_up_a_picture_with_a_border(page):
    page.set_viewport_size({"width": 1366, "height": 768})
    page.get_by_role("link", name="Scenarios").first.click()
    page.set_input_files("input[type=file]", SCENARIOS / "greywatch.yaml")
    page.get_by_role("button", name="Import", exact=True).click()
    press(page, "The field", "link")
    page.set_input_files("#map-file input[type=file]", bordered_map())
    page.get_by_role("button", name="Lay it under the grid").click()
    page.get_by_role("link", name="Go on to the builder").click()
    page.get_by_role("link", name="Line up the picture").click()
    page.wait_for_url("**/line-up")

    art = page.locator("#art")
    size = art.bounding_box()
    for across, down in ((2 / 24, 2 / 16), (22 / 24, 14 / 16)):
        art.click(position={"x": size["width"] * across, "y": size["height"] * down})
    screenshot(page, "line-up")
    page.set_viewport_size({"width": 360, "height": 740})
    screenshot(page, "line-up-phone")
    page.set_viewport_size({"width": 1366, "height": 768})
    page.get_by_role("button", name="Line it up").click()
    expect(page.locator("#board image")).to_be_visible()
    screenshot(page, "lined-up-field")

    page.get_by_role("button", name="Fight", exact=True).click()
    box = [float(page.locator("#map image").get_attribute(name)) for name in ("x", "y", "width", "height")]
    assert box == pytest.approx([-2, -2, 24, 16], abs=0.1)
    screenshot(page, "lined-up-board")
