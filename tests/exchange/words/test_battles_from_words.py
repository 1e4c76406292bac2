"""`wartable.quick`, in every ruleset."""

from itertools import pairwise

import pytest

import wartable
from wartable.analysis.aftermath import as_markdown, report_of
from wartable.core.contract.registry import ruleset_named
from wartable.core.troops.catalogue import QUALITIES, troop_catalogue
from wartable.exchange import imports
from wartable.exchange.scenarios import as_yaml, from_bytes, from_data
from wartable.exchange.words.battles import SITUATIONS, Request, propose

GAMES = ("foray5e", "warfare4e", "exalted2e")
PARTIES = {
    "foray5e": "Odo fighter 7, Lark wizard 7",
    "warfare4e": "Odo fighter, Lark wizard",
    "exalted2e": "Odo dawn 3, Lark twilight 3",
}
every_game = pytest.mark.parametrize("game", GAMES)


def headcounts(scenario, side):
    return [unit["troops"] for unit in scenario.units if unit["side"] == side]


def chance(ours, theirs, game, battles=60, **more):
    return wartable.forecast(wartable.quick(ours, theirs, game, **more), battles, seed=1).sides[0].win


@every_game
@pytest.mark.parametrize("count", [2, 7, 13, 99, 301, 1234, 987_654])
def test_nobody_is_added_or_left_out(game, count):
    scenario = wartable.quick(f"{count} spearmen, 3 catapults", "900 orcs, 61 worg riders, a dragon", game)
    assert (sum(headcounts(scenario, "Allies")), sum(headcounts(scenario, "Enemies"))) == (count + 3, 962)
    assert len(scenario.units) <= 12
    assert from_bytes(as_yaml(scenario).encode()).spec == scenario.spec


@every_game
def test_both_armies_are_on_one_scale(game):
    scenario = wartable.quick("300 spearmen", "600 spearmen", game, minutes=48 if game != "exalted2e" else 38)
    assert scenario.spec.scale == 150
    assert (headcounts(scenario, "Allies"), headcounts(scenario, "Enemies")) == ([150] * 2, [150] * 4)
    assert [unit["name"] for unit in scenario.units][1:3] == ["Spearmen 2", "Enemy Spearmen 1"]


@every_game
@pytest.mark.parametrize("fight", SITUATIONS)
def test_each_kind_of_fight_is_fought_to_an_end(game, fight):
    armies = "300 militia, 100 archers, 40 knights", "400 orcs, 60 worg riders, a dragon"
    scenario = wartable.quick(*armies, game, PARTIES[game], fight=fight)
    assert not [fault for fault in scenario.warnings if fault.path]
    battle = scenario.start(seed=1)
    battle.give({"do": "hand over", "span": "battle"})
    assert battle.over


@pytest.mark.slow
@every_game
def test_every_kind_in_the_catalogue_makes_units_alone_and_in_numbers(game):
    for kind in troop_catalogue().all_kinds:
        if kind.arm != "walls" or game != "exalted2e":
            many = 2 if kind.arm == "walls" else 50
            scenario = wartable.quick(f"1 {kind.one}, 100 elves", f"{many} {kind.name}, 100 orcs", game)
            assert not [fault for fault in scenario.warnings if fault.path], kind.name


@pytest.mark.slow
@every_game
def test_more_troops_and_better_troops_do_better(game):
    by_count = [chance(f"{count} spearmen, 100 archers", "600 orcs", game) for count in (150, 300, 600, 1200, 5000)]
    by_quality = [chance(f"500 {quality} spearmen", "500 soldiers", game, 200) for quality in QUALITIES[::2]]
    for chances in (by_count, by_quality):
        assert all(fewer <= more for fewer, more in pairwise(chances)) and chances[-1] - chances[0] > 0.5


@pytest.mark.slow
@every_game
def test_a_monster_is_on_the_scale_too(game):
    assert chance("40 archers", "a dragon", game) < 0.1 < 0.9 < chance("4000 archers", "a dragon", game)


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("minutes", [45, 120])
def test_an_even_battle_fits_the_time(game, minutes):
    scenario = wartable.quick("5000 spearmen", "5000 spearmen", game, minutes=minutes)
    assert minutes / 2 <= wartable.forecast(scenario, 30, seed=1).minutes <= minutes * 1.1


