"""What the stage plays, and what each choice of the GM's lets it show."""

import re

import pytest
from fastapi.testclient import TestClient

from tests.web.playing import Played, written
from tests.web.table.test_secrets import PLANTS
from wartable.core.chance.events import Falls, Meets, Moves, Roll, Rolled
from wartable.core.contract.registry import ruleset_named
from wartable.core.contract.scene import name_lines
from wartable.core.state.seats import Seat
from wartable.core.state.standing import Standing
from wartable.web.stage.cues import Cues, Die

RESERVE_PICTURE, CUED_PICTURE = "a" * 24 + ".png", "b" * 24 + ".png"
THE_SECOND_SIDES = ["Quillon Guard", "Secret errand"]
THE_GMS = ["Xebec Riders", "Yonder event"]
NEVER = ["Unspoken words", "Zealous note", RESERVE_PICTURE, CUED_PICTURE]


def open_stage(app, gm, battle):
    stage = TestClient(app, base_url="http://127.0.0.1")
    stage.home = stage.get(gm.post(f"{battle.page}stage", follow_redirects=False).headers["location"]).url.path
    return stage


def present_step(stage):
    return int(re.search(r'data-step="(\d+)"', stage.get(f"{stage.home}next").text)[1])


def all_it_shows(stage):
    steps = [stage.get(f"{stage.home}steps/{step}") for step in range(present_step(stage) + 1)]
    assert {reply.status_code for reply in steps} == {200}
    return "".join(reply.text for reply in [stage.get(stage.home), *steps])


def with_secrets(name):
    data, unit = written(name) | {"notes": "Zealous note"}, PLANTS[name][0]
    cued = unit | {"name": "Xebec Riders", "picture": CUED_PICTURE}
    cued |= {"commander": {"name": "Bey"}} if "commander" in unit else {"at": [19, 1]} if "at" in unit else {}
    data["sides"][1]["units"] += [unit | {"name": "Quillon Guard", "arrives": 90, "picture": RESERVE_PICTURE}, cued]
    errand = {"side": data["sides"][1]["name"], "when": {"cue": True}, "optional": True}
    data["objectives"] = [errand | {"name": "Secret errand", "secret": True}]
    data["events"] = [
        {"name": "Yonder event", "when": {"cue": True}, "say": "Horns sound."},
        {"name": "The riders", "when": {"cue": True}, "say": "Unspoken words", "then": [{"arrive": "Xebec Riders"}]},
    ]
    return data


@pytest.mark.parametrize("name", PLANTS)
def test_the_stage_shows_only_the_secrets_that_the_gm_allows(app, gm, name):
    battle = Played(gm, with_secrets(name))
    stage = open_stage(app, gm, battle)
    for order in [{"do": "auto"}] * 2 + [{"do": "cue", "name": cue} for cue in ("Yonder event", "Secret errand")]:
        assert battle.give(order).status_code == 200

    def secrets_shown():
        shown = all_it_shows(stage)
        assert "Horns sound." in shown
        return [secret for secret in THE_SECOND_SIDES + THE_GMS + NEVER if secret in shown]

    assert secrets_shown() == []
    for shows, allowed in [("neutral", []), ("second", THE_SECOND_SIDES), ("everything", THE_SECOND_SIDES + THE_GMS)]:
        gm.post(f"{battle.page}stage-seat", data={"shows": shows})
        assert secrets_shown() == allowed

    gm.post(f"{battle.page}stage-seat", data={"shows": "first"})
    battle.give({"do": "cue", "name": "The riders"})
    arrival = present_step(stage)
    assert CUED_PICTURE in stage.get(f"{stage.home}steps/{arrival}").text
    battle.post("undo")
    assert stage.get(f"{stage.home}steps/{arrival}").status_code == 404
    assert secrets_shown() == []


def test_the_stages_key_can_do_no_more_than_a_spectators(app, gm):
    battle = Played(gm, with_secrets("harrow-ford"))
    stage = open_stage(app, gm, battle)
    gm.post(f"{battle.page}stage-seat", data={"shows": "everything"})
    assert battle.give(client=stage).status_code == 403
    assert "Quillon" not in stage.get(battle.path).text
    assert not re.search(r"<(form|a|input)\b", stage.get(stage.home).text)
    assert gm.post(f"{battle.page}stage-seat", data={"shows": "third"}).status_code == 422


