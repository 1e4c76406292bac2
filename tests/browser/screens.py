from pathlib import Path

from playwright.sync_api import expect

SCREENSHOTS = Path(__file__).parents[2] / "screenshots"
expect.set_options(timeout=15_000)


class Screens:
    """Browsers with separate cookies. A script error or a breach of the content policy fails the test."""

    def __init__(self, browser):
        self.browser = browser
        self.contexts = []
        self.errors = []

    def open(self, link, phone=False, dark=False, **options):
        size = {"width": 360, "height": 740} if phone else {"width": 1440, "height": 900}
        context = self.browser.new_context(
            viewport=size, has_touch=phone, color_scheme="dark" if dark else "light", **options
        )
        self.contexts.append(context)
        page = context.new_page()
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", lambda note: "Content Security Policy" in note.text and self.errors.append(note.text))
        page.goto(link)
        return page

    def close(self):
        for context in self.contexts:
            context.close()


def settle(page):
    """Waits until what was just sent has been answered and shown."""
    page.locator("#live:not([aria-busy])").wait_for()


def press(page, name, role="button", within=None, exact=False):
    (within or page).get_by_role(role, name=name, exact=exact).first.click()
    settle(page)


def fight(page, scenario):
    """Uploads a scenario, from the list of battles."""
    page.set_input_files("input[type=file]", scenario)
    page.get_by_role("button", name="Open", exact=True).click()
    page.wait_for_url("**/battles/*/")


def real_dice(page, *sides):
    """Switches real dice for each side, on or off."""
    if page.locator("#tools").get_attribute("open") is None:
        page.click("#tools > summary")
    for side in sides:
        page.click(f"#real-dice-{side} button")
        settle(page)


def type_dice(page, *rolls):
    """A number is what the dice come to, and a string is their faces."""
    for roll in rolls:
        if page.locator("#by-faces").get_attribute("open") is None:
            page.click("#by-faces > summary")
        page.fill("#total" if isinstance(roll, int) and page.locator("#total").count() else "#faces", str(roll))
        page.keyboard.press("Enter")
        settle(page)
        expect(page.locator("#notice")).to_be_hidden()


def screenshot(page, name):
    page.screenshot(path=SCREENSHOTS / f"{name}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} scrolls sideways"
