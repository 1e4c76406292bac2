import wartable
from benchmarks.arena import match
from benchmarks.generated import generated
from tests.rulesets.warfare4e.drill import Drill, scenario, unit
from wartable.analysis.forecast import forecasting
from wartable.analysis.trials import Fight
from wartable.core.orders.commands import Begin
from wartable.rulesets.warfare4e.ruleset import RULESET

CUNNING = RULESET.tactics["cunning"]


def turn_of(drill):
    """The verbs of the acting unit's orders up to its attack, and the last of those orders."""
    fight, orders = Fight(RULESET, drill.state, "1", ("cunning", "cunning")), []
    while not orders or orders[-1].do in ("shift", "march", "double-time"):
        orders.append(fight.next_order())
        RULESET.check(drill.state, orders[-1])
        fight.give(orders[-1:])
    return [order.do for order in orders], orders[-1]


def test_lancers_step_back_to_charge_again():
    verbs, _ = turn_of(Drill([unit("A", 5, 5, "Heavy Cavalry")], [unit("B", 6, 5)]))
    assert verbs == ["shift", "charge"]


def test_it_shifts_to_finish_off_a_wounded_enemy():
    drill = Drill([unit("A", 5, 5)], [unit("Whole", 6, 5), unit("Wounded", 3, 5, remaining=9)])
    assert drill.steady == "Attack Whole"
    assert turn_of(drill)[1].target == "Wounded"


def test_cavalry_waits_for_the_foot_unless_its_side_is_outshot():
    blue, red = [unit("A", 1, 5, "Light Cavalry"), unit("Foot", 0, 5)], [unit("B", 11, 5)]
    assert "charge" not in turn_of(Drill(blue, red))[0]
    assert "charge" in turn_of(Drill(blue, [*red, unit("Engine", 12, 5, "Siege")]))[0]


def test_its_orders_are_legal_in_generated_battles():
    for battle in generated(RULESET, "testing", 12):
        state = battle.drawn_up()
        fight = Fight(RULESET, state, "1", ("cunning", "cunning"))
        fight.give([Begin()])
        while not state.outcome:
            order = fight.next_order()
            RULESET.check(state, order)
            fight.give([order])


def test_in_the_arena_a_tactic_is_even_with_itself():
    fields = [battle.drawn_up() for battle in generated(RULESET, "testing", 4)]
    ours, theirs = match(RULESET, [CUNNING, CUNNING], fields, 4, "1")
    assert ours.wins == theirs.wins
    assert 0.5 in ours.wins


def test_the_range_comes_after_the_forecast_and_is_each_side_played_otherwise():
    battle = scenario([unit("A", 5, 5, "Heavy Cavalry")], [unit("B", 6, 5, "Heavy Cavalry")])
    steps = list(forecasting(RULESET, battle.drawn_up(), 60, 1, {}, None, with_range=True))
    first_whole = next(found for _, found in steps if found.battles == 60)
    assert first_whole.sides[0].win_if_cunning is None
    done, last = steps[-1]
    assert done == 1
    for number, side in enumerate(last.sides):
        careless, cunning = (
            wartable.forecast(battle, 60, seed=1, tactics={side.name: name}).sides[number].win
            for name in ("careless", "cunning")
        )
        assert (side.win_if_careless, side.win_if_cunning) == (careless, cunning)
        assert careless < cunning
