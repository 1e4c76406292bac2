"""The three ways to fight a foray, the seats that act in it, and its forecast."""

import pytest

import wartable
from tests.rulesets.foray5e.armies import Field, pc, raid, scenario, unit
from tests.rulesets.foray5e.invariants import check_invariants
from wartable.analysis.trials import Fight
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.faults import NotYours
from wartable.core.orders.commands import Begin
from wartable.core.state.seats import GM, Seat
from wartable.core.state.state import copied
from wartable.rulesets.foray5e.ruleset import RULESET

FIREBALL = {"name": "Fireball", "dc": 15, "damage": "8d6", "damage_type": "fire", "area": 20, "uses": 3}
PATTERN = {"name": "Pattern", "save": "wisdom", "dc": 15, "condition": "Incapacitated", "ends": "concentration"}
WORD = {"name": "Word", "action": "bonus action", "healing": "2d4+4", "uses": 4}
GUARDIANS = {"name": "Guardians", "dc": 15, "damage": "3d8", "area": 15, "lasts": "aura", "concentration": True}
GIFTED = [
    pc(level=7, effects=[FIREBALL, PATTERN | {"area": 30, "shape": "cube", "uses": 2}]),
    pc("Bo", level=7, effects=[WORD, GUARDIANS | {"uses": 2}]),
    pc("Cy", level=7, short_rest=["Action Surge", "Second Wind"]),
]
PLAIN = [pc(hero["name"], level=7) for hero in GIFTED]
CLAW = {"name": "Claw", "bonus": 7, "damage": "2d8+4", "count": 2}
GRIM = {"name": "Grim", "hp": 170, "ac": 16, "attacks": [CLAW]}
LEGEND = GRIM | {
    "attacks": [
        CLAW | {"rider": {"save": "wisdom", "dc": 13, "condition": "Charmed", "ends": "save"}},
        CLAW | {"name": "Tail", "count": 0, "action": "legendary action"},
    ],
    "effects": [{"name": "Breath", "dc": 15, "damage": "8d6", "area": 30, "shape": "cone", "recharge": 5}],
    "legendary_actions": 2,
    "legendary_resistance": 1,
    "regeneration": 5,
    "features": [{"name": "Mist", "text": "It slips away."}],
}


def armies(heroes, commander=GRIM):
    return [unit("A")], [unit("B", size=8, power=4, commander=commander), unit("C")], heroes


def table(heroes=PLAIN, **options):
    spec = scenario(*armies(heroes), **options).spec
    referee = Referee.start(RULESET, spec, Head(1), MemoryHistory())
    referee.seated = {hero["name"] for hero in heroes}
    return referee


def in_the_foray(referee):
    referee.give({"do": "foray", "target": "B"})
    while referee.state.phase == "orders":
        referee.give({"do": "hold"})
    return referee


def prospects(heroes, commander=GRIM, **options):
    return RULESET.board(Field(*armies(heroes, commander), **options).state, GM, {"prospects": "1"}).prospects[0]


@pytest.mark.parametrize(("result", "left", "rushing"), [("won", 6, ["Ann"]), ("lost", 12, []), ("withdrew", 12, [])])
@pytest.mark.parametrize("way", ["tracked", "own mat"])
def test_the_gm_ends_a_foray(way, result, left, rushing):
    field = raid(heroes=[pc(remaining=5)], victory_rush=True)
    field.give("forays", way=way)
    field.give("end foray", result=result)
    assert (field.state.foray, field["B"].remaining, field.state.rushing) == (None, left, rushing)
    field.refuses("No foray is open", "end foray", result=result)


def test_our_own_mat_rolls_only_the_summons_until_it_is_tracked():
    field = raid({"remaining": 5}, initiative=(), foray_way="own mat", victory_rush=True)
    foray = field.state.foray
    assert "4 came, up to 12 in play" in field.give("summon", 4).words()
    assert (foray.minions.hp, field.state.turn) == (5, None)
    field.give("forays", count_minions=True)
    field.give("summon", 4)
    field.give("enter", target="Minions")
    assert foray.minions.hp == 8
    field.give("forays", 5, 4, 19, way="tracked")
    assert [count.who for count in foray.initiative] == ["Ann", None, "Commander", "Minions"]
    field.give("forays", way="own mat")
    assert "Ann: up to 4 hit dice" in field.give("end foray", result="won").words()


