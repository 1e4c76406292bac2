import pytest

from tests.rulesets.foray5e.armies import Field, conditions, due, leads, pc, raid, scenario, unit, walls, win
from wartable.core.state.seats import GM
from wartable.core.state.standing import Deed
from wartable.rulesets.foray5e.ruleset import RULESET

DWARVES = {"ancestry": "Dwarf", "experience": "Elite", "equipment": "Heavy", "type": "Infantry", "size": "d6"}


def shown(**fields):
    return scenario([unit("A")], [{"name": "B", **fields}]).units[1]


def test_the_worked_commander_and_minions():
    dwarves = shown(**DWARVES, remaining=3)
    assert dwarves["commander_cr"] == 14
    assert dwarves["minion"] == {
        "count": 3,
        "ac": 16,
        "attack": 5,
        "damage_die": 10,
        "mental_save": 0,
        "physical_save": 4,
    }
    assert shown(**DWARVES, remaining=4)["minion"]["mental_save"] == 6


def test_the_suggested_challenge_ratings():
    table = {
        "Green": [1, 2, 3, 3, 4, 4],
        "Regular": [1, 2, 3, 3, 4, 4],
        "Seasoned": [5, 6, 7, 8, 9, 9],
        "Veteran": [10, 11, 11, 12, 12, 12],
        "Elite": [13, 14, 15, 15, 16, 16],
        "Super-Elite": [17, 18, 19, 19, 20, 20],
    }
    for experience, ratings in table.items():
        cards = [shown(**DWARVES | {"experience": experience, "size": size}) for size in (4, 6, 8, 10, 12, 20)]
        assert [card["commander_cr"] for card in cards] == ratings


def test_the_minions_damage_die_follows_equipment():
    dice = {"Light": 6, "Medium": 8, "Heavy": 10, "Super-Heavy": 12}
    assert {name: shown(**DWARVES | {"equipment": name})["minion"]["damage_die"] for name in dice} == dice
    levies, typed = shown(ancestry="Goblin", type="Levies", size=12), shown(**unit("B"))
    assert (levies["commander_cr"], levies["minion"]["damage_die"], levies["minion"]["mental_save"]) == (4, 4, -1)
    assert (typed["commander_cr"], typed["minion"]["damage_die"]) == (4, 6)


def test_a_commander_is_generated_and_what_is_typed_replaces_it():
    block = raid({"size": 8}).state.foray.commander.block
    assert (block.ac, block.hp, block.initiative, block.saves) == (13, 65, 2, (5, 5, 5, 2, 2, 2))
    assert [(each.bonus, each.count, str(each.damage)) for each in block.attacks] == [(5, 2, "2d8+3")]
    own = raid({"commander": {"name": "Gor", "cr": 1, "ac": 18, "saves": {"wisdom": 9}}}).state.foray.commander
    assert (own.name, own.block.ac, own.hp, own.block.saves) == ("Gor", 18, 33, (5, 5, 5, 2, 9, 2))


@pytest.mark.parametrize(
    ("level", "ac", "hp", "bonus", "damage", "count"),
    [(1, 15, 10, 5, 3, 1), (4, 15, 31, 6, 4, 1), (5, 16, 38, 7, 4, 2), (8, 16, 59, 8, 5, 2), (11, 17, 80, 9, 5, 3)],
)
def test_a_pc_from_a_level(level, ac, hp, bonus, damage, count):
    hero = raid(heroes=[pc(level=level)])["Ann"]
    assert (hero.block.ac, hero.hp, hero.hit_die, hero.constitution, hero.block.saves) == (ac, hp, 8, 2, (2,) * 6)
    assert [(each.bonus, str(each.damage), each.count) for each in hero.block.attacks] == [
        (bonus, f"2d6+{damage}", count)
    ]


