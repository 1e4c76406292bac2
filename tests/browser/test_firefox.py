"""The main path in Firefox, which is driven by its own protocol, Marionette."""

import base64
import json
import os
import subprocess

import pytest

from tests.browser.programs import connect_once_open, free_port, program
from tests.browser.screens import SCREENSHOTS
from tests.web.playing import Played

# With no names looked up and no proxy, Firefox reaches nothing but the table.
PREFERENCES = {"network.dns.disabled": True, "network.proxy.type": 0, "ui.systemUsesDarkTheme": 0}


class Firefox:
    def __init__(self, line):
        self.line = line
        self.receive()
        self.call("NewSession", timeouts={"implicit": 30_000})

    def receive(self):
        length = b"".join(iter(lambda: self.line.read(1).strip(b":"), b""))
        return json.loads(self.line.read(int(length)))

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self.line.write(b"%d:%s" % (len(message), message))
        self.line.flush()
        _, _, error, result = self.receive()
        assert not error, error["message"]
        return result.get("value")

    def find(self, xpath):
        """Waits for it to appear."""
        [element] = self.call("FindElement", using="xpath", value=xpath).values()
        return element

    def click(self, xpath):
        self.call("ElementClick", id=self.find(xpath))

    def background(self):
        return self.call("GetElementCSSValue", id=self.find("//body"), propertyName="background-color")


@pytest.fixture
def firefox(tmp_path):
    port, profile = free_port(), tmp_path / "profile"
    profile.mkdir()
    preferences = {**PREFERENCES, "marionette.port": port}
    (profile / "user.js").write_text(
        "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in preferences.items())
    )
    command = [program("firefox-esr", "firefox"), "--headless", "--marionette", "--no-remote", "--profile", profile]
    with subprocess.Popen(command, env={**os.environ, "HOME": str(tmp_path)}) as process:
        try:
            with connect_once_open(port) as connection, connection.makefile("rwb") as line:
                yield Firefox(line)
        finally:
            process.terminate()


def test_a_player_attacks_with_real_dice_and_follows_the_battle(table, firefox):
    battle = Played(table.api)
    side = battle.now["decision"]["side"]
    [enemy] = set(battle.now["sides"]) - {side}
    battle.switch("real dice", battle.now["sides"].index(side))
    firefox.call("Navigate", url=battle.seat(side=side)["url"])
    assert firefox.background() == "rgb(243, 238, 227)"
    firefox.click("//*[@data-theme-switch]")
    assert firefox.background() == "rgb(23, 22, 20)"

    firefox.click(f"//h3/a[contains(., '{side} 1')]")
    firefox.click(f"//*[contains(@class, 'unit')][.//h3[contains(., '{enemy} 2')]]//button[contains(., 'Attack')]")
    firefox.click("//button[@value='roll the rest']")
    firefox.find(f"//*[@id='turn']/h2[contains(., '{enemy}')]")
    battle.now = table.api.get(battle.path).json()
    assert any(f"{side} 1 attacked {enemy} 2" in entry["text"] for entry in battle.now["log"])
    battle.give()
    firefox.find("//*[@id='prompt'][contains(., 'Your move')]")
    SCREENSHOTS.mkdir(exist_ok=True)
    (SCREENSHOTS / "firefox.png").write_bytes(base64.b64decode(firefox.call("TakeScreenshot", full=False)))