def test_a_few_scouts_take_no_order_from_the_army():
    scenario = wartable.quick("400 spearmen, 3 scouts", "400 orcs", party="Odo fighter 3")
    assert scenario.spec.options.orders_per_round == len(headcounts(scenario, "Allies"))


def test_the_tables_of_each_game_make_the_unit():
    armies = "100 veteran dwarven crossbowmen", "100 militia"
    card, company, unit = (wartable.quick(*armies, game, minutes=12).units[0] for game in GAMES)
    # Dwarf +3 +1 +1 +1 +2, Veteran +1 0 0 +1 +3, Medium 0 +2 +2 0 0, Archers 0 +1 0 0 +1
    assert [card[stat] for stat in ("attack", "power", "defense", "toughness", "morale")] == [4, 4, 13, 12, 6]
    assert (company["role"], company["level"], company["hp"], company["ac"]) == ("Heavy Artillery", 7, 24 + 8 * 7, 21)
    assert (unit["members"], unit["magnitude"], unit["relays"], unit["effective_drill"]) == (100, 3, 3, 3)


def test_the_party_in_each_game():
    heroes = wartable.quick("9 elves", "9 orcs", party="Sir Odo the fighter 7, AC 21; Lark (level 3 wizard) 15 hp").spec
    assert [hero.written() for hero in heroes.sides[0].heroes] == [
        {"name": "Sir Odo", "class": "fighter", "level": 7, "ac": 21},
        {"name": "Lark", "class": "wizard", "level": 3, "hp": 15},
    ]
    companies = wartable.quick("50 elves", "900 orcs", "warfare4e", PARTIES["warfare4e"]).spec.sides[0].units
    assert [(each.commander.name, each.commander.role) for each in companies] == [
        ("Odo", "defender"),
        ("Lark", "controller"),
    ]
    (unit,) = wartable.quick("50 elves", "900 orcs", "exalted2e", PARTIES["exalted2e"]).spec.sides[0].units
    assert (unit.commander.name, unit.sorcerers[0].name, unit.members) == ("Odo", "Lark", 50)


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"party": "Odo figter 7"}, "Did you mean 'fighter'"),
        ({"party": "Odo fighter"}, "needs a number for their level"),
        ({"party": "Odo fighter 21"}, "from 1 to 20"),
        ({"party": "Odo fighter 7, odo monk 2"}, "Two of the party"),
        ({"party": "Odo dawn 3 HP 9", "ruleset": "exalted2e"}, "no part in this game"),
        ({"minutes": 0}, "from 10 to 600"),
        ({"minutes": float("nan")}, "from 10 to 600"),
        ({"fight": "picnic"}, "Unknown kind of fight"),
        ({"ours": " "}, "Allies: Say what troops"),
        ({"ours": "a keep"}, "troops that can fight"),
        ({"theirs": "9 orcs, 50 towers"}, "at most 40"),
        ({"theirs": "9 orcs in a keep", "ruleset": "exalted2e"}, "no fortifications"),
    ],
)
def test_refusals(given, fault):
    with pytest.raises(wartable.BadInput, match=fault):
        wartable.quick(**{"ours": "9 elves", "theirs": "9 orcs", **given})


def test_troops_with_no_number_are_one_unit_and_it_is_said():
    scenario = wartable.quick("300 militia and 40 knights", "900 orcs with worg riders", minutes=48)
    assert headcounts(scenario, "Enemies") == [300, 300, 300, 100]  # three usual units of 300, and a rider is worth 3
    assert "Worg Riders, so they are one unit of 100." in str(scenario.warnings[0])


@pytest.mark.parametrize(("game", "values"), [("foray5e", {"remaining": 2}), ("warfare4e", {"HP": 16})])
def test_the_report_speaks_of_people(game, values):
    """Each unit of 150 is a d6, or has the 32 HP of level 1."""
    battle = wartable.quick("300 militia", "600 orcs", game, minutes=48).start(seed=1)
    battle.give({"do": "set", "unit": "Militia 1", "values": values})
    report, fallen = report_of("Ford", battle._referee), 100 if game == "foray5e" else 75
    assert report.armies[0].tolls == [f"{fallen} of the 300 Militia fell."]
    assert not report.armies[1].tolls
    assert f"| {150 - fallen} of 150 |" in as_markdown("Ford", battle._referee)


