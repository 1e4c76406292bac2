"""Time, money and promotion. Every change is made through its preview."""

import re
from html import unescape

import pytest

from tests.campaign.waging import Waged, with_side
from tests.web.building import Page
from tests.web.playing import written
from wartable.core.scenario.spec import without_ids

PIKES = "Harrow Pikes"  # Human Regular Medium Infantry, d8: 14 points × 1.33 × 10 + 80 = 266 gp


def fighting(war, name):
    """A unit as it takes the field."""
    battle = war.battle()
    war.post("undo")
    return next(unit for unit in battle.now["units"] if unit["name"] == name)


def exalted(**unit):
    def company(name, **keys):
        return {"name": name, "members": 280, "drill": 2, "relays": 4, "commander": {"name": f"{name} Lord"}, **keys}

    sides = [
        {"name": "West", "purse": 500, "units": [company("Fang", **unit)]},
        {"name": "East", "units": [company("Claw")]},
    ]
    return {"ruleset": "exalted2e", "name": "Salt", "sides": sides}


def test_each_army_recovers_by_its_own_measure(gm):
    war = Waged(gm, "harrow-ford")
    foe = war.army(1).units[0]
    war.fight(**{PIKES: {"remaining": 1}, foe.name: {"remaining": 1}})
    war.do("set army", army=1, name=war.army(1).name, recovery=0)
    assert f"{PIKES} recovered from 1 to 5 of 8" in war.do("pass time", weeks=2)  # a quarter of 8, twice
    assert (fighting(war, PIKES)["remaining"], fighting(war, foe.name)["remaining"]) == (5, 1)


def test_a_pc_rests_and_levels_up(gm):
    data = written("harrow-ford")
    data["sides"][0]["heroes"] = [
        {"name": "Ann", "level": 4, "hp": 40, "hit_die": "d10", "remaining": 3, "hit_dice": 0}
    ]
    war = Waged(gm, data)
    war.do("pass time", weeks=1)
    war.do("level up", who="Ann")
    assert without_ids(war.army().heroes) == [{"name": "Ann", "level": 5, "hp": 40 + 6 + 2, "hit_die": "d10"}]


def test_importing_a_character_again_updates_them(gm):
    data = written("mirror")
    data["sides"][0]["heroes"] = [{"name": "Pell", "level": 5, "hp": 38, "notes": "Owes a debt"}]
    war = Waged(gm, data)
    party = "Pell\nAC 16\nHP 44\nLevel 6\n\nWren\nAC 12\nHP 30\nLevel 5"
    preview = gm.post(war.page + "characters", data={"army": war.army().id, "text": party})
    assert "HP from 38 to 44" in Page(preview).text("lines") and war.army().heroes[0]["hp"] == 38
    characters = [unescape(each) for each in re.findall(r'name="character" value="([^"]*)"', preview.text)]
    gm.post(war.page + "change", data=Page(preview).fields | {"character": characters})
    pell, wren = war.army().heroes
    assert (pell["level"], pell["hp"], pell["notes"], wren["name"]) == (6, 44, "Owes a debt", "Wren")


def test_importing_characters_tells_of_text_that_is_in_no_stat_block(gm):
    war = Waged(gm, written("mirror"))
    party = "Pell has a wand of fireballs.\n\nWren\nAC 12\nHP 30\nLevel 5"
    preview = gm.post(war.page + "characters", data={"army": war.army().id, "text": party})
    assert "Pell has a wand of fireballs." in Page(preview).text("passed-over")


def test_upkeep_is_a_tenth_and_the_unpaid_lose_heart_and_then_leave(gm):
    war = Waged(gm, with_side("harrow-ford", purse=145 + 30))  # 27 + 36 + 10 + 34 + 38
    war.do("pass time", weeks=12)
    assert war.army().purse == 175
    war.do("pass time", weeks=14)
    assert (war.army().purse, [veteran.unpaid for veteran in war.army().units]) == (3, [0, 1, 1, 1, 1, 0])
    unpaid = war.army().units[1].name
    marching = war.site.library.get(war.march())["sides"][0]["units"]
    assert ("modifiers" in marching[0], marching[1]["modifiers"][-1]["amount"]) == (False, -2)
    assert "costs 36 gp" in war.refused("pay arrears", unpaid)
    war.do("pass time", weeks=13)
    assert [veteran.name for veteran in war.army().units if veteran.unit["type"] != "Fortification"] == [PIKES]
    assert "Left unpaid" in Page(gm.get(f"{war.page}army?army={war.army().id}")).text("lost")
    assert "No one" in Page(gm.get(war.page)).text("fallen")


