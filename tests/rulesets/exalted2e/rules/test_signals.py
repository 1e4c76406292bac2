"""The signals that the rules raise, and whom each roll is against."""

import pytest

import wartable
from tests.helpers import SCENARIOS, Scripted
from tests.rulesets.exalted2e.field import BOWS, CHAMPION, FAR, SEER, battle, give, order_of, scenario, turn_of, unit
from wartable.analysis.trials import Fight
from wartable.core.battle.engine import Engine
from wartable.core.chance.events import Arrives, Falls, Merges, Moves, RoundBegins, RoundEnds, Signal, Splits
from wartable.core.orders.commands import Begin, read_order
from wartable.rulesets.exalted2e.ruleset import RULESET

DISTANT = {"at": [5000, 0]}
REAR = [unit("Rear", at=[400, 0])]


def heard(fate, kind=Signal):
    return [event for event in fate.events if isinstance(event, kind)]


def guard_while(state, moment, listener):
    """The acting unit stands on guard, and the listener is called at that signal."""

    class Listening(Scripted):
        def signal(self, signal):
            super().signal(signal)
            if signal == moment:
                listener(self)

    fate = Listening(rest=1)
    Engine(RULESET, state, fate).step(order_of(state, "guard", {}))
    return fate


def test_tick_0_begins_after_join_war():
    fate = Scripted(3, 0)
    Engine(RULESET, RULESET.deploy(scenario(east=DISTANT).spec), fate).step(Begin())
    assert heard(fate) == [RoundBegins(0)] == fate.events[-1:]


def test_a_tick_on_which_nothing_happens_begins_and_ends_up_to_the_limit():
    state = battle(east=DISTANT, waiting=9, options={"tick_limit": 2})
    assert heard(give(state, "guard")) == [RoundEnds(0), RoundBegins(1), RoundEnds(1), RoundBegins(2), RoundEnds(2)]
    assert state.outcome.winner is None


def test_a_tick_begins_after_its_movement_and_arrivals():
    state = battle(east=DISTANT, waiting=9, foes=[unit("Reserve", arrives=1, at=[900, 0])])
    fate = give(state, "guard", 2, toward="East")
    assert heard(fate) == [RoundEnds(0), Moves("West", (140, 0)), Arrives("Reserve"), RoundBegins(1)]


@pytest.mark.parametrize("moment", [RoundBegins(1), RoundEnds(1), RoundEnds(2)])
def test_a_listener_can_win_the_battle_before_the_limit(moment):
    state = battle(east=DISTANT, waiting=9, options={"tick_limit": 2})
    fate = guard_while(state, moment, lambda fate: state.end(1, "Dawn comes.", fate))
    assert (state.winner, state.clock, heard(fate)[-1]) == ("Dusk", moment.clock, moment)


@pytest.mark.parametrize("moment", [RoundBegins(1), RoundEnds(1)])
def test_a_listener_can_take_away_the_last_troops(moment):
    state = battle(east=DISTANT, waiting=9)
    guard_while(state, moment, lambda fate: (RULESET.remove(state, "West", fate), fate.decided()))  # as the engine does
    assert (state.winner, state.clock) == ("Dusk", 1)


@pytest.mark.parametrize(("moment", "acts_on"), [(RoundBegins(1), 1), (RoundEnds(1), 2)])
def test_a_listener_can_change_who_is_next(moment, acts_on):
    state = battle(east=DISTANT, waiting=9)
    guard_while(state, moment, lambda fate: setattr(state.units["East"], "next_tick", 1))
    assert (state.acting.unit, state.clock) == ("East", acts_on)


def test_a_unit_that_the_gm_brings_in_arrives():
    state, fate = battle(), Scripted(rest=1)
    order = read_order(RULESET, {"do": "bring in", "side": "Dusk", "unit": unit("Late", at=[300, 0])})
    Engine(RULESET, state, fate, lambda: scenario().spec).step(order)
    assert heard(fate) == [Arrives("Late")]


def test_a_unit_that_splits_off_is_no_arrival_and_does_not_fall_on_merging():
    state = battle({"heroes": [CHAMPION]}, DISTANT)
    assert heard(give(state, "split", 1, character="Hero", members=20)) == [Splits("West", "Hero's Company")]
    fate = give(turn_of(state, "West"), "merge", 1, 1, other="Hero's Company", commander="Hero")
    assert heard(fate) == [Merges("Hero's Company", "West")]


