"""What is drawn is true."""

import re
from pathlib import Path
from typing import get_args

import pytest

import wartable
from tests.web.playing import Played
from tests.web.stage.test_stage import open_stage
from wartable.core.scenario.spec import Look
from wartable.core.state.seats import GM, Seat
from wartable.core.troops.catalogue import emblem_of
from wartable.exchange.scenarios import from_data

GAMES = ["foray5e", "warfare4e", "exalted2e"]
KINDS = {"100 goblins": "goblin", "20 ogres": "ogre", "40 wolf riders": "wolf-rider", "100 skeletons": "undead"}


def test_every_look_has_a_drawing():
    drawings = (Path(wartable.__file__).parent / "exchange/printing/emblems.svg").read_text("utf-8")
    assert {emblem_of(look) for look in get_args(Look)} <= set(re.findall(r'id="(.*?)"', drawings))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("words", KINDS)
def test_a_kind_is_itself_on_its_card_and_on_the_stage(game, words):
    battle = wartable.quick("100 spearmen", words, ruleset=game)
    ruleset, spec = battle.ruleset, battle.spec
    assert {ruleset.muster.card(spec, unit).emblem for unit in spec.sides[1].units} == {KINDS[words]}
    pieces = ruleset.scene(ruleset.deploy(spec), GM).pieces
    assert {piece.emblem for piece in pieces if piece.side == 1} == {KINDS[words]}


@pytest.mark.parametrize("game", GAMES)
def test_one_dragon_is_one_large_dragon(app, gm, game):
    battle = Played(gm, wartable.quick("300 spearmen", "a dragon", ruleset=game).spec.written())
    stage = open_stage(app, gm, battle)
    drawn = stage.get(f"{stage.home}steps/0").text
    assert drawn.count('href="#great-dragon"') == 1 and 'href="#flier"' not in drawn


@pytest.mark.parametrize("near", [0, 1])
def test_walls_stand_between_their_garrison_and_the_enemy(near):
    card = {"ancestry": "Human", "type": "Levies", "size": "d6"}
    walled = [
        {"name": "Guard", "behind": "Keep", **card},
        {"name": "Keep", "type": "Fortification", "kind": "Keep", "level": 1},
    ]
    sides = [{"name": "Castle", "units": walled}, {"name": "Horde", "units": [{"name": "Orcs", **card}]}]
    battle = from_data({"ruleset": "foray5e", "name": "Siege", "sides": sides})
    pieces = battle.ruleset.scene(battle.ruleset.deploy(battle.spec), Seat(side=near)).pieces
    assert [piece.name for piece in sorted(pieces, key=lambda piece: piece.at[1])][1] == "Keep"