@pytest.mark.parametrize(("scenario", "number", "lower_by"), [("greywatch", "attack", 2), (exalted(), "morale", 1)])
def test_losing_heart_lasts_only_until_the_troops_are_paid(gm, scenario, number, lower_by):
    data = written(scenario) if isinstance(scenario, str) else scenario
    data["sides"][0]["purse"] = 0
    war = Waged(gm, data)
    name = war.army().units[0].name
    in_good_heart = fighting(war, name)[number]
    war.do("pass time", weeks=13)
    assert fighting(war, name)[number] == in_good_heart - lower_by
    war.fight()
    war.do("pay arrears", name, waived="yes")
    assert fighting(war, name)[number] == in_good_heart


def test_rulings_can_be_switched_off(gm):
    war = Waged(gm, with_side("harrow-ford", purse=100))
    war.rule(upkeep=False, service=0, market=0)
    war.do("pass time", weeks=52)
    war.do("promote", PIKES)
    assert (war.army().purse, len(war.army().units), war.army().for_hire) == (73, 6, [])
    assert "Ransom" in war.refused("rulings", **war.war.settings.model_dump() | {"name": "War", "ransom": "lots"})


def test_a_promotion_is_earned_a_step_at_a_time(gm):
    war = Waged(gm, with_side("harrow-ford", purse=100))
    for _ in range(3):
        assert "takes 3 service" in war.refused("promote", PIKES)
        war.fight()
    war.do("promote", PIKES)
    assert (war[PIKES].unit["experience"], war.army().purse) == ("Seasoned", 73)
    assert "earned 0" in war.refused("promote", PIKES)
    war.do("promote", PIKES, waived="yes")
    assert (war[PIKES].unit["experience"], war.army().purse) == ("Veteran", 73)


def test_typed_numbers_rise_with_a_level(gm):
    guard = {"name": "Guard", "role": "Heavy Infantry", "level": 1, "hp": 50, "ac": 20, "damage": "2d6+1"}
    war = Waged(gm, with_side("greywatch", units=[guard], purse=160))
    war.rule(service=0)
    war.do("promote", "Guard")
    assert [war["Guard"].unit[key] for key in ("level", "hp", "ac", "damage")] == [2, 58, 21, "2d6+2"]
    assert war.army().purse == 0  # 520 − 360


def test_companies_are_bought_once_and_from_the_purse(gm):
    riders, guards = {"name": "Riders", "role": "Light Cavalry", "level": 3}, {"name": "Guards", "role": "Siege"}
    war = Waged(gm, with_side("greywatch", purse=1000, for_hire=[riders, guards]))
    war.do("hire", "Riders")
    army = war.army()
    assert (army.purse, army.units[-1].name, [unit.name for unit in army.for_hire]) == (320, "Riders", ["Guards"])
    assert "costs 360 gp" in war.refused("hire", "Guards")
    war.refused("hire", "Riders")


def test_the_market_is_thin_for_a_side_whose_units_die(gm):
    war = Waged(gm, "harrow-ford")
    war.fight(**{veteran.name: {"remaining": 0} for veteran in war.army().units[:2]})
    war.do("pass time", weeks=26)
    assert [len(army.for_hire) for army in war.war.armies] == [1, 3]
    war.do("pass time", weeks=13)
    assert [len(army.for_hire) for army in war.war.armies] == [3, 3]
    assert len({veteran.name for veteran in war.war.everyone()}) == len(list(war.war.everyone()))


def test_a_mercenary_moves_to_another_company_with_a_fifth_of_its_price(gm):
    war = Waged(gm, "greywatch")
    (mercenary,), barge = war["Reed Runners"].unit["mercenaries"], war.army().units[6]
    assert "no troops" in war.refused("transfer", "Reed Runners", name=mercenary, to=barge.id)
    war.refused("transfer", "Reed Runners", name=mercenary, to=war.army(1).units[3].id)
    war.do("transfer", "Reed Runners", name=mercenary, to=war["Red Lances"].id)
    assert [fighting(war, name)["cost"] for name in ("Reed Runners", "Red Lances")] == [840, 1200]


def test_exalted_members_relays_and_heroes_are_replaced_and_drill_is_trained(gm):
    war = Waged(gm, exalted(heroes=[{"name": "Ash"}]))
    battle = war.battle()
    battle.do("set", unit="Ash", values={"wounds": 7})
    battle.do("set", unit="Fang", values={"members": 200, "ordinary relays": 2})
    war.record(battle)
    assert "Ash" in Page(gm.get(war.page)).text("fallen")
    for label in ("Replace 80 members", "Appoint 2 relays", "Raise a hero"):
        war.do("deal", "Fang", label=label)
        war.refused("deal", "Fang", label=label)
    war.rule(service=1)
    war.do("promote", "Fang")
    unit = war["Fang"].unit
    assert (unit["members"], unit["relays"], len(unit["heroes"]), unit["drill"]) == (280, 4, 1, 3)
    assert war.army().purse == 500 - 80 - 2 - 10 - 28