def test_at_once_is_one_step_that_asks_for_no_dice_and_is_remembered():
    referee = in_the_foray(table())
    referee.head.real_dice = [0, 1]
    before, step = referee.state, referee.head.at
    referee.give({"do": "forays", "way": "at once"})
    assert (referee.state.foray, referee.step.question, referee.head.at) == (None, None, step + 1)
    referee.undo()
    assert referee.state == before
    referee.redo()
    for name in referee.seated:
        referee.give({"do": "hit points", "target": name, "change": "+99"})
    referee.give({"do": "foray", "target": "C"})
    assert referee.state.units["C"].forayed and (referee.state.foray, referee.step.question) == (None, None)


@pytest.mark.parametrize(
    ("commander", "result"),
    [
        ({"hp": 1, "ac": 1}, "The party won: Grub fell."),
        ({"cr": 20}, "The party did not win: Grub survived."),
    ],
)
def test_a_foray_fought_at_once_is_summed_up_by_itself(commander, result):
    theirs = [unit("B", commander={"name": "Grub", **commander}), unit("C")]
    referee = scenario([unit("A")], theirs, [pc()], foray_way="at once").start(seed=1)._referee
    referee.give({"do": "foray", "target": "B"})
    heading, summary = entries([referee.step], 1, GM)[-2:]
    assert heading.text == "How the foray against B went"
    assert summary.text == f"{result} Hit points left: Ann {referee.state.heroes['Ann'].hp}."


def test_the_opponent_plays_on_from_our_own_mat_only_with_both_sides():
    referee = in_the_foray(table(foray_way="own mat"))
    referee.give({"do": "hand over", "side": "Them"})
    assert (referee.state.clock, referee.state.options.foray_way) == (1, "own mat")
    referee.give({"do": "hand over"})
    assert referee.state.outcome


def test_a_player_acts_on_the_enemys_turn_but_only_for_their_own_character():
    referee = in_the_foray(table())
    while referee.due != 1:
        referee.give({"do": "end turn"})
    ann = Seat(side=0, character="Ann")
    referee.give({"do": "strike", "target": "Grim", "by": "Ann"}, ann)
    referee.give({"do": "hit points", "target": "Ann", "change": "9"}, ann)
    referee.give({"do": "hit points", "target": "Bo", "change": "+9", "by": "Ann"}, ann)
    referee.give({"do": "own hit points", "target": "Ann"}, ann)
    referee.give({"do": "down", "target": "Ann"}, ann)
    assert (referee.state.heroes["Ann"].hp, referee.due) == (0, 1)
    for order in (
        {"do": "strike", "target": "Grim", "by": "Bo"},
        {"do": "strike", "target": "Bo"},
        {"do": "hit points", "target": "Bo", "change": "9"},
        {"do": "initiative", "target": "Grim", "count": 1},
        {"do": "own hit points", "target": "Bo"},
        {"do": "end turn"},
        {"do": "end foray", "result": "won"},
    ):
        with pytest.raises(NotYours):
            referee.give(order, ann)


def test_the_partys_best_abilities_change_the_forecast():
    def forecast(heroes):
        return wartable.forecast(scenario(*armies(heroes)), 40, seed=1)

    assert forecast(GIFTED).orders != forecast(PLAIN).orders
    gifted, plain = prospects(GIFTED), prospects(PLAIN)
    assert gifted.chance > plain.chance + 0.2 and sum(gifted.risks.values()) < sum(plain.risks.values())
    assert prospects(GIFTED, LEGEND).chance < gifted.chance - 0.2