def test_a_unit_scatters_when_its_commander_is_sniped_and_arrives_when_reformed():
    east = {"at": FAR, "sorcerers": [SEER], "commander": {"wounds": 6}}
    state = battle({"sorcerers": [SEER | {"name": "Sniper"}]}, east, foes=REAR)
    fate = give(state, "snipe", 8, 1, character="Sniper", victim="East Captain")
    assert heard(fate, Falls) == [Falls("East Captain", "fell", "Sniper"), Falls("East", "scattered", "Sniper")]
    assert [each.roll.target for each in fate.rolls] == ["East Captain", "East Captain"]
    fate = give(turn_of(state, "Seer"), "reform", 1, troops="East")
    assert heard(fate) == [Arrives("East")]


def test_a_unit_is_destroyed_by_its_attacker():
    state = battle(east={"members": 10, "wounds": 6}, foes=REAR)
    fate = give(state, "attack", 5, 1, 1, target="East")
    assert heard(fate, Falls) == [Falls("East", "destroyed", "West")]
    assert [each.roll.target for each in fate.rolls] == ["East", "East", None]


def test_a_hero_yields_to_their_rival():
    state = battle({"heroes": [CHAMPION]}, {"heroes": [CHAMPION | {"name": "Rival"}]})
    give(state, "attack", 0, rest=1, target="East")
    give(state, "challenge", "Accept", character="Hero", rival="Rival")
    assert heard(give(state, "yield", character="Hero"), Falls) == [Falls("Hero", "yielded", "Rival")]


def test_disengaging_is_against_the_best_drilled_enemy():
    state = battle(foes=[unit("Veterans", at=[0, 10], drill=5)])
    assert give(state, "disengage", 0).rolls[0].roll.target == "Veterans"


def test_a_spell_and_the_gm_move_a_unit_but_a_reserve_is_moved_in_secret():
    west = {"ranged": BOWS, "sorcerers": [SEER | {"spells": ["Carrying Wind"]}]}
    state = battle(west, foes=[unit("Reserve", arrives=9, at=FAR)])
    fate = give(state, "use", character="Seer", charm="Carrying Wind", x=-300, y=0)
    assert heard(fate) == [Moves("West", (-300, 0))]
    assert heard(give(state, "set", unit="West", values={"x": -200, "y": 50})) == [Moves("West", (-200, 50))]
    assert heard(give(state, "set", unit="Reserve", values={"x": 200})) == []


def test_whom_the_gm_wounds_to_death_falls_and_whom_the_gm_removes_does_not():
    lone = [unit(name, members=1, at=FAR) for name in ("Scout", "Spy")]
    state = battle({"heroes": [CHAMPION], "sorcerers": [SEER]}, foes=[*REAR, *lone])
    assert heard(give(state, "set", unit="Hero", values={"wounds": 7})) == [Falls("Hero")]
    fate = give(state, "set", unit="Scout Captain", values={"wounds": 7})
    assert heard(fate) == [Falls("Scout Captain"), Falls("Scout", "destroyed")]
    for name in ("Seer", "Rear", "Spy Captain"):
        assert heard(give(state, "remove", unit=name)) == []


@pytest.mark.parametrize("seed", range(12))
def test_the_signals_alone_tell_who_is_on_the_field(seed):
    state = RULESET.deploy(wartable.load(SCENARIOS / "hama-terraces.yaml").spec)
    fight, on_the_field, signals = Fight(RULESET, state, str(seed), ("random", "careless")), set(state.units), []
    fight.engine.fate.listener = signals.append
    fight.to_the_end()
    for signal in signals:
        if isinstance(signal, Arrives):
            on_the_field.add(signal.who)
        elif isinstance(signal, Splits):
            on_the_field.add(signal.off)
        elif isinstance(signal, Falls | Merges):
            on_the_field.discard(signal.who)
    left = {one.name for one in state.away.values() if one.status == "left the field"}
    rejoined = {one.name for one in state.people.values() if not one.out and one.unit != one.name}
    assert on_the_field - rejoined == {*state.units, *left}
    assert [one.clock for one in signals if isinstance(one, RoundBegins)] == list(range(state.clock + 1))