def test_the_scattered_come_back(gm):
    war = Waged(gm, exalted(sorcerers=[{"name": "Wren"}]))
    battle = war.battle()
    battle.do("set", unit="Fang Lord", values={"wounds": 7})  # with no hero to take command, it disbands
    war.record(battle)
    assert [veteran.name for veteran in war.army().units] == ["Wren alone"]
    war.do("pass time", weeks=1)
    (fang,) = war.army().units
    assert (fang.name, fang.unit["commander"]["name"], fang.unit["members"]) == ("Fang", "Wren", 140)
    assert fang.missing.dead == 140 and fighting(war, "Fang")["members"] == 140


@pytest.mark.parametrize(
    ("equipment", "do", "purse"), [("Heavy", "pay", 47), ("Light", "pay", 100), ("Heavy", "confirm", 100)]
)
def test_a_refit_costs_the_difference_and_counts_only_once_confirmed(gm, equipment, do, purse):
    war = Waged(gm, with_side("harrow-ford", purse=100))
    before, typed = war[PIKES], {"equipment": equipment, "name": "Old Pikes"}
    war.edit(typed, "", who=before.id)
    assert war[PIKES] == before
    war.edit(typed, do, who=before.id)
    assert (war["Old Pikes"].unit, war.army().purse) == (before.unit | typed, purse)
    assert f"Equipment from Medium to {equipment}" in war.now["ledger"][-1]["text"]
    assert war.battle().now["units"][0]["name"] == "Old Pikes"


def test_a_refit_that_the_purse_cannot_bear_keeps_the_form(gm):
    war = Waged(gm, with_side("harrow-ford", purse=52))
    before = war.now
    page = war.edit({"equipment": "Heavy", "name": "Old Pikes"}, "pay", who=war[PIKES].id)
    assert "costs 53 gp" in page.text("refusal") and war.now == before and "Old Pikes" in page.fields.values()


@pytest.mark.parametrize(
    ("name", "shelf"),
    [("harrow-ford", "heroes"), ("harrow-ford", "units"), ("greywatch", "for_hire"), ("salt-road", "units")],
)
def test_the_gm_adds_to_an_army(gm, name, shelf):
    war = Waged(gm, name)
    assert "is taken" in war.edit({"name": war.army(1).units[0].name}, "confirm", shelf=shelf).text("refusal")
    war.edit({"name": "<b>Fresh"}, "confirm", shelf=shelf)
    assert "&lt;b&gt;Fresh" in gm.get(f"{war.page}army?army={war.army().id}").text
    assert len(getattr(war.army(), shelf)) == len(written(name)["sides"][0].get(shelf, [])) + 1
    war.battle()


def test_a_third_army_enters_with_its_homebrew(gm):
    war = Waged(gm, "mirror")
    war.do("add army", source="example barrow-gate 1")
    assert war.battle(armies=["Barrow Court", "East"]).now["sides"] == ["Barrow Court", "East"]
    assert "another game" in war.refused("add army", source="example greywatch 0")


def test_a_purse_can_be_typed_as_the_page_shows_it(gm):
    war = Waged(gm, "mirror")
    war.do("set army", name=war.army().name, recovery=25, purse="1,500 gp")
    assert war.army().purse == 1500


def test_a_partys_file_does_not_raise_its_dead(gm):
    war = Waged(gm, with_side("mirror", heroes=[{"name": "Pell", "level": 5}]))
    battle = war.battle()
    battle.kill_in_a_foray("Pell", war.army(1).units[0].name)
    war.record(battle)
    party = "Pell\nAC 16\nHP 44\nLevel 6\n\nWren\nAC 12\nHP 30\nLevel 5"
    lines = Page(gm.post(war.page + "characters", data={"army": war.army().id, "text": party})).text("lines")
    assert "Pell is among the fallen, and is left out" in lines and "Wren joined" in lines


def test_a_unit_that_scatters_gathers_only_the_living(gm):
    war = Waged(gm, exalted(sorcerers=[{"name": "Wren"}]))
    war.fight(Fang={"members": 80})
    war.fight(Fang_Lord={"wounds": 7})
    war.do("pass time", weeks=1)
    assert war.strength("Fang") == (40, 280)  # half of the 79 who were left, Wren among them