def test_minions_follow_the_card_without_leaders_or_walls():
    field = Field(
        [unit("A")], [unit("B", morale=3), walls()], [pc()], [pc("Vex", leads=leads("B", "master strategist"))]
    )
    field.give("foray", target="B")
    field.give("ready", 5, 4, 19)
    assert field.state.foray.minions.block.saves == (1, 1, 1, 3, 3, 3)
    field.set("B", remaining=6)
    assert (field.state.foray.minions.block.saves[-1], field.state.foray.minions.hp) == (0, 12)


def test_reinforcements_come_on_20_losing_ties_and_never_pass_the_size():
    field = raid({"remaining": 5}, initiative=(18, 20, 18))
    assert field.state.foray.minions.hp == 5
    order = []
    while due(field) != "count 20":
        order.append(due(field))
        field.refuses("count 20", "summon")
        field.give("end turn")
    assert order == ["Ann", "Commander", "Minions"]
    assert field.give("summon", 4).rolls[0].roll.sides == (12,)
    assert (field.state.foray.minions.hp, field.state.clock) == (9, 2)
    field.ready().hold()
    for _ in order:
        field.give("end turn")
    field.give("summon", 12)
    assert field.state.foray.minions.hp == 12


def test_the_minion_cap_can_be_what_the_die_shows():
    field = raid({"remaining": 5}, minion_cap="remaining")
    field.give("enter", target="Minions", minions=3)
    field.give("end turn")
    field.give("summon", 12)
    assert field.state.foray.minions.hp == 5


@pytest.mark.parametrize(
    ("cause", "damage", "dead"),
    [
        ("hit", 1, 1),
        ("failed save", 1, 1),
        ("failed save", 0, 0),
        ("passed save", 9, 0),
        ("miss", 9, 0),
        ("no roll", 9, 0),
    ],
)
def test_minion_resilience(cause, damage, dead):
    field = raid()
    field.give("enter", target="Minions", damage=damage, cause=cause)
    assert field.state.foray.minions.hp == 12 - dead


def test_a_save_for_half_hurts_the_commander_but_no_minion():
    field = raid()
    foray = field.state.foray
    field.give("save effect", 21, 9, 14, 13, 13, dc=15, damage="8d6", targets=["Commander"], minions=3)
    assert (foray.commander.hp, foray.minions.hp) == (84 - 10, 10)
    field.give("save effect", 21, 9, dc=15, damage="8d6", half=False, targets=["Commander"])
    field.give("save effect", 1, 1, dc=15, save="wisdom", condition="Frightened", targets=["Commander"], minions=1)
    assert (foray.commander.hp, foray.minions.hp, conditions(foray.commander)) == (74, 10, ["Frightened"])
    field.give("end condition", target="Commander", condition="frightened")
    assert not foray.commander.conditions


def test_attacks_hits_and_critical_hits():
    field = raid(heroes=[pc(attacks=[{"bonus": 30, "damage": "1d8+2"}])])
    foray = field.state.foray
    field.give("strike", 1, target="Commander")
    field.give("strike", 20, (8, 7), target="Commander")
    field.give("strike", 2, target="Minions")
    assert (foray.commander.hp, foray.minions.hp) == (84 - 17, 11)


def test_each_minion_attacks_once_with_the_units_power():
    field = raid({"power": 3, "size": 4}, initiative=(1, 19, 2))
    field.refuses("once a turn", "strike", target="Ann", times=5)
    field.give("strike", 12, 13, 6, 1, 2, target="Ann", times=4)
    assert (field["Ann"].hp, due(field)) == (66 - 9, "Ann")


