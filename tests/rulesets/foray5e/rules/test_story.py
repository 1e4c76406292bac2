import pytest

import wartable
from tests.campaign.waging import survivors_of
from tests.helpers import SCENARIOS
from tests.rulesets.foray5e.armies import Field, leads, pc, raid, scenario, unit, walls
from tests.rulesets.foray5e.invariants import check_invariants
from wartable.core.faults import BadInput
from wartable.core.state.seats import GM, Seat
from wartable.core.story.aims import aims_of
from wartable.rulesets.foray5e.ruleset import RULESET
from wartable.testing import check_ruleset

SKARN = {"commander": {"name": "Skarn", "hp": 40}}


def goal(side="Us", **when):
    return {"objectives": [{"name": "Goal", "side": side, "when": when}]}


def on_cue(**then):
    return {"events": [{"name": "Now", "when": {"cue": True}, "then": [then]}]}


def survivors(field, side):
    return {each.name: each for each in survivors_of(RULESET, field.spec, field.state, True).sides[side].units}


def test_the_castle_passes_every_check():
    check_ruleset(RULESET, SCENARIOS / "castle-dawn.yaml", invariants=check_invariants)


def test_a_unit_that_an_event_brings_is_the_gms_secret_until_then():
    field = Field([unit("A"), unit("Dragon", force="Wyrms")], [unit("B")], homebrew=on_cue(arrive="Dragon"))
    own = Seat(side=0)
    ruling = field.give("modify", unit="Dragon", stat="Attack", amount=1).words(own)
    shown = RULESET.units(field.state, own), RULESET.board(field.state, own, {}), RULESET.what_ifs(field.state)
    assert "Dragon" not in repr(shown) + ruling
    assert RULESET.units(field.state, GM)[1]["arrives"] is None
    assert RULESET.board(field.state, GM, {}).armies[0].cards[1].arrives == "by an event"
    assert "Dragon" not in survivors(field, 0)
    assert "Dragon took the field" in field.give("cue", name="Now").words(Seat())
    assert (survivors(field, 0)["Dragon"].arrives, survivors(field, 0)["Dragon"].force) == (None, "Wyrms")


@pytest.mark.parametrize(("arrives", "winner"), [(None, "Them"), (9, None)])
def test_only_a_reserve_that_is_sure_to_come_keeps_its_side_in_the_battle(arrives, winner):
    field = Field([unit("A"), unit("Late", arrives=arrives)], [unit("B")], homebrew=on_cue(arrive="Late"))
    field.set("A", remaining=0)
    assert field.state.winner == winner


def test_nobody_opens_the_battle_leading_a_unit_that_an_event_brings():
    with pytest.raises(BadInput, match="As a reserve, Late"):
        hero = pc(leads=leads("Late", "bolster"))
        scenario([unit("A"), unit("Late")], [unit("B")], [hero], homebrew=on_cue(arrive="Late"))


def test_a_unit_withdraws_from_under_a_foray_and_is_not_lost():
    field = raid({"remaining": 5, **SKARN}, homebrew=on_cue(withdraw="B") | goal(lost="Skarn"))
    assert "B withdrew from the field. With B gone, the foray ended." in field.give("cue", name="Now").words()
    assert (field.state.story.lost, field.state.winner, survivors(field, 1)["B"].remaining) == ([], None, 5)
    field.set("B", withdrawn=False)
    assert field["B"].on_field


def test_a_side_whose_last_troops_withdraw_is_beaten():
    field = Field([unit("A")], [unit("B"), walls()], homebrew=on_cue(withdraw="B"))
    field.give("cue", name="Now")
    assert field.state.winner == "Us"


@pytest.mark.parametrize(
    ("when", "damage", "winner"), [("hurt", 19, None), ("hurt", 20, "Us"), ("lost", 39, None), ("lost", 40, "Us")]
)
def test_a_story_names_a_commander(when, damage, winner):
    field = raid(SKARN, homebrew=goal(**{when: "Skarn"}))
    field.give("enter", target="Skarn", damage=damage)
    assert field.state.winner == winner


