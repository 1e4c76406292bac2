import pytest

import wartable
from benchmarks.arena import match
from benchmarks.generated import generated
from tests.helpers import SCENARIOS
from tests.rulesets.foray5e.armies import Field, duel, unit
from wartable.analysis.trials import Fight
from wartable.core.orders.commands import Begin
from wartable.rulesets.foray5e.model.state import Clash
from wartable.rulesets.foray5e.ruleset import RULESET
from wartable.rulesets.foray5e.tactics.cunning import bloodshed, ruin

CUNNING, STEADY = RULESET.tactics["cunning"], RULESET.tactics["steady"]


def orders(field):
    """Steady's, and then cunning's."""
    return [str(tactic.order(field.state, tactic.weights)) for tactic in (STEADY, CUNNING)]


def test_it_counts_the_blows_that_would_destroy_a_unit():
    field = duel(theirs={"size": "d4"})
    before_rally, after_rally = ruin(field.state, Clash(field["A"], field["B"]))
    # Diminished at 2, it loses a second casualty 70% of the time. It rallies 30% of the time.
    assert [after_rally[1] / gain for gain in after_rally[1:]] == pytest.approx([1, 1.3, 2.3, 3.3])
    assert after_rally[1] / before_rally[1] == pytest.approx(1.3)


def test_it_counts_those_who_run_among_the_casualties():
    field = duel(theirs={"size": "d4"})
    gains, _ = bloodshed(field.state, Clash(field["A"], field["B"]))
    assert [gain / gains[4] for gain in gains] == pytest.approx([0, 1, 1.7, 1, 1])


def test_it_leaves_an_enemy_that_cannot_reach_it():
    field = Field([unit("A", "Flying")], [unit("Foot", attack=8, power=8), unit("Bows", "Archers")])
    assert orders(field) == ["A: attack Foot", "A: attack Bows"]


def test_it_goes_for_the_infantry_where_that_wins_the_battle():
    theirs = [unit("Foot"), unit("Bows", "Archers", attack=4, power=4)]
    assert orders(Field([unit("A", "Archers")], theirs, victory="infantry")) == ["A: attack Bows", "A: attack Foot"]


def test_a_force_is_ordered_by_itself():
    field = Field([unit("A", attack=9), unit("Ally")], [unit("B")])
    assert str(CUNNING.among(field.state, {"Ally"}, CUNNING.weights)) == "Ally: attack B"


def test_its_orders_are_legal():
    for battle in [*generated(RULESET, "testing", 12), *map(wartable.load, RULESET.examples.values())]:
        state = battle.drawn_up()
        fight = Fight(RULESET, state, "1", ("cunning", "cunning"))
        fight.give([Begin()])
        while not state.outcome:
            order = fight.next_order()
            RULESET.check(state, order)
            fight.give([order])


def test_it_beats_steady_in_the_mirror():
    mirror = wartable.load(SCENARIOS / "mirror-foray5e.yaml").drawn_up()
    ours, _ = match(RULESET, [CUNNING, STEADY], [mirror], 100, "testing")
    assert sum(ours.wins) >= 55