@pytest.mark.parametrize(
    ("theirs", "options", "left"),
    [
        ({}, {}, 6),
        ({"remaining": 7}, {}, 6),
        ({"remaining": 6}, {}, 0),
        ({"type": "Levies", "size": "d8"}, {}, 0),
        ({"type": "Levies", "remaining": 7}, {"levies_disband_at_once": False}, 6),
        ({"type": "Levies", "remaining": 6}, {"levies_disband_at_once": False}, 0),
        ({"traits": ["Bred for War"]}, {}, 6),
        ({"traits": ["Bred for War"], "remaining": 2}, {}, 2),
    ],
)
def test_what_the_commanders_death_does_to_the_unit(theirs, options, left):
    field = raid(theirs, **options)
    win(field)  # with no die for Morale or a rally
    assert (field["B"].remaining, field.state.foray) == (left, None)


@pytest.mark.parametrize(
    ("theirs", "stakes", "told"),
    [
        ({}, "A win cuts the unit to half strength", "That left B Diminished."),
        ({"remaining": 6}, "A win disbands the unit", "B disbanded."),
        ({"type": "Levies"}, "A win disbands the unit", "B disbanded."),
        ({"traits": ["Bred for War"], "remaining": 2}, "A win kills only the commander", "B fought on"),
    ],
)
def test_the_stakes_are_shown_before_and_told_after(theirs, stakes, told):
    board = RULESET.board(Field([unit("A")], [unit("B", **theirs)], [pc()]).state, GM, {})
    assert board.armies[1].cards[0].offers[0].note == f"{stakes} · The commander is CR 4"
    assert told in win(raid(theirs)).words()


@pytest.mark.parametrize(("commander", "title"), [(None, "the commander of B"), ({"name": "Grit"}, "Grit of B")])
def test_the_killing_blow_names_the_unit(commander, title):
    field = raid({"commander": commander})
    field.give("enter", target=field.state.foray.commander.name, damage=999)
    assert field["Ann"].deeds == [Deed("struck down", title), Deed("won a foray against", "B")]


def test_only_a_unit_that_breaks_up_with_its_commander_is_disbanded():
    rallied, struck_out = raid({"remaining": 1}), raid()
    rallied.set("B", rallied=True)
    win(rallied)
    win(struck_out)
    struck_out.set("B", remaining=0)
    statuses = [RULESET.units(field.state, GM)[1]["status"] for field in (rallied, struck_out)]
    assert statuses == ["disbanded", "destroyed"]


def test_a_condition_dies_with_the_last_minion():
    field = raid()
    field.give("condition", target="Minions", condition="Prone")
    field.give("enter", target="Minions", minions=11)
    assert [conditions(minion) for minion in field.state.foray.marked] == [["Prone"]]
    field.give("enter", target="Minions")
    assert field.state.foray.marked == field.state.foray.minions.conditions == []


def test_the_gm_sees_a_fractional_cr_and_can_pick_another():
    field = Field([unit("A")], [unit("B", commander={"cr": "1/2"})], [pc()])
    assert {dial.name: dial.value for dial in RULESET.dials(field.state, "B")}["commander CR"] == "1/2"
    field.set("B", commander_cr=12)
    field.give("foray", 5, 4, 19, target="B")
    assert field.state.foray.commander.hp == 175


def test_an_unhurt_winner_is_still_told_of_the_rush():
    assert "recharge one short-rest ability" in win(raid(victory_rush=True)).words()
    assert "Rush" not in win(raid()).words()


def test_a_unit_is_forayed_against_once_won_or_lost():
    won, lost = raid(), raid()
    win(won)
    lost.give("enter", target="Ann", damage=66)
    assert (lost.state.foray, lost["B"].remaining) == (None, 12)
    lost.give("heal", 3, target="Ann", amount="1d4+1")
    lost.hold()
    assert lost["Ann"].hp == 4
    for field in (won, lost):
        field.refuses("only once", "foray", target="B")


def test_who_and_what_may_foray():
    field = Field([unit("A")], [unit("B"), unit("C"), walls()], [pc(), pc("Bo"), {"name": "Cy", "retainer": True}])
    field.refuses("Only player characters", "foray", hero="Cy", target="B")
    field.refuses("fortification", "foray", target="Walls")
    field.refuses("enemy unit", "foray", target="A")
    field.give("foray", hero="Ann", target="B")
    field.refuses("one foray", "foray", hero="Bo", target="C")


