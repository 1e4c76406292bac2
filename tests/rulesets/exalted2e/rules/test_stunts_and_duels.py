import pytest

import wartable
from tests.helpers import table_at
from tests.rulesets.exalted2e.field import BOWS, CHAMPION, MARKSMAN, battle, give, refused, scenario, sums, turn_of
from wartable.core.faults import Forbidden, NotYours
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.exalted2e.rules.characters.duels import duel_odds
from wartable.rulesets.exalted2e.ruleset import RULESET

GENERAL = "West Captain"
PLAYER = Seat(side=0, character=GENERAL)
RALLY = {"do": "rally", "unit": "West", "what": "relay"}


def spent(motes=0, willpower=3, charms=()):
    """A general who began with 10 motes and 3 Willpower."""
    state = battle({"commander": {"motes": 10, "willpower": 3, "charms": list(charms)}})
    state.people[GENERAL].motes, state.people[GENERAL].willpower = motes, willpower
    return state


def held(state):
    return state.people[GENERAL].motes, state.people[GENERAL].willpower


@pytest.mark.parametrize(
    ("before", "script", "after"),
    [
        ((0, 3), ("3 dice", 1), (6, 3)),
        ((0, 3), ("3 dice", 0), (0, 3)),
        ((9, 3), ("2 dice", 1), (10, 3)),
        ((0, 1), ("1 die", 1), (2, 1)),
        ((0, 1), ("2 dice", 1, "Willpower"), (0, 2)),
        ((10, 3), ("2 dice", 1), (10, 3)),
    ],
)
def test_a_stunt_that_succeeds_is_rewarded_up_to_the_maximum(before, script, after):
    state, (dice, *rest) = spent(*before), script
    give(state, "stunt", dice, character=GENERAL)
    assert sums(give(state, "rally", *rest, what="relay"), "Command")[0] == 6 + int(dice[0])
    assert held(state) == after
    assert sums(give(turn_of(state, "West"), "rally", 1, what="relay"), "Command")[0] == 6


def test_committed_motes_are_not_regained():
    state = spent(9, charms=["One Mind"])
    give(state, "use", character=GENERAL, charm="One Mind")
    give(state, "stunt", "3 dice", character=GENERAL)
    give(state, "rally", 1, what="relay")
    assert held(state) == (10 - 5, 3)


def test_a_player_asks_before_an_order_and_only_the_gm_answers():
    table = table_at(RULESET, spent(), GENERAL)
    with pytest.raises(Forbidden):
        table.give({"do": "stunt", "character": "East Captain"}, PLAYER)
    table.give({"do": "stunt", "character": GENERAL}, PLAYER)
    with pytest.raises(NotYours):
        table.give({"do": "choose", "option": "3 dice"}, PLAYER)
    table.give({"do": "choose", "option": "2 dice"})
    assert RULESET.board(table.state, PLAYER, {}).desk.main[0].detail == "9 dice"
    table.undo()
    assert table.state.people[GENERAL].stunt == 0


def test_a_player_asks_at_a_roll_that_waits():
    table = table_at(RULESET, spent(), GENERAL)
    table.head.real_dice = [0]
    table.give(RALLY, PLAYER)
    table.give({"do": "stunt this roll"}, PLAYER)
    with pytest.raises(NotYours):
        table.give({"do": "stunt this roll", "dice": 3}, PLAYER)
    table.give({"do": "stunt this roll", "dice": 2})
    table.give({"do": "boost", "extra_dice": 1})
    assert len(table.question.sides) == 6 + 2 + 1
    table.give({"do": "dice", "total": 1}, PLAYER)
    assert held(table.state) == (4, 3)


def test_a_roll_takes_one_stunt():
    table = table_at(RULESET, spent())
    table.head.real_dice = [0]
    for order in ({"do": "stunt", "character": GENERAL}, {"do": "choose", "option": "1 die"}, RALLY):
        table.give(order)
    with pytest.raises(Forbidden, match="takes no stunt"):
        table.give({"do": "stunt this roll", "dice": 2})


def test_a_usual_stunt_counts_in_a_forecast_and_never_at_the_table():
    plain = scenario()
    sides = plain.spec.written()["sides"]
    daring = scenario(sides=[sides[0] | {"usual_stunt": 3}, sides[1]])
    usual, stunting = (wartable.forecast(one, 150, seed=1).sides[0].win for one in (plain, daring))
    assert stunting > usual + 0.15
    assert sums(give(battle(sides=daring.spec.written()["sides"]), "rally", 1, what="relay"), "Command")[0] == 6


ARCHER = {"name": "Hero", **MARKSMAN, "melee": 1}


def shot_at(rival, yards=250):
    east = {"at": [yards, 0], "heroes": [rival | {"name": "Rival"}], "fearless": True}
    state = battle({"heroes": [ARCHER], "ranged": BOWS}, east)
    give(state, "attack", 0, 1, target="East", ranged=True)
    return state


def test_archers_duel_with_their_bows_at_the_range():
    state = shot_at(ARCHER | {"bow": {"range": 300, "speed": 4, "damage": 5}})
    give(state, "challenge", "Accept", character="Hero", rival="Rival")
    fate = give(state, "strike", 4, 0, character="Rival")
    assert (sums(fate, "Attack"), sums(fate, "Damage")[0]) == ((4 + 5, 0, 3), 2 + 5 + 1)
    assert sums(give(state, "strike", 0, character="Hero"), "Attack")[:2] == (4 + 5 + 1, -2)


def test_nobody_is_challenged_who_cannot_strike_back():
    refused(shot_at(CHAMPION), "and Rival has none", "challenge", character="Hero", rival="Rival")


def test_the_odds_of_a_duel_are_exact():
    # One die against DV 0 hits 4 times in 10, and then one damage die fells 4 times in 10.
    frail = {"dexterity": 0, "strength": 0, "soak": 30, "health": 1, "weapon": {"accuracy": 1, "defense": 0}}
    state = battle({"heroes": [frail | {"name": "Hero"}]}, {"heroes": [frail | {"name": "Rival"}]})
    wins = sum(0.16 * 0.84 ** (2 * blow) for blow in range(10))
    assert duel_odds(state, state.people["Hero"], state.people["Rival"]) == pytest.approx((wins, 0.84 * wins))


def test_a_challenge_shows_its_odds_in_figures_only_to_one_who_knows_both():
    state = shot_at(ARCHER | {"health": 1})
    exact, rough = (
        next(one.detail for one in RULESET.board(state, seat, {}).desk.groups["Hero"].offers if not one.attacks)
        for seat in (GM, Seat(side=0))
    )
    assert "% to win" in exact
    assert rough == "likelier to win · at range"