def test_an_event_can_kill_a_commander():
    field = raid(SKARN, homebrew=goal(lost="Skarn"), victory_rush=True)
    kill = {"unit": "B", "values": {"commander HP": 0}}
    field.give("add to story", events=[{"name": "Bolt", "when": {"at": 1}, "then": [{"set": kill}]}])
    assert field.state.winner == "Us"


def test_there_is_no_stalemate_while_a_time_is_to_come():
    field = Field([unit("A", toughness=50)], [unit("B", toughness=50)], homebrew=goal("Them", after=3))
    for _ in range(3):
        field.hold()
    assert (field.state.winner, field.state.clock) == ("Them", 3)


# The opponent


def test_it_breaks_the_gate_in_time_and_does_not_with_its_aims_hidden(monkeypatch):
    story = goal(lost="Gate")
    story["objectives"].append({"name": "Dawn", "side": "Them", "when": {"after": 5}})
    ours = [unit("Ram", "Siege Engine", attack=8, power=16), unit("Guard")]
    battle = scenario(ours, [unit("B", size="d20"), walls("Gate", "Keep", 1) | {"morale": 0}], homebrew=story)
    assert wartable.forecast(battle, 100, seed=1).sides[0].win > 0.9
    monkeypatch.setattr("wartable.rulesets.foray5e.tactics.steady.aims_of", lambda *_: None)
    assert wartable.forecast(battle, 100, seed=1).sides[0].win < 0.1


def test_it_forays_against_the_commander_who_is_wanted():
    def choice(**story):
        theirs = [unit("B", **SKARN), unit("C", attack=9, power=3, size="d4")]
        return RULESET.steady(Field([unit("A")], theirs, [pc(level=15), pc("Bo", 15)], homebrew=story).state).target

    assert (choice(), choice(**goal(lost="Skarn"))) == ("C", "B")


def test_it_attacks_what_threatens_its_ward_unless_that_is_the_enemys_secret():
    def choice(secret):
        story = goal("Them", lost="Walls")
        story["objectives"][0]["secret"] = secret
        theirs = [unit("B", attack=9, power=9), unit("Ram", "Siege Engine")]
        return RULESET.steady(Field([unit("A", "Flying"), walls()], theirs, homebrew=story).state).target

    assert (choice(secret=False), choice(secret=True)) == ("Ram", "B")


def test_it_clears_the_screen_before_its_target():
    def choice(**story):
        theirs = [unit("Mob", "Levies", defense=18), unit("Bows", "Archers", attack=9), unit("B")]
        field = Field([unit("A", "Cavalry")], [*theirs, unit("Ram", "Siege Engine")], homebrew=story)
        field.set("Bows", remaining=0)
        field.set("Mob", defense=2)
        return RULESET.steady(field.state).target

    assert (choice(), choice(**goal(lost="Ram"))) == ("Mob", "B")


@pytest.mark.parametrize(
    ("story", "effect"),
    [({}, "lead from the front"), (goal("Them", lost="A"), "master strategist"), (goal(after=5), "master strategist")],
)
def test_a_leader_guards_a_ward_and_plays_for_time(story, effect):
    field = Field([unit("A")], [unit("B")], [{"name": "Odo", "retainer": True}], homebrew=story)
    assert RULESET.steady(field.state).effect == effect


def test_a_hero_who_must_not_be_lost_makes_no_foray():
    def choice(**story):
        field = Field([unit("A")], [unit("B", size="d4")], [pc(level=15)], homebrew=story)
        return RULESET.steady(field.state).do

    assert (choice(), choice(**goal("Them", lost="Ann"))) == ("foray", "lead")


def test_a_commander_goes_for_the_hero_who_is_wanted():
    field = raid(heroes=[pc(), pc("Bo", hp=5)], initiative=(17, 4, 1, 1), homebrew=goal("Them", lost="Ann"))
    assert list(aims_of(field.state, 1).targets) == [RULESET.steady(field.state).target] == ["Ann"]


def test_it_orders_only_the_force_that_it_is_asked_to():
    field = Field([unit("A", attack=9), unit("Ally")], [unit("B")])
    assert (RULESET.steady(field.state).unit, RULESET.steady_among(field.state, {"Ally"}).unit) == ("A", "Ally")