def test_the_tactics_use_all_that_was_entered():
    used = set()
    for seed in range(6):
        field = Field(*armies(GIFTED, LEGEND if seed % 2 else GRIM), foray_pace="whole")
        state = field.state
        fight = Fight(RULESET, state, str(seed), ("steady", "steady"))
        fight.give([RULESET.order_json.validate_python({"do": "foray", "target": "B"})])
        while state.foray and not state.outcome:
            order = fight.next_order()
            RULESET.check(state, order)
            used.add(getattr(order, "name", None) or getattr(order, "attack", None))
            fight.give([order])
    assert used >= {"Fireball", "Pattern", "Word", "Guardians", "Action Surge", "Second Wind", "Breath", "Tail"}


@pytest.mark.parametrize("way", ["tracked", "own mat", "at once"])
@pytest.mark.parametrize("pace", ["round", "whole"])
def test_a_rich_foray_stays_legal_and_can_be_saved_whatever_is_played(way, pace):
    start = scenario(*armies(GIFTED, LEGEND), foray_way=way, foray_pace=pace, victory_rush=True, round_limit=12)
    for seed, tactics in enumerate(("steady", "careless", "random", "random")):
        state = copied(start.drawn_up())
        fight = Fight(RULESET, state, str(seed), (tactics, tactics))
        fight.give([Begin(), RULESET.order_json.validate_python({"do": "foray", "target": "B"})])
        while not state.outcome:
            order = fight.next_order()
            RULESET.check(state, order)
            fight.give([order])
            check_invariants(state)
            if state.foray and (state.foray.marked or state.foray.zones) and not seed:
                assert RULESET.state_json.validate_json(RULESET.state_json.dump_json(state)) == state


def test_the_dial_changes_automatic_play_and_never_the_tables_dice():
    assert prospects(PLAIN, party_strength=200).chance > prospects(PLAIN).chance + 0.2
    referee = in_the_foray(table([pc(attacks=[{"bonus": 99, "damage": "1d1+9"}], initiative=99)], party_strength=200))

    def lost_to(*orders):
        start = referee.head.at
        for order in orders:
            referee.give(order)
        lost = GRIM["hp"] - referee.state.foray.commander.hp
        referee.go_to(start)
        return lost

    by_hand = lost_to({"do": "strike", "target": "Grim"})
    assert lost_to({"do": "auto"}) == 2 * by_hand > 0
    referee.head.real_dice = [0]
    assert lost_to({"do": "auto"}, {"do": "dice", "faces": [10]}, {"do": "dice", "faces": [1]}) == 10


def test_only_the_gm_sees_the_prospects():
    state = Field(*armies(PLAIN)).state
    before = copied(state)
    assert RULESET.board(state, Seat(side=0, shared=(0, 1)), {"prospects": "1"}).prospects is None
    assert RULESET.board(state, GM, {}).prospects is None
    alone = RULESET.board(state, GM, {"prospects": "1", "hero": "Bo"}).prospects[0]
    assert (list(alone.risks), alone.chance, state) == (["Bo"], 0, before)


def test_the_forecast_lists_what_it_cannot_use():
    hex_ = {"name": "Hex", "dc": 12, "condition": "Cursed"}
    assert RULESET.ignored(Field(*armies([pc(short_rest=["Rage"], effects=[hex_])], LEGEND)).state) == [
        "It does not play Rage for Ann, having no figures to go by.",
        "It gives no effect to Cursed, from Ann.",
        "With no uses or recharge entered, Ann uses Hex only once a foray.",
        "It does not play Mist for Grim of B, having no figures to go by.",
    ]
    assert RULESET.ignored(Field(*armies(GIFTED)).state) == []


def test_ending_a_foray_notes_wounds_and_deaths():
    field = raid(heroes=[pc(), pc("Bo"), pc("Cy")], initiative=(), foray_way="own mat")
    field.refuses("at most 66", "end foray", result="won", hit_points={"Ann": 67})
    field.refuses("Unknown PC in this foray", "end foray", result="won", dead=["Commander"])
    log = field.give("end foray", result="won", hit_points={"ann": 7, "Bo": 0, "Cy": 20}, dead=["Cy"]).words()
    heroes = field.state.heroes.values()
    assert [(hero.hp, hero.dead) for hero in heroes] == [(7, False), (0, False), (0, True)]
    assert "Ann had 7 of 66 hit points left" in log and "Cy died" in log
