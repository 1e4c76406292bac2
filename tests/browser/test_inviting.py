"""Online with one button and one invitation, through a stand-in for cloudflared."""

import time
from urllib.parse import urlsplit

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.programs import program
from tests.browser.screens import close_drawer, fight, press, screenshot
from tests.browser.test_new_battle import say
from tests.browser.test_seats import attack
from tests.browser.test_war import click, end_the_battle
from tests.cloudflared import StandIn
from tests.helpers import SCENARIOS
from tests.server import Server
from wartable.web.server import tunnel


@pytest.fixture
def cloudflared(tmp_path):
    return StandIn(tmp_path / "cloudflared", program("openssl"))


@pytest.fixture
def table(tmp_path, cloudflared):
    with Server(tmp_path / "data", environment=cloudflared.environment) as server:
        yield server


def invitation(gm):
    return gm.get_by_label("The invitation’s link", exact=True).input_value()


def join(phone, gm, link, name, seat, words="asks for a seat"):
    phone.goto(link)
    phone.get_by_label("Your name").fill(name)
    phone.get_by_role("button", name=seat, exact=True).click()
    expect(phone.locator("h1")).to_have_text("Waiting for the GM")
    expect(gm.locator(".knock")).to_contain_text(f"{name} {words}")
    gm.get_by_role("button", name=f"Admit {name}").click()
    phone.wait_for_url("**/seats/**")
    return phone


def new_phone(screens):
    return screens.open("about:blank", phone=True, ignore_https_errors=True)


def online(page, cloudflared):
    cloudflared.install()
    fight(page, SCENARIOS / "mirror.yaml")
    press(page, "Begin the battle")
    sides = ("East", "West") if "East" in page.inner_text("#turn h2") else ("West", "East")
    press(page, "Invite players", "link")
    press(page, "Online", exact=True)
    expect(page.locator("#online h2")).to_contain_text("Starting")
    expect(page.locator("#invitation")).to_have_count(0)
    expect(page.locator("#online h2")).to_contain_text("Open")
    return invitation(page), *sides


def is_gone(pid):
    for _ in range(100):
        if not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE:
            return True
        time.sleep(0.1)
    return False


def test_the_page_says_how_to_get_cloudflared_and_notices_when_it_is_there(page, cloudflared):
    if tunnel._cloudflared():
        pytest.skip("this computer has the real one")
    fight(page, SCENARIOS / "mirror.yaml")
    press(page, "Invite players", "link")
    screenshot(page, "invite-closed")
    press(page, "Online", exact=True)
    expect(page.locator("#online")).to_contain_text("This page notices when it is there")
    screenshot(page, "invite-missing")
    cloudflared.install()
    expect(page.locator("#online")).to_contain_text("cloudflared is installed now")
    assert not (cloudflared.folder / "pid").exists()  # nothing is opened until the GM presses


def test_players_come_back_to_their_seats_when_the_tunnel_dies_and_it_never_outlives_the_table(
    page, screens, table, cloudflared
):
    link, first, second = online(page, cloudflared)
    expect(page.locator("#invitation h2")).to_contain_text("Works anywhere")
    press(page, "Show it on the stage")
    with page.expect_popup() as opened:
        press(page, "Open the stage")
    expect(page.locator("#no-stage")).to_have_count(0)
    press(page, "Back to the battle", "link")
    expect(opened.value.locator("#invitation img")).to_be_visible()
    screenshot(opened.value, "invite-stage")
    phone = new_phone(screens)
    phone.goto(link)
    screenshot(phone, "invite-join")
    seat = urlsplit(join(phone, page, link, "Ann", f"All of {first}").url).path
    attack(phone, f"{first} 1", f"{second} 2")
    expect(page.locator("#latest")).to_contain_text(f"{first} 1 attacked")
    expect(opened.value.locator("#invitation")).to_have_count(0)

    cloudflared.tell("die")
    expect(page.locator("#notices")).to_contain_text("The tunnel has stopped")
    screenshot(page, "invite-died")
    press(page, "Invite players", "link")
    expect(page.locator("#online code").first).to_have_text("ERR <b>lost</b> its connection")
    cloudflared.tell("")
    press(page, "Start it again")
    expect(page.locator("#online h2")).to_contain_text("Open")
    assert invitation(page) != link
    back = join(new_phone(screens), page, invitation(page), "ann", f"All of {first}", "is back")
    assert urlsplit(back.url).path == seat
    expect(page.locator(".tile", has_text="ann")).to_contain_text("Connected")
    screenshot(page, "invite-open")

    table.process.kill()
    assert is_gone(cloudflared.pid)