@pytest.mark.parametrize(
    ("game", "came_with", "values", "toll"),
    [
        ("foray5e", 3, {"remaining": 2}, ["25 of the 225 Militia fell."]),
        ("warfare4e", 16, {"HP": 8}, ["37 of the 225 Militia fell."]),
        ("foray5e", 3, {"remaining": 5}, []),
    ],
)
def test_those_who_fell_in_an_earlier_battle_are_not_counted_again(game, came_with, values, toll):
    """One of the two units of 150 comes at half strength."""
    written = wartable.quick("300 militia", "600 orcs", game, minutes=48).spec.written()
    written["sides"][0]["units"][0]["remaining"] = came_with
    battle = from_data(written).start(seed=1)
    battle.give({"do": "set", "unit": "Militia 1", "values": values})
    assert report_of("Ford", battle._referee).armies[0].tolls == toll


def test_the_report_of_a_slain_monster_and_a_unit_that_is_gone():
    battle = wartable.quick("900 militia", "a troll, 6 ogres, 90 orcs").start(seed=1)
    for name in ("Troll", "Ogres"):
        battle.give({"do": "set", "unit": name, "values": {"remaining": 0}})
    assert report_of("Ford", battle._referee).armies[1].tolls == ["Troll fell.", "The 6 Ogres all fell or fled."]


@pytest.mark.parametrize("game", GAMES[:2])
def test_the_log_tells_the_toll_at_half_strength_and_at_the_end(game):
    battle = wartable.quick("300 spearmen", "300 orcs", game, minutes=12).start(seed=1)
    battle.give({"do": "hand over", "span": "battle"})
    log = " ".join(entry["text"] for entry in battle.log)
    assert "of the 300." in log and "All 300 had fallen or fled." in log


def test_in_exalted_troops_are_members():
    data = wartable.quick("70 elves", "70 orcs", "exalted2e", minutes=10).spec.written()
    unit = data["sides"][0]["units"][0]
    unit["troops"] = unit.pop("members")
    assert from_data(data).units[0]["members"] == 70
    unit["members"] = 71
    with pytest.raises(wartable.BadInput, match="they differ"):
        from_data(data)


@pytest.mark.parametrize(
    ("game", "sheet"),
    [
        ("foray5e", 'Name,Ancestry,Type,Size,Headcount\nMob,Orc,Levies,d6,"1,200"\n'),
        ("foray5e", "Name,Creature,Troops\nMob,Wolf,1200\n"),
        ("warfare4e", "Name,Role,Troops\nMob,Light Infantry,1200\n"),
        ("exalted2e", "Name,Troops,Commander\nMob,1200,Ash\n"),
    ],
)
def test_a_spreadsheet_may_have_a_column_of_headcounts(game, sheet):
    scenario, _ = imports.with_stand_ins(imports.new_draft(sheet.encode(), "army.csv", game))
    assert scenario.units[0]["troops"] == 1200


@every_game
def test_new_units_are_named_kinds_with_headcounts(game):
    scenario = wartable.quick("500 dwarves", "500 orcs", game)
    muster, spec = scenario.ruleset.muster, scenario.spec
    joining = [step.becomes for step in muster.changes(spec, 0, True) if step.place is None]
    kinds = [kind.name for kind in troop_catalogue().kinds]
    for unit in (*joining, *muster.raise_army(spec, 0, 1500)):
        assert unit.name.lower().removeprefix("dwarven ") in kinds
        assert getattr(unit, "members", unit.troops) > 1


def test_a_card_of_more_or_fewer_troops_has_weight():
    """3 for each doubling, of which a die of twice the size is 1."""
    ours = wartable.quick("200 spearmen, 300 pikemen, 400 guards", "1500 orcs").spec.sides[0].units
    assert [(unit.size, unit.weight) for unit in ours] == [("d4", -1), ("d6", 0), ("d8", 1)]


@every_game
def test_no_body_of_the_smaller_army_gains_as_the_larger_grows(game):
    def sizes(count):
        request = Request(
            ruleset=ruleset_named(game), armies=(f"{count} spearmen", "55 pikemen, 414 archers, 153 cavalry")
        )
        parts = propose(request).armies[1].detachments
        kinds = ("archers", "cavalry")
        return [
            len(parts),
            *(round(sum(part.size for part in parts if part.troop.kind.name == kind), 6) for kind in kinds),
        ]

    for before, after in pairwise(sizes(count) for count in range(780, 1200, 10)):
        assert all(now <= was for was, now in zip(before, after, strict=True))
