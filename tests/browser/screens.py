from pathlib import Path

from axe_playwright_python.sync_playwright import Axe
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


def drawer(page, name):
    """Opens the log, the story, the odds, the GM's screen or a player's seat."""
    if page.get_attribute(f"#open-{name}", "aria-expanded") == "false":
        page.click(f"#open-{name}")


def close_drawer(page):
    page.click("#tabs [aria-expanded=true]")


def unfold(part):
    """Opens each fold that hides a part of the page, from the outside in."""
    closed = part.locator("xpath=ancestor::details[not(@open)]/summary")
    part.wait_for(state="attached")
    while closed.count():
        closed.first.click()
    return part


def fight_it_out(page):
    drawer(page, "screen")
    unfold(page.locator("#ending button").first)
    press(page, "Let the opponent fight it out")


def real_dice(page, *sides):
    """Switches real dice for each side, on or off."""
    drawer(page, "screen")
    for side in sides:
        page.click(f"#real-dice-{side} button")
        settle(page)
    close_drawer(page)


def type_dice(page, *rolls):
    """A number is what the dice come to, and a string is their faces."""
    for roll in rolls:
        if page.locator("#by-faces").get_attribute("open") is None:
            page.click("#by-faces > summary")
        page.fill("#total" if isinstance(roll, int) and page.locator("#total").count() else "#faces", str(roll))
        page.keyboard.press("Enter")
        settle(page)
        expect(page.locator("#notice")).to_be_hidden()


def barriers(page):
    """What axe-core holds to be serious or critical, in light and in dark."""
    own_scheme = "dark" if page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches") else "light"
    found = []
    for scheme, options in (("light", {}), ("dark", {"runOnly": ["color-contrast", "link-in-text-block"]})):
        page.emulate_media(color_scheme=scheme)
        page.evaluate("document.getAnimations().forEach(each => each instanceof CSSTransition && each.finish())")
        for broken in Axe().run(page, options=options | {"resultTypes": ["violations"]}).response["violations"]:
            if broken["impact"] in ("serious", "critical"):
                found += [(scheme, broken["id"], node["html"], node["failureSummary"]) for node in broken["nodes"]]
    page.emulate_media(color_scheme=own_scheme)
    return found


def screenshot(page, name):
    """Each page that is worth a picture is also checked for its width and its accessibility."""
    page.screenshot(path=SCREENSHOTS / f"{name}.png", full_page=True)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), f"{name} scrolls sideways"
    assert not (found := barriers(page)), f"{name}: {found}"


def share_of_the_screen(page, selector):
    box, screen = page.locator(selector).bounding_box(), page.viewport_size
    return box["width"] * box["height"] / (screen["width"] * screen["height"])
