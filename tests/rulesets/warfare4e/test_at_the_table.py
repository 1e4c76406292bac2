from random import Random

import pytest

import wartable
from tests.helpers import SCENARIOS
from tests.rulesets.warfare4e.drill import Drill, scenario, unit
from tests.rulesets.warfare4e.invariants import check_invariants
from tests.web.playing import Played
from wartable.core.chance.events import Roll
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.warfare4e.ruleset import RULESET

PIA = {"name": "Pia", "role": "leader", "source": "divine"}
OTTO = {**PIA, "name": "Otto"}


def test_the_opponent_provokes_a_seated_player_who_answers_and_it_plays_on(app, gm):
    blue = [unit("Pikes", 5, 5, commander=PIA), unit("Bows", 0, 0, commander=OTTO, initiative=-50)]
    red = [unit("Runners", 6, 5, initiative=50), unit("Axes", 15, 9, initiative=-90)]
    story = {
        "places": [{"name": "Road", "from": [19, 5], "to": [19, 5]}],
        "objectives": [{"name": "Escape", "side": "Red", "when": {"reaches": {"unit": "Runners", "place": "Road"}}}],
    }
    battle = Played(gm, scenario(blue, red, **story).spec.written())
    pia, otto = (battle.player(app, side="Blue", character=name) for name in ("Pia", "Otto"))
    battle.switch("real dice", 0)
    battle.give({"do": "hand over", "side": "Red"})

    assert "Pikes may make an opportunity attack on Runners." in pia.get(pia.home).text
    assert otto.get(battle.path).json()["decision"]["orders"] == []
    assert battle.give({"do": "choose", "option": "Attack"}, otto).status_code == 403
    assert battle.give({"do": "choose", "option": "Attack"}, pia).status_code == 200
    assert battle.give({"do": "dice", "called": 21}, pia).status_code == 200
    assert battle.give({"do": "dice", "called": 9}, pia).status_code == 200

    runners = next(each for each in battle.now["units"] if each["name"] == "Runners")
    assert (runners["remaining"], runners["at"]) == (32 - 9, [14, 5])  # two Double-Times of 4
    assert 'id="end-turn"' in pia.get(pia.home).text
    assert "For Pia to order." in otto.get(otto.home).text


@pytest.mark.parametrize("name", ["greywatch", "hollow-moor", "the-bridge"])
def test_the_board_draws_at_every_question_and_no_modifier_breaks_a_rule(name):
    referee, picker = wartable.load(SCENARIOS / f"{name}.yaml").start(seed=5)._referee, Random(5)
    referee.head.real_dice = [0, 1]
    questions = 0
    while not referee.state.outcome and referee.head.at < 250:
        if question := referee.step.question:
            questions += 1
            so_far = referee.so_far()
            for seat in (GM, Seat(side=0), Seat(side=1)):
                drawn = {token.name for token in RULESET.board(so_far, seat, {}).tokens}
                assert drawn == {each.name for each in so_far.units.values() if each.on_field}
        if isinstance(question, Roll):
            referee.give({"do": "roll for me", "modifier": picker.choice([0, 0, 0, -999, 999])})
        else:
            referee.give(picker.choice(referee.listed()) if question else {"do": "auto"})
        check_invariants(referee.state)
    assert questions > 20


def test_an_area_is_aimed_from_buttons_and_the_best_spares_friends():
    blast = {"range": 8, "burst": 1, "hit": {"damage": "basic"}}
    blue = [unit("Mages", 0, 5, initiative=50), unit("Pikes", 7, 5)]
    drill = Drill(blue, [unit("Ogres", 5, 4), unit("Orcs", 5, 6)], blast)
    best, *others = RULESET.board(drill.state, GM, {"action": "power Trick"}).offers.targets
    assert best.label == "Catch Ogres and Orcs"
    assert any("Pikes" in other.label for other in others)