def test_pcs_join_and_leave_at_declarations():
    field = Field([unit("A")], [unit("B")], [pc(), pc("Bo")])

    def next_round():
        field.hold()
        while field.state.phase == "foray":
            field.give("end turn")

    field.give("foray", hero="Ann", target="B")
    field.give("ready", 5, 4, 19)
    next_round()
    field.give("stand aside", hero="Ann")
    field.give("foray", 1, hero="Bo", target="B")
    assert [count.who for count in field.state.foray.initiative] == [None, "Commander", "Minions", "Bo"]
    next_round()
    field.give("stand aside", hero="Bo")
    assert "was lost" in field.give("ready").words()


def test_a_foray_ends_without_a_win_when_the_unit_is_gone():
    field = raid(heroes=[pc(remaining=5)], victory_rush=True)
    field.give("remove", unit="B")
    assert (field.state.foray, field.state.rushing, field.state.clock) == (None, [], 2)


def test_a_whole_foray_is_fought_in_one_round():
    field = raid(foray_pace="whole")
    for _ in range(3):
        field.give("end turn")
    assert (field.state.clock, field.state.foray.round) == (1, 2)
    field.give("withdraw")
    assert (field.state.clock, field.state.foray) == (2, None)


def test_victory_rush_is_optional():
    field = raid(heroes=[pc(remaining=5)])
    win(field)
    field.refuses("no Victory Rush", "victory rush", hero="Ann", hit_dice=1)


def test_victory_rush_heals_and_recharges():
    ann = pc(remaining=5, constitution_modifier=-2, short_rest=["Surge", "Wind"], spent=["Wind"])
    field = raid(heroes=[ann, pc("Bo", remaining=60, hit_dice=1)], initiative=(5, 4, 19, 1), victory_rush=True)
    field.give("spend", hero="Ann", ability="Surge")
    win(field)
    field.refuses("proficiency", "victory rush", hero="Ann", hit_dice=5)
    field.refuses("no more than they have", "victory rush", hero="Bo", hit_dice=2)
    field.give("victory rush", 1, 2, 5, 8, hero="Ann", hit_dice=4, recharge="surge")
    field.give("victory rush", 8, hero="Bo", hit_dice=1)
    assert (field["Ann"].hp, field["Ann"].hit_dice, field["Ann"].spent) == (5 + 3 + 6, 5, ["Wind"])
    assert (field["Bo"].hp, field.state.clock) == (66, 2)


def test_only_those_in_the_foray_take_the_rush():
    field = Field([unit("A")], [unit("B")], [pc(remaining=5), pc("Bo", remaining=5)], victory_rush=True)
    field.give("foray", hero="Ann", target="B")
    field.give("ready", 5, 4, 19)
    field.hold()
    win(field)
    assert {order.hero for order in RULESET.orders(field.state)} == {"Ann"}


def test_a_rush_that_the_gm_grants_waits_behind_the_next_foray():
    field = raid(heroes=[pc(remaining=5)], victory_rush=True)
    for _ in range(3):
        field.give("end turn")
    field.set("B", **{"commander hp": 0})
    field.give("foray", 5, 4, 19, target="C")
    field.hold()
    for _ in range(3):
        field.give("end turn")
    assert RULESET.steady(field.state).do == RULESET.orders(field.state)[0].do == "victory rush"


def test_a_pc_is_offered_an_attack_on_each_foe_or_the_end_of_the_turn():
    offered = [str(order) for order in RULESET.orders(raid().state)]
    assert offered == ["Attack against Commander", "Attack against Minions", "End the turn"]


def test_minions_cannot_be_attacked_once_the_last_is_down():
    field = raid()
    field.give("enter", target="Minions", minions=12)
    field.refuses("No minion is left", "strike", target="Minions")
