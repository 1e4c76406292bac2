"""A GM and two phones, each with a network of its own, joined by virtual cables that lead nowhere else."""

import os
import secrets
import shlex
import subprocess
import sys
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.programs import QUIET, cannot_run, chromium, program
from tests.browser.screens import Screens, fight, press, screenshot
from tests.browser.test_inviting import invitation, join
from tests.browser.test_seats import attack
from tests.helpers import SCENARIOS
from tests.server import Server

ADDRESSES = {"laptop": "192.168.77.1", "East": "192.168.77.2", "West": "192.168.77.3"}


class Network:
    def __init__(self, cleanup):
        self.ip, self.nft = program("ip"), program("nft")
        self.names = {device: f"wartable-{secrets.token_hex(4)}" for device in ADDRESSES}
        for device, name in self.names.items():
            if os.geteuid() != 0 or subprocess.run([self.ip, "netns", "add", name]).returncode:
                cannot_run("making network namespaces needs root")
            cleanup.callback(subprocess.run, [self.ip, "netns", "delete", name], check=True)
            self.configure(device, "link set lo up")
        self.configure("laptop", "link add wifi type bridge")
        for phone in ("East", "West"):
            self.configure("laptop", f"link add {phone} type veth peer name wifi netns {self.names[phone]}")
            self.configure("laptop", f"link set {phone} master wifi up")
        for device, address in ADDRESSES.items():
            self.configure(device, f"address add {address}/24 dev wifi")
            self.configure(device, "link set wifi up")

    def inside(self, device):
        return [self.ip, "netns", "exec", self.names[device]]

    def configure(self, device, command):
        subprocess.run([self.ip, "-n", self.names[device], *command.split()], check=True)

    def silence(self, phone):
        """Packets vanish both ways, and neither end is told."""
        for device, sender in ((phone, "laptop"), ("laptop", phone)):
            chain = f"chain in {{ type filter hook input priority 0; ip saddr {ADDRESSES[sender]} drop; }}"
            subprocess.run([*self.inside(device), self.nft, f"table ip silence {{ {chain}; }}"], check=True)

    def restore(self, phone):
        for device in (phone, "laptop"):
            subprocess.run([*self.inside(device), self.nft, "delete table ip silence"], check=True)


@pytest.fixture
def cleanup():
    with ExitStack() as stack:
        yield stack


def test_two_phones_play_through_a_line_that_goes_silent(browser, tmp_path, cleanup):
    network, errors = Network(cleanup), []

    def open_on(device, link):
        launcher = tmp_path / device
        launcher.write_text(f'#!/bin/sh\nexec {shlex.join([*network.inside(device), chromium()])} "$@"\n')
        launcher.chmod(0o700)
        own_browser = cleanup.enter_context(browser.browser_type.launch(executable_path=launcher, args=QUIET))
        screens = Screens(own_browser)
        screens.errors = errors
        return screens.open(link, phone=device != "laptop")

    def seat(side):
        link, phone = invitation(gm), open_on(side, "about:blank")
        assert link.startswith(f"http://{ADDRESSES['laptop']}:")
        return join(phone, gm, link, f"{side}'s player", f"All of {side}")

    def can_connect(phone):
        connect = f"import socket; socket.create_connection(('{ADDRESSES['laptop']}', {table.port}), 5)"
        return not subprocess.run(
            [*network.inside(phone), sys.executable, "-c", connect], capture_output=True
        ).returncode

    table = cleanup.enter_context(Server(tmp_path / "data", launcher=network.inside("laptop")))
    gm = open_on("laptop", table.link)
    fight(gm, SCENARIOS / "mirror.yaml")
    press(gm, "Begin the battle")
    first, second = ("East", "West") if "East" in gm.inner_text("#turn h2") else ("West", "East")
    press(gm, "Invite players", "link")
    assert not can_connect("East")
    press(gm, "In this room")
    assert can_connect("East")
    cut_off, other = seat(first), seat(second)
    press(gm, "Back to the battle", "link")
    expect(cut_off.get_by_text("Your move")).to_be_visible()

    network.silence(first)
    gm.click("#auto button")
    expect(other.get_by_text("Your move")).to_be_visible()
    expect(cut_off.locator("#offline")).to_be_visible()
    expect(cut_off.get_by_text("Your move")).to_be_hidden()
    expect(other.locator("#offline")).to_be_hidden()
    screenshot(cut_off, "seat-cut-off")

    network.restore(first)
    expect(cut_off.locator("#offline")).to_be_hidden()
    expect(cut_off.locator("#turn h2")).to_contain_text(second)
    attack(other, f"{second} 1", f"{first} 2")
    expect(cut_off.get_by_text("Your move")).to_be_visible()
    attack(cut_off, f"{first} 3", f"{second} 4")
    expect(gm.locator("#log")).to_contain_text(f"{first} 3 attacked {second} 4")

    press(gm, "Invite players", "link")
    press(gm, "Close it to the room")
    assert not can_connect("East")
    expect(other.locator("#offline")).to_be_visible()
    press(gm, "In this room")
    expect(other.locator("#offline")).to_be_hidden()
    assert not errors