def test_a_screen_sits_out_a_proxys_own_pages_and_asks_little_while_idle(page, screens, cloudflared):
    link, first, second = online(page, cloudflared)
    phone = join(new_phone(screens), page, link, "Ann", f"All of {first}")
    expect(phone.get_by_text("Your move")).to_be_visible()
    phone.wait_for_load_state("load")
    phone.wait_for_timeout(1000)
    asked = cloudflared.asked
    waiting = [path for path in asked if "/seats/" in path and "wait=" in path]
    assert sum(3600 / int(path.rpartition("wait=")[2]) for path in waiting) <= 200
    phone.wait_for_timeout(9000)  # twice as long as a screen waits in the room
    assert [path for path in cloudflared.asked[len(asked) :] if path != "/"] == []

    cloudflared.tell("502")
    phone.get_by_role("link", name=f"{first} 1").click()
    expect(phone.locator("#notice")).to_contain_text("Wartable cannot be reached")
    cloudflared.tell("404")
    phone.evaluate("window.stayed = true; dispatchEvent(new Event('online'))")
    expect(phone.locator("#offline")).to_be_visible()
    expect(phone.locator("#offline")).to_contain_text("ask your GM for a new link")
    press(page, "Back to the battle", "link")
    press(page, "Autoplay")
    cloudflared.tell("")
    expect(phone.locator("#turn h2")).to_contain_text(second)
    assert phone.evaluate("window.stayed")

    press(page, "Invite players", "link")
    press(page, "Go offline")
    assert is_gone(cloudflared.pid)


def test_two_phones_and_the_stage_follow_two_typed_lines_through_three_battles(page, screens, cloudflared):
    cloudflared.install()
    say(page, "250 spearmen and 50 knights", "400 goblins and 6 ogres")
    page.locator("[name='foray5e.party']").select_option("rows")
    rows = page.locator(".party-rows:visible")
    for number, name in enumerate(("Brenna", "Osric"), 1):
        rows.get_by_label(f"Name of PC {number}", exact=True).fill(name)
        rows.get_by_label(f"Class of PC {number}", exact=True).select_option("fighter")
        rows.get_by_label(f"Level of PC {number}", exact=True).fill("5")
    page.get_by_role("button", name="Fight", exact=True).click()
    page.wait_for_url("**/battles/*/")
    with page.expect_popup() as opened:
        press(page, "Stage")
    press(page, "Invite players", "link")
    press(page, "Online", exact=True)
    expect(page.locator("#online h2")).to_contain_text("Open")
    phones = [join(new_phone(screens), page, invitation(page), *who) for who in (("Ann", "Brenna"), ("Bo", "Osric"))]
    press(page, "Back to the battle", "link")

    for number in (1, 2, 3):
        if number > 1:
            click(page, "The aftermath", "link")
            click(page, "Fight on with the survivors")
            page.get_by_role("button", name="Fight", exact=True).click()
        page.wait_for_url("**/battles/*/")
        for screen in (*phones, opened.value):
            screen.wait_for_url(f"**{urlsplit(page.url).path}seats/**")
        press(page, "Begin the battle")
        for phone in phones:
            expect(phone.locator("#your-move")).to_be_visible()
        end_the_battle(page, "Call it a draw")
        close_drawer(page)
        for phone in phones:
            expect(phone.locator("#result")).to_be_visible()
    expect(phones[0].get_by_role("button", name="Your seat")).to_be_in_viewport(ratio=1)
    screenshot(phones[0], "invite-war-over")
    press(page, "Invite players", "link")
    screenshot(page, "invite-in-war")
