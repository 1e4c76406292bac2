"""The story on each seat's screen, in the API and in the aftermath."""

import pytest

from tests.core.story import staging
from tests.web.building import Page
from tests.web.playing import Played, written


@pytest.fixture
def castle(gm):
    data = written("castle-dawn")
    data["objectives"][3]["secret"] = True  # Slay the warlord, for 500
    return Played(gm, data)


def test_a_seat_is_shown_only_the_objectives_that_it_may_know(app, castle):
    for side, knows in (("Defenders", True), ("Raiders", False), (None, False)):
        player = castle.player(app, side=side)
        screen, objectives = player.get(player.home), player.get(castle.path).json()["objectives"]
        assert "6 rounds to go" in Page(screen).text("objectives")
        assert ("Slay the warlord" in screen.text) == knows
        assert ({"name": "Slay the warlord", "side": "Defenders", "met": False} in objectives) == knows
        assert not [secret for secret in ("Set it off", "The dragon", "relief column") if secret in screen.text]


def test_the_gm_sets_an_event_off_and_every_screen_has_its_banner(app, gm, castle):
    story = Page(gm.get(castle.page)).text("story")
    assert "The relief column" in story and "The baron relents Set it off" in story
    castle.give({"do": "cue", "name": "The baron relents"})
    player, spectator = castle.player(app, side="Raiders"), castle.player(app)
    assert Page(player.get(player.home)).text("banner-2") == "Horns, from the north road. Close"
    assert Page(spectator.get(spectator.home)).text("cues").startswith("Horns, from the north road.")
    assert "The baron relents" not in Page(gm.get(castle.page)).text("story")


def test_a_battle_with_no_story_shows_none(gm):
    played = Played(gm)
    assert played.now["objectives"] == []
    assert "objectives" not in gm.get(played.page).text.lower()


def test_the_aftermath_lists_what_was_and_was_not_met_and_the_sequel_has_no_story(gm, castle):
    for name in ("Slay the warlord", "Hold until dawn"):
        castle.give({"do": "cue", "name": name})
    for report in ("aftermath", "aftermath.md"):
        text = gm.get(castle.page + report).text
        assert "Slay the warlord, for a reward of 500 gp" in text
        _, _, unmet = text.partition("not met" if report.endswith(".md") else "Not met")
        assert "Break the gate" in unmet and text.count("Break the gate") == 1
    draft = gm.post(f"{castle.page}aftermath").url.path.split("/")[2]
    sequel = gm.app.state.site.library.get(draft)
    (listing,) = gm.app.state.site.wars.listings()
    assert [army.purse for army in listing.war.armies] == [None, None]
    assert "500 gp, is not counted" in gm.get(f"/wars/{listing.id}/").text
    assert not {"places", "events"} & sequel.keys()
    assert [list(objective["when"]) for objective in sequel["objectives"]] == [["losses"]]


@pytest.mark.parametrize("report", ["aftermath", "aftermath.md"])
def test_the_aftermath_counts_members(gm, report):
    assert "280 of 280 members" in gm.get(Played(gm, "salt-road").page + report).text


def test_a_banner_outlasts_a_long_reply_of_the_opponents_and_goes_with_the_next_order(gm, monkeypatch):
    monkeypatch.setattr("wartable.web.table.recent.STEPS_SHOWN", 1)
    played = Played(gm, staging.written("exalted2e", events=[staging.event({"at": 1}, say="Horns!")]))
    played.give({"do": "hand over", "span": "round"})
    assert 'class="banner"' in gm.get(played.page).text
    played.give({"do": "hand over", "span": "no longer"})
    assert 'class="banner"' not in gm.get(played.page).text