def test_the_stage_starts_on_the_side_with_the_characters_and_a_spectator_on_neither(app, gm):
    data = with_secrets("harrow-ford")
    data["sides"].reverse()
    data["sides"][1]["units"].append(PLANTS["harrow-ford"][0] | {"name": "Our Rearguard", "arrives": 90})
    battle = Played(gm, data)
    stage, spectator = open_stage(app, gm, battle), battle.player(app)
    assert open_stage(app, gm, battle).home == stage.home
    assert "Our Rearguard" in all_it_shows(stage) and "Quillon" not in all_it_shows(stage)
    assert "Harrow Pikes" in all_it_shows(spectator) and "In reserve" not in all_it_shows(spectator)


@pytest.mark.parametrize("name", PLANTS)
def test_the_enemys_numbers_make_no_difference_to_the_stage(app, gm, name):
    _, place, numbers = PLANTS[name]
    plain, changed = written(name), written(name)
    changed["sides"][1]["units"][place] |= numbers
    stages = [open_stage(app, gm, Played(gm, data)) for data in (plain, changed)]
    first, second = (stage.get(f"{stage.home}steps/0").text for stage in stages)
    assert first == second


CAST = {
    "Pikes": Standing("Pikes", 0),
    "Orcs": Standing("Orcs", 1),
    "Ambush": Standing("Ambush", 1, reserve=True),
}


def cues(*events):
    return Cues(ruleset_named("foray5e"), events, CAST, Seat(side=0))


def attack(who, target):
    roll = Roll("check", "Attack", who, CAST[who].side, (20, 20), against=(("Defense", 13),), target=target)
    return Rolled(roll, (4, 15), 15, 18, "hits")


def test_our_dice_are_shown_and_the_enemys_are_behind_the_screen():
    ours, theirs = cues(attack("Pikes", "Orcs"), attack("Orcs", "Pikes")).action()
    assert (ours.dice, ours.total) == ([Die(20, 4, counts=False), Die(20, 15)], 18)
    assert (theirs.dice, theirs.total, theirs.against) == ([Die(20, None)], None, None)


def test_no_signal_or_roll_gives_away_a_reserve_or_a_secret_objective():
    secrets = Moves("Ambush", (1, 1)), attack("Ambush", "Pikes"), Falls("Ambush", by="Pikes"), Meets("Errand", 1, True)
    played = cues(*secrets, Falls("Orcs", "routed", "Ambush"))
    assert list(played.action()) == []
    assert [(banner.headline, banner.detail) for banner in played.banners()] == [("Orcs routed", "")]


def test_a_long_name_is_whole():
    assert name_lines("The Margravine's Own Lancers") == ["The", "Margravine's", "Own Lancers"]
    assert name_lines("The Pale Reeve") == ["The Pale Reeve"]


def first_shown(app, gm, battle):
    gm.post(f"{battle.page}stage")
    with app.state.site.saves.read(battle.now["id"]) as saved:
        return next(ticket.shows for ticket in saved.tickets.all() if ticket.shows)


def test_the_stage_opens_on_the_players_view_and_in_doubt_on_a_spectators(app, gm):
    swapped = written("barrow-gate")
    swapped["sides"].reverse()  # so that the enemy, with its one retainer, is listed first
    assert first_shown(app, gm, Played(gm, swapped)) == "second"

    with_a_seat_for_the_enemy = Played(gm, swapped)
    with_a_seat_for_the_enemy.seat(side=swapped["sides"][0]["name"])
    assert first_shown(app, gm, with_a_seat_for_the_enemy) == "neutral"

    played_by_the_opponent = Played(gm, swapped)
    played_by_the_opponent.give({"do": "hand over", "side": swapped["sides"][1]["name"]})
    assert first_shown(app, gm, played_by_the_opponent) == "neutral"

    assert first_shown(app, gm, Played(gm, "mirror")) == "neutral"
    assert first_shown(app, gm, Played(gm, "salt-road")) == "neutral"  # whose characters could all be anyone's
    (seated := Played(gm, "salt-road")).seat(character="Ondine")
    assert first_shown(app, gm, seated) == "first"
