"""A GM and two phones, through a real nginx that ends TLS and buffers."""

import subprocess
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from tests.browser.programs import connect_once_open, free_port, program
from tests.browser.screens import fight, press, screenshot
from tests.browser.test_seats import attack
from tests.cloudflared import CERTIFY
from tests.helpers import SCENARIOS
from tests.server import KEY

NGINX = """
daemon off; master_process off; pid nginx.pid;
events {}
http {
  access_log off;
  client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
  server {
    listen 127.0.0.1:%(port)d ssl;
    ssl_certificate certificate.pem;
    ssl_certificate_key key.pem;
    location / {
      proxy_pass %(table)s;
      proxy_set_header Host $host;
      proxy_buffering on;
      proxy_ignore_headers X-Accel-Buffering;
    }
  }
}
"""


@pytest.fixture
def public_url(table, tmp_path):
    port, folder = free_port(), tmp_path / "nginx"
    folder.mkdir()
    (folder / "nginx.conf").write_text(NGINX % {"port": port, "table": table.url})
    subprocess.run([program("openssl"), *CERTIFY.split()], cwd=folder, check=True, capture_output=True)
    with subprocess.Popen([program("nginx"), "-p", folder, "-c", "nginx.conf", "-e", "stderr"]) as nginx:
        try:
            connect_once_open(port).close()
            yield f"https://table.localhost:{port}"
        finally:
            nginx.terminate()


def test_a_gm_and_two_phones_play_through_a_proxy_that_buffers(page, screens, public_url):
    def visit(link, phone=True):
        return screens.open(link, phone=phone, ignore_https_errors=True)

    def seat(side):
        press(gm, f"All of {side}")
        gm.locator(".tiles").get_by_role("button", name="Copy link").first.click()
        link = gm.evaluate("navigator.clipboard.readText()")
        assert link.startswith(public_url)
        return visit(link)

    fight(page, SCENARIOS / "mirror.yaml")
    press(page, "Invite players", "link")
    page.click("#own-address summary")
    page.get_by_label("Public address").fill(public_url)
    press(page, "Use this address")

    gm = visit(f"{public_url}{urlsplit(page.url).path}?key={KEY}", phone=False)
    gm.context.grant_permissions(["clipboard-read"])
    gm.click("#own-links > summary")
    phones = {side: seat(side) for side in ("East", "West")}
    assert [cookie["secure"] for screen in (gm, *phones.values()) for cookie in screen.context.cookies()] == [True] * 3
    press(gm, "A spectator")
    expect(gm.locator("[data-presence]")).to_have_text(["Not connected", "Connected", "Connected"])
    screenshot(gm, "seats-online")

    press(gm, "Back to the battle", "link")
    press(gm, "Begin the battle")
    first, second = ("East", "West") if "East" in gm.inner_text("#turn h2") else ("West", "East")
    for side, enemy in ((first, second), (second, first)):
        expect(phones[side].get_by_text("Your move")).to_be_visible()
        attack(phones[side], f"{side} 1", f"{enemy} 2")
        for screen in (gm, phones[enemy]):
            expect(screen.locator("#log")).to_contain_text(f"{side} 1 attacked {enemy} 2")

    # "Open in Safari" hands another browser the address alone.
    safari = visit(phones["East"].url)
    expect(safari.locator(".seated")).to_have_text("East")
    stranger = visit(phones["East"].url.partition("#")[0])
    expect(stranger.locator("main")).to_contain_text("needs a key")

    gm.goto(f"{gm.url}delete")
    gm.get_by_role("button", name="Delete").click()
    expect(safari.locator("main")).to_contain_text("The GM has deleted this battle")
    screenshot(safari, "seat-deleted")
