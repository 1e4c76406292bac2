"""What was saved with a ruleset that has since been taken away, or has stopped loading."""

import html
from importlib.metadata import EntryPoint

import pytest

from tests.web.building import Built
from tests.web.playing import written
from wartable.core.contract import registry


@pytest.fixture(params=["which is not installed", "is installed, but does not load"])
def reason(request):
    return request.param


@pytest.fixture
def lose_ruleset(monkeypatch, reason):
    def lose():
        left = {name: entry for name, entry in registry._entry_points().items() if name != "foray5e"}
        if "does not load" in reason:
            left["foray5e"] = EntryPoint("foray5e", "no_such_module:RULESET", registry.GROUP)
        monkeypatch.setattr(registry, "_entry_points", lambda: left)
        registry._load.cache_clear()

    yield lose
    registry._load.cache_clear()


def says(reply, status, reason):
    words = html.unescape(reply.text)
    assert (reply.status_code, reason in words, "The save is whole" in words) == (status, True, True)
    assert "damaged" not in words and "/recover" not in words


def test_a_battle_says_so_and_is_not_called_damaged(gm, lose_ruleset, reason):
    battle = gm.post("/api/battles", json=written("harrow-ford")).json()
    lose_ruleset()
    says(gm.get("/"), 200, reason)
    assert battle["name"] in gm.get(f"/battles/{battle['id']}/delete").text
    for address in ("/battles/{id}/", "/battles/{id}/log", "/api/battles/{id}"):
        says(gm.get(address.format(**battle)), 422, reason)
    says(gm.post(f"/battles/{battle['id']}/recover"), 422, reason)


def test_a_draft_says_so_and_can_still_be_downloaded(gm, lose_ruleset, reason):
    built = Built(gm, written("harrow-ford"))
    lose_ruleset()
    says(gm.get("/library"), 200, reason)
    says(gm.get(built.path), 422, reason)
    says(built.post("type", **{"f.name": "Another"}), 422, reason)
    assert "ruleset: foray5e" in gm.get(f"{built.path}scenario.yaml").text
    assert gm.post("/library", data={"ruleset": "warfare4e"}).status_code == 200


@pytest.mark.parametrize("reason", ["is installed, but does not load"])
def test_a_broken_ruleset_shows_on_the_home_page(gm, lose_ruleset, reason):
    assert reason not in gm.get("/").text
    lose_ruleset()
    assert reason in gm.get("/").text
