"""Takes the manual's pictures, by following its walkthroughs in a browser. Run it with `make pictures`."""

import io
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin, urlsplit

from PIL import Image
from playwright.sync_api import Locator, Page, expect, sync_playwright

from tests.browser.programs import QUIET, chromium
from tests.browser.screens import Screens, drawer, fight_it_out, press, real_dice, settle

PICTURES = Path(__file__).parents[1] / "docs/pictures"
LAPTOP = {"width": 1366, "height": 768}
SEED = 7
# No page takes a seed, so every seed that this table draws is made the same.
SEEDED_WARTABLE = f"""
import secrets
from wartable.cli.app import app
secrets.randbits = lambda bits: {SEED}
app()
"""


@contextmanager
def new_table() -> Iterator[str]:
    """Gives the GM's link to a table that has nothing saved."""
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-c", SEEDED_WARTABLE, "serve", "--no-browser", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                yield re.search(r"http://\S+", server.stdout.readline()).group()
            finally:
                server.terminate()


def keep(name: str, screenshot: bytes) -> None:
    Image.open(io.BytesIO(screenshot)).save(PICTURES / f"{name}.webp", quality=85, method=6)
    print(name)


def take(name: str, subject: Page | Locator) -> None:
    keep(name, subject.screenshot())


def take_top(name: str, page: Page, down_to: Locator) -> None:
    """The page from its top to just under `down_to`."""
    page.evaluate("scrollTo(0, 0)")
    box = down_to.bounding_box()
    clip = {"x": 0, "y": 0, "width": page.viewport_size["width"], "height": box["y"] + box["height"] + 12}
    keep(name, page.screenshot(clip=clip, full_page=True))


def click(page: Page, name: str, role: str = "button") -> None:
    """For what leads to another page."""
    page.get_by_role(role, name=name).first.click()
    page.wait_for_load_state()


def card(page: Page, name: str) -> Locator:
    return page.locator(".unit").filter(has=page.locator("h3", has_text=name))


def fight_to_the_aftermath(page: Page) -> None:
    fight_it_out(page)
    click(page, "The aftermath", "link")


def new_battle(page: Page) -> None:
    page.fill("[name=ours]", "300 militia, 330 elven archers and 40 knights")
    page.fill("[name=theirs]", "250 orcs with 40 worg riders and a young red dragon")
    page.locator("#mustered-1 li", has_text="Dragon").wait_for()
    page.locator("#live-odds:not([data-poll-quickly]) b").first.wait_for()
    take_top("new-battle", page, page.locator("#new-battle"))


def first_battle(page: Page) -> None:
    take("welcome", page.locator("#start-here"))
    click(page, "Play your first battle")
    drawer(page, "screen")
    press(page, "the battle", within=page.locator("#tools-1"), exact=True)
    take("drawn-up", page)
    press(page, "Begin the battle")

    press(page, "Dunstan", "link", exact=True)
    press(page, "Lead from the front", "link")
    press(page, "Lead it", within=card(page, "Bridge Watch"))
    for hero in ("Wren", "Ives"):
        press(page, hero, "link", exact=True)
        press(page, "Foray", within=card(page, "Reavers"))
    take("declaring", page)
    press(page, "Go on with these declarations")
    press(page, "Track it here")

    press(page, "Poachers", "link")
    take("odds", page)
    real_dice(page, 0)
    card(page, "Reavers").click()
    settle(page)
    take("dice", page.locator("#prompt"))
    press(page, "Roll the rest")
    real_dice(page, 0)  # off again

    battle = page.url
    click(page, "Invite players", "link")
    press(page, "In this room")
    link = page.get_by_label("The invitation’s link", exact=True).input_value()
    phone = Screens(page.context.browser).open(urljoin(battle, urlsplit(link).path), phone=True)
    phone.get_by_label("Your name").fill("Robin")
    click(phone, "All of Village")
    page.locator(".knock").wait_for()
    take_top("invite", page, page.locator("#ways-in"))
    press(page, "Admit")
    press(page, "Close it to the room")
    expect(phone.locator("#board")).to_be_visible()
    take("phone", phone)
    phone.context.close()
    page.goto(battle)

    while not page.locator("#tracker", has_text="’s turn").count():
        press(page, "Autoplay")
    take("foray", page)

    fight_to_the_aftermath(page)
    take_top("aftermath", page, page.locator(".reckoning").first)


def forecast(page: Page) -> None:
    click(page, "Forecast Miller's Bridge")
    expect(page.locator(".chances").first).to_be_visible(timeout=120_000)
    expect(page.get_by_role("button", name="Stop")).to_have_count(0, timeout=180_000)
    take_top("forecast", page, page.locator("#forecast"))


def stage(page: Page) -> None:
    click(page, "Fight Harrow Ford")
    press(page, "Begin the battle")
    for _ in range(3):
        press(page, "Autoplay")
    press(page, "Harrow Pikes", "link")
    take("table", page)
    with page.expect_popup() as opened:
        press(page, "Stage")
    show = opened.value
    show.set_viewport_size(LAPTOP)
    show.emulate_media(reduced_motion="reduce")
    expect(show.locator("#caption")).to_be_visible()
    press(page, "Autoplay")
    expect(show.locator("#spotlight .roller").first).to_be_visible()
    take("stage", show)
    show.close()


def story(page: Page) -> None:
    click(page, "Scenarios", "link")
    click(page, "Copy the example Barrow Gate")
    press(page, "The story", "link", within=page.locator("#roster"))
    page.get_by_role("group", name="Event:").first.locator("summary").click()
    take_top("story", page, page.get_by_role("group", name="Event:").first)


def first_war(page: Page) -> None:
    click(page, "Wars", "link")
    click(page, "Wage this war")
    take("war", page)
    click(page, "The next battle", "link")
    take_top("war-march", page, page.locator(".columns"))
    click(page, "Draw up the battle")
    page.get_by_role("button", name="Fight", exact=True).click()
    press(page, "Begin the battle")
    take("war-battle", page)
    fight_to_the_aftermath(page)
    click(page, "See to the armies first")

    page.get_by_label("weeks").fill("4")
    click(page, "Let them pass")
    take("war-time", page)
    click(page, "Do it")
    click(page, "Hire, promote and pay: Aldermere", "link")
    take_top("war-army", page, page.locator("#lost"))


# The first battle comes first, since only an empty table shows the welcome.
WALKS = {walk.__name__: walk for walk in (new_battle, first_battle, first_war, forecast, stage, story)}


def main(names: list[str]) -> None:
    with new_table() as link, sync_playwright() as playwright:
        screens = Screens(playwright.chromium.launch(executable_path=chromium(), args=QUIET))
        for name in names or WALKS:
            page = screens.open(link)
            page.set_viewport_size(LAPTOP)
            WALKS[name](page)
            screens.close()


if __name__ == "__main__":
    main(sys.argv[1:])
