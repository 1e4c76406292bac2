"""Whatever is renamed, balanced or left at home, the war knows who fought, and only what befell them comes home."""

import re

import pytest

from tests.campaign.waging import Fought, Waged
from tests.web.building import Built, Page
from tests.web.playing import Played, written


def infantry(name, **keys):
    card = {"ancestry": "Human", "experience": "Regular", "equipment": "Light", "type": "Infantry", "size": "d8"}
    return {"name": name, **card, **keys}


def two_heroes(*more, **story):
    heroes = [{"name": "Ann", "level": 5}, {"name": "Bo", "level": 5}]
    sides = [
        {"name": "Town", "purse": 1000, "units": [infantry("Pikes"), infantry("Bills"), *more], "heroes": heroes},
        {"name": "Orcs", "purse": 1000, "units": [infantry("Mob"), infantry("Gang")]},
    ]
    return {"ruleset": "foray5e", "name": "The Ford", "sides": sides, **story}


def with_a_dragon():
    event = {"name": "Wings", "when": {"cue": True}, "then": [{"arrive": "Gold Dragon"}]}
    return two_heroes(infantry("Gold Dragon", size="d20"), events=[event])


def legion(name, **keys):
    commander = {"name": f"{name} Lord", "war": 5, "charisma": 5}
    return {"name": name, "members": 140, "drill": 3, "relays": 3, "commander": commander, **keys}


def two_talons(**fang):
    fang = {"heroes": [{"name": "Heron", "melee": 2}, {"name": "Crane", "melee": 2}], "at": [0, 0]} | fang
    sides = [
        {"name": "West", "purse": 500, "units": [legion("Fang", **fang), legion("Claw", at=[0, 5])]},
        {"name": "East", "units": [legion("Tusk", at=[3000, 0])]},
    ]
    return {"ruleset": "exalted2e", "name": "Salt", "sides": sides}


def names(records):
    return [each["name"] if isinstance(each, dict) else each.name for each in records]


def drawn_up(war, draft, shelf="units", side=0):
    return names(war.site.library.get(draft)["sides"][side].get(shelf, []))


def in_the_builder(war, draft):
    built = Built(war.client, war.site.library.get(draft))
    built.id, built.path = draft, f"/library/{draft}/"
    return built


def ledger(war):
    return " ".join(line["text"] for line in war.now["ledger"])


def begun_with(gm, battle):
    return Waged.at(gm, gm.post("/wars", data={"source": f"battle {battle.id}"}))


def running(gm, data):
    return Fought(gm, Played(gm, data).now["id"])


# The dead


def test_a_pc_who_dies_is_among_the_fallen_and_only_the_gm_raises_them(gm):
    war = Waged(gm, two_heroes())
    battle = war.battle()
    battle.kill_in_a_foray("Ann", "Mob")
    battle.do("set", unit="Bo", values={"HP": 0})  # only down
    war.record(battle)
    assert "Rested and whole again: Bo." in war.do("pass time", weeks=1)
    assert names(war.army().heroes) == ["Bo"] and "Ann is killed." in ledger(war)
    assert "Ann Town Fell at The Ford" in war.shown("fallen")
    assert "**Ann**" in gm.get(war.page + "chronicle.md").text.partition("## The fallen")[2]
    war.do("restore character", who="Ann")
    assert names(war.army().heroes) == ["Bo", "Ann"] and "No one" in war.shown("fallen")


def test_a_commander_who_is_slain_stays_slain_even_if_the_wounds_heal(gm):
    battle = running(gm, two_heroes())
    battle.do("bring in", side="Orcs", unit=infantry("Chief's Own", commander={"name": "Grak", "cr": 2}))
    battle.do("foray", target="Chief's Own")
    while battle.give({"do": "end foray", "result": "won"}).status_code != 200:
        battle.do("auto")
    battle.do("call")
    war = Waged.at(gm, gm.post(battle.page + "aftermath", data={"wounds": "heal", "then": "war"}))
    assert war["Chief's Own"].unit.keys().isdisjoint({"commander", "remaining"}) and "Grak" in war.shown("fallen")


def test_one_who_dies_with_their_unit_is_not_ransomed_with_it(gm):
    war = Waged(gm, two_talons(heroes=[], relays=[{"name": "Pip"}]))
    battle = war.battle()
    battle.do("set", unit="Fang Lord", values={"wounds": 7})  # with nobody to reform it, it is routed
    war.record(battle)
    war.do("take alive", "Fang")
    assert "Fang captain rose from the ranks" in war.do("ransom", "Fang", waived="yes")
    unit = war["Fang"].unit
    assert (unit["commander"]["name"], unit.get("relays"), unit["members"]) == ("Fang captain", None, 69)  # of 138
    assert names(war.army().mourned) == ["Fang Lord", "Pip"]


def test_a_unit_of_one_is_brought_back_as_its_character(gm):
    data = two_talons()
    data["sides"][0]["units"].append({"name": "The Hermit", "members": 1, "commander": {"name": "Ash"}})
    war = Waged(gm, data)
    war.fight(Ash={"wounds": 7})
    assert [(lost.name, lost.epitaph) for lost in war.army().dead] == [("Ash", "Fell at Salt, in week 1.")]
    assert ledger(war).endswith("A draw. Ash is killed.")
    war.refused("take alive", "The Hermit")
    war.do("restore character", who="Ash")
    assert (war.strength("The Hermit"), war["The Hermit"].unit["commander"]["name"]) == ((1, 1), "Ash")


@pytest.mark.parametrize("replaced", [False, True])
def test_a_commander_who_is_brought_back_never_makes_the_unit_larger(gm, replaced):
    war = Waged(gm, two_talons())
    battle = war.battle()
    battle.do("set", unit="Fang Lord", values={"wounds": 7})
    battle.do("choose", option="Heron")
    war.record(battle)
    if replaced:
        war.do("deal", "Fang", label="Replace 1 member")
    assert "Fang Lord took command of Fang again" in war.do("restore character", who="Fang Lord")
    assert war.strength("Fang") == (140, 140) and names(war["Fang"].unit["heroes"]) == ["Heron", "Crane"]


def test_a_ransom_buys_half_of_those_who_were_lost_and_the_scattered_stay_scattered(gm):
    war = Waged(gm, two_talons(heroes=[]))
    war.fight(Fang={"members": 41, "scattered dots": 1})  # a Rally would make it 113, the middle of Magnitude 3
    war.fight(Fang_Lord={"wounds": 7})
    war.do("take alive", "Fang")
    war.do("ransom", "Fang")
    assert (war.strength("Fang"), war["Fang"].missing.scattered, war.army().purse) == ((20, 140), 72, 500 - 20)


def test_named_relays_wait_in_the_ranks_and_return_with_the_members(gm):
    war = Waged(gm, two_talons(members=300, heroes=[], relays=[{"name": name} for name in ("Pip", "Tam", "Ula")]))
    war.fight(Fang={"members": 6})  # Magnitude 1, with two slots
    assert (war["Fang"].unit["members"], names(war["Fang"].unit["relays"])) == (6, ["Pip", "Tam"])
    assert "In the ranks, until it has room again: Ula" in war.shown("units", f"army?army={war.army().id}")
    assert "Back from the ranks of Fang: Ula" in war.do("deal", "Fang", label="Replace 294 members")
    assert (war["Fang"].unit["members"], names(war["Fang"].unit["relays"])) == (300, ["Pip", "Tam", "Ula"])


# Names


def test_a_prepared_scenario_raises_nobody_unless_the_gm_says_so(gm):
    data = two_heroes(infantry("Carters"), infantry("Wardens"))
    war, into = Waged(gm, data), gm.app.state.site.library.add(data)
    battle = war.battle()
    battle.kill_in_a_foray("Ann", "Mob")
    battle.destroy("Pikes")
    war.record(battle)
    war.do("dismiss", "Bills")
    shown = war.shown("namesakes", f"march?into={into}")
    for words in ("Pikes Lost at The Ford", "Bills Dismissed", "Ann Fell at The Ford", "Carters The veteran takes"):
        assert words in shown
    draft = war.march(into=into, at_home=["Carters"])
    assert (drawn_up(war, draft), drawn_up(war, draft, "heroes")) == (["Wardens"], ["Bo"])

    war.post("undo")
    battle = war.take_the_field(war.march(into=into, at_home=["Carters"], doubles=["Pikes"]))
    war.record(battle)
    assert (names(war.army().units), war["Pikes"] in war.army().units) == (["Carters", "Wardens", "Pikes 2"], False)


def test_a_dead_character_commands_no_unit_of_a_prepared_scenario(gm):
    war, prepared = Waged(gm, two_talons()), two_talons()
    war.fight(Heron={"wounds": 7})
    prepared["sides"][0]["units"] = [legion("Levy", commander={"name": "Heron"})]
    into = war.site.library.add(prepared)
    assert "Heron Of Fang. Fell at Salt" in war.shown("namesakes", f"march?into={into}")
    levy = war.site.library.get(war.march(into=into))["sides"][0]["units"][0]
    assert (levy["name"], levy["commander"]["name"]) == ("Levy", "Levy captain")


def test_a_captured_engine_is_on_one_side_and_its_crew_was_led(gm):
    raiders = {"name": "Raiders", "role": "Light Infantry", "at": [5, 5], "attack": 30, "initiative": 30}
    raiders["commander"] = {"name": "Mara", "role": "Leader", "source": "Martial"}
    engine = {"name": "Catapult", "role": "Siege", "at": [6, 5], "remaining": 1}
    guards = {"name": "Guards", "role": "Light Infantry", "at": [15, 5]}
    sides = [{"name": "Blue", "units": [raiders]}, {"name": "Red", "units": [engine, guards]}]
    data = {"ruleset": "warfare4e", "name": "Raid", "sides": sides}
    war = Waged(gm, data)
    battle = war.battle()
    battle.give(next(order for order in battle.now["decision"]["orders"] if order["do"] == "attack"))
    battle.do("choose", option="Take control of Catapult")
    war.record(battle)
    assert "No one" in war.shown("fallen")
    assert (war["Raiders"].service.led_by, war["Raiders"].unit["commander"]["name"]) == (["Mara"], "Mara")
    into = war.site.library.add(data)
    assert "Catapult With Blue" in war.shown("namesakes", f"march?into={into}")
    draft = war.march(into=into)
    assert [drawn_up(war, draft, side=side) for side in (0, 1)] == [["Raiders", "Catapult"], ["Guards"]]


@pytest.mark.parametrize("when", ["before it is drawn up", "in the builder", "during the fight"])
def test_a_hero_who_is_renamed_or_removed_is_one_hero_or_none(gm, when):
    war = Waged(gm, two_heroes())

    def change_the_party():
        war.edit({"name": "Anna"}, shelf="heroes", who=war.id_of("Ann"))
        war.do("remove hero", who="Bo")

    if when == "before it is drawn up":
        change_the_party()
    draft = war.march()
    if when == "in the builder":
        change_the_party()
        in_the_builder(war, draft).type("sides.0.heroes.0", name="Annie")
    battle = war.take_the_field(draft)
    if when == "during the fight":
        change_the_party()
    ann, *others = drawn_up(war, draft, "heroes")
    assert others == ([] if when == "before it is drawn up" else ["Bo"])
    battle.do("set", unit=ann, values={"HP": 9})
    war.record(battle)
    assert [(hero["name"], hero["remaining"]) for hero in war.army().heroes] == [("Anna", 9)]


def test_a_prepared_scenario_knows_a_veteran_by_a_former_name_and_its_story_follows(gm):
    data = two_heroes(objectives=[{"name": "Slay", "side": "Orcs", "when": {"lost": "Ann"}}])
    war, into = Waged(gm, data), gm.app.state.site.library.add(data)
    war.edit({"name": "Anna"}, shelf="heroes", who=war.id_of("Ann"))
    draft = war.march(into=into)
    assert drawn_up(war, draft, "heroes") == ["Anna", "Bo"]
    assert war.site.library.get(draft)["objectives"][0]["when"] == {"lost": "Anna"}


def test_a_war_begun_from_a_running_battle_follows_a_renaming(gm):
    battle = running(gm, two_heroes())
    war = begun_with(gm, battle)
    war.edit({"name": "Old Guard"}, who=war["Pikes"].id)
    battle.do("set", unit="Pikes", values={"remaining": 3})
    war.record(battle)
    assert [(each.name, each.unit.get("remaining")) for each in war.army().units] == [("Old Guard", 3), ("Bills", None)]


def test_the_api_says_why_a_story_cannot_be_fought(gm):
    war = Waged(gm, two_heroes(objectives=[{"name": "Slay", "side": "Orcs", "when": {"lost": "Pikes"}}]))
    war.do("dismiss", "Pikes")
    reply = war.post("battles")
    assert reply.status_code == 422 and "Pikes: Dismissed, in week 1." in reply.text and not war.now["battles"]
    assert "The story names it" in war.shown("namesakes", "march")


def test_a_seat_is_for_a_character_and_follows_their_name(gm):
    war = Waged(gm, "barrow-gate")
    offered = re.findall(r'name="character" value="([^"]+)"', gm.get(war.page + "seating").text)
    assert offered == [hero["name"] for side in written("barrow-gate")["sides"] for hero in side.get("heroes", [])]
    player = war.player(character=offered[0])
    war.edit({"name": "Newname"}, shelf="heroes", who=war.id_of(offered[0]))
    battle = war.battle()
    assert player.get(player.home).url.path == f"{battle.page}seats/1/" and "Newname" in player.get(player.home).text


# What is for one battle alone


def test_a_unit_that_balance_adds_is_for_that_battle_alone(gm):
    war = Waged(gm, two_heroes())
    draft = war.march()
    with war.site.library.change(draft) as changing:
        changing.data["sides"][0]["units"].append(infantry("Extra"))
    war.record(war.take_the_field(draft))
    assert names(war.army().units) == ["Pikes", "Bills"] and "Extra served the army for this battle" in ledger(war)


def test_a_unit_that_the_builder_heals_comes_home_no_better(gm):
    war = Waged(gm, two_heroes())
    war.fight(Pikes={"remaining": 2}, Bills={"remaining": 4})
    draft = war.march()
    for place in (0, 1):
        in_the_builder(war, draft).type(f"sides.0.units.{place}", remaining="")
    battle = war.take_the_field(draft)
    battle.do("set", unit="Pikes", values={"remaining": 7})
    battle.do("set", unit="Bills", values={"remaining": 4})
    war.record(battle)
    assert [war.strength(name) for name in ("Pikes", "Bills")] == [(2, 8), (2, 8)]  # 7/8 of 2, and half of 4


def test_a_unit_that_the_builder_swells_splits_into_no_more_than_it_had(gm):
    war = Waged(gm, two_talons())
    draft = war.march()
    in_the_builder(war, draft).type("sides.0.units.0", members="600", might="3", relays="5", heroes__0__melee="5")
    battle = war.take_the_field(draft)
    battle.regroup("split", "Fang", character="Heron", members=300)
    war.record(battle)
    fang, company = war["Fang"].unit, war["Heron's Company"].unit
    assert (fang["members"], company["members"]) == (70, 70) and "might" not in fang | company
    assert (company["commander"]["name"], company["commander"]["melee"], names(fang["heroes"])) == (
        "Heron",
        2,
        ["Crane"],
    )


def test_a_merger_blends_the_wars_own_troops(gm):
    war = Waged(gm, two_talons(members=150, armor=4, heroes=[]))
    draft = war.march()
    in_the_builder(war, draft).type("sides.0.units.1", armor="9")
    battle = war.take_the_field(draft)
    battle.do("set", unit="Claw", values={"members": 50})
    battle.regroup("merge", "Fang", other="Claw", commander="Claw Lord")
    war.record(battle)
    (fang,) = war.army().units
    assert (fang.unit["armor"], war.strength("Fang")) == (3, (200, 290))  # 150 at 4, and 50 at 0
    assert (fang.unit["commander"]["name"], names(fang.unit["heroes"])) == ("Claw Lord", ["Fang Lord"])
    assert "Claw merged into Fang" in ledger(war) and "No one" in war.shown("fallen")
    war.refused("restore", "Claw")


def test_an_edit_in_the_war_outlasts_the_battle_that_is_open(gm):
    war = Waged(gm, two_talons())
    battle = war.battle()
    war.edit({"heroes.0.melee": "5"}, who=war["Fang"].id)
    battle.do("set", unit="Crane", values={"wounds": 2, "melee": 9})
    war.record(battle)
    heroes = [(hero["name"], hero["melee"], hero.get("wounds")) for hero in war["Fang"].unit["heroes"]]
    assert heroes == [("Heron", 5, None), ("Crane", 2, 2)]


def test_bringing_it_up_to_date_keeps_the_gms_ticks_and_changes(gm):
    war = Waged(gm, two_heroes(infantry("Carters")))
    war.fight()
    draft = war.march(at_home=["Bills", "Bo"])
    built = in_the_builder(war, draft)
    built.type("sides.0.units.0", size="d12", name="Big Pikes")
    built.do("remove sides.0.units.1")
    built.do("add sides.1.units")
    war.do("promote", "Pikes", waived="yes")
    war.edit({"name": "Hired"}, shelf="units")
    assert war.march_as_ticked(into=draft) == draft
    pikes = war.site.library.get(draft)["sides"][0]["units"][0]
    assert (drawn_up(war, draft), drawn_up(war, draft, "heroes")) == (["Big Pikes", "Hired"], ["Ann"])
    assert (pikes["size"], pikes["experience"], len(drawn_up(war, draft, side=1))) == ("d12", "Seasoned", 3)
    war.record(war.take_the_field(draft))
    assert names(war.army(1).units) == ["Mob", "Gang"]


# One battle at a time, and each recorded as it ended


def test_a_unit_is_in_one_open_battle_at_a_time(gm):
    war = Waged(gm, two_heroes())
    war.fight()
    first = war.march(at_home=["Bills", "Gang"])
    assert "Away at The Ford, battle 2" in gm.get(war.page + "march").text
    assert "Away at" in war.shown("units", f"army?army={war.army().id}")
    assert "not come home from The Ford, battle 2" in war.preview("dismiss", "Pikes").text("lines")
    second = war.march()
    assert (drawn_up(war, second), drawn_up(war, second, "heroes")) == (["Bills"], [])
    assert "are away at" in war.post("battles").text
    with war.site.library.change(first) as changing:  # as an old copy of the scenario might have it
        changing.data["sides"][0]["units"].append(war["Bills"].unit)
    assert "Bills cannot fight here" in gm.post(f"/library/{first}/fight").text and len(war.site.saves.ids()) == 1


def test_a_battle_that_is_not_over_begins_a_war_and_is_recorded_when_it_is(gm):
    battle = running(gm, two_heroes())
    assert gm.post(battle.page + "aftermath").status_code == 422
    war = Waged.at(gm, gm.post(battle.page + "aftermath", data={"then": "war"}))
    assert [each["recorded"] for each in war.now["battles"]] == [False]
    battle.do("surrender", side="Orcs")
    war.record(battle)
    assert war.now["battles"][0]["winner"] == "Town"


def test_a_battle_that_ends_otherwise_is_recorded_again(gm):
    battle = running(gm, two_heroes())
    battle.destroy("Pikes")
    battle.do("call", winner="Orcs")
    war = Waged.at(gm, gm.post(battle.page + "aftermath", data={"then": "war"}))
    war.do("pass time", weeks=13)
    draft, recorded = war.march(), war.now

    def pages_that_say_so():
        return [page for page in (war.page, battle.page, battle.page + "aftermath") if "it again" in gm.get(page).text]

    battle.post("undo"), battle.post("redo")
    assert pages_that_say_so() == [] and not war.now["battles"][0]["differs"]
    battle.post("undo"), battle.post("undo")
    assert "has been taken up again" in gm.get(war.page).text and pages_that_say_so() == []
    battle.do("call", winner="Town")
    assert len(pages_that_say_so()) == 3 and war.now["battles"][0]["differs"]
    assert war.post("record", battle=battle.id).status_code == 422
    assert "13 weeks pass" in war.preview("record again", battle=battle.id).text("undoes")
    assert war.post("record", battle=battle.id, again=True).status_code == 200

    assert (war.now["week"], war.army().purse, names(war.army().units)) == (1, 1000, ["Pikes", "Bills"])
    assert "Victory for Orcs" not in ledger(war) + gm.get(war.page + "chronicle.md").text
    assert pages_that_say_so() == [] and [each.draft for each in war.war.waiting] == [draft]
    assert war.post("undo").json()["ledger"] == recorded["ledger"]
    assert "Victory for Orcs" in gm.get(war.page + "report", params={"battle": war.war.battles[0].id}).text


def test_any_record_can_be_undone(gm):
    battle = running(gm, two_heroes())
    battle.destroy("Pikes")
    battle.do("call")
    war = Waged.at(gm, gm.post(battle.page + "aftermath", data={"then": "war"}))
    assert war.post("undo").status_code == 200 and names(war.army().units) == ["Pikes", "Bills"]
    war.record(battle)
    second = war.battle()
    second.do("set", unit="Bills", values={"remaining": 5})
    war.record(second)
    war.do("take back", battle=war.war.battles[0].id)
    assert [each["recorded"] for each in war.now["battles"]] == [False, False] and war.strength("Bills") == (8, 8)
    war.record(battle), war.record(second)
    assert (names(war.army().units), war.strength("Bills")) == (["Bills"], (5, 8))


# Secrets


def everything_shown(war, player):
    return player.get(player.home + "army").text + war.client.get(war.page + "chronicle.md").text


def test_the_gms_notes_stay_the_gms(gm):
    battle = running(gm, two_heroes(notes="\n  SECRET plans"))
    battle.do("call")
    war = begun_with(gm, battle)
    assert "SECRET" not in everything_shown(war, war.player()) + ledger(war)


@pytest.mark.parametrize("dragon_is", ["in the first scenario", "in a prepared one", "in a prepared side"])
@pytest.mark.parametrize("cued", [False, True])
def test_a_unit_that_no_event_has_brought_stays_unknown(gm, dragon_is, cued):
    war = Waged(gm, with_a_dragon() if dragon_is == "in the first scenario" else two_heroes())
    chosen = {"into": war.site.library.add(with_a_dragon())} if "prepared" in dragon_is else {}
    own_side = {"first": "own", "doubles": ["Pikes"]} if dragon_is == "in a prepared side" else {}
    battle = war.take_the_field(war.march(**chosen, **own_side) if chosen else war.march_as_ticked())
    army = 2 if own_side else 0
    if cued:
        battle.do("cue", name="Wings")
    war.record(battle)
    war.do("pass time", weeks=13)
    assert ("Gold Dragon" in everything_shown(war, war.player(army))) == cued
    assert ("Gold Dragon" in drawn_up(war, war.march_as_ticked())) == cued


# Coins


def sums_to_its_purse(war):
    sums = [sum(line["amount"] for line in war.now["ledger"] if line["army"] == army.name) for army in war.war.armies]
    return sums == [army.purse or 0 for army in war.war.armies]


def test_a_reward_never_makes_a_purse(gm):
    data = two_heroes(objectives=[{"name": "Flag", "side": "Town", "when": {"cue": True}, "reward": 5}])
    del data["sides"][0]["purse"]
    war = Waged(gm, data)
    battle = war.battle()
    battle.do("cue", name="Flag")
    war.record(battle)
    war.do("pass time", weeks=26)
    assert (war.army().purse, len(war.army().units)) == (None, 2) and sums_to_its_purse(war)


def test_a_prepared_side_enters_with_its_purse_in_the_ledger(gm):
    war, prepared = Waged(gm, two_heroes()), two_heroes()
    prepared["sides"][1] = {"name": "Trolls", "purse": 77, "units": [infantry("Brutes")]}
    war.march(into=war.site.library.add(prepared), second="own")
    assert (war.army(2).purse, names(war.army(2).units)) == (77, ["Brutes"]) and sums_to_its_purse(war)


@pytest.mark.parametrize("answer", ["yes", "no"])
def test_a_war_asks_once_about_coins(gm, answer):
    data = two_heroes()
    del data["sides"][0]["purse"]
    war = Waged(gm, data)
    fields = Page(gm.get(war.page)).fields
    # Human Regular Light Infantry, d8: 12 points × 1.33 × 10 + 80 = 240 gp, of which upkeep is a tenth
    purses = [(fields[f"purse.{army.id}"], fields[f"income.{army.id}"]) for army in war.war.armies]
    assert purses == [("300", "48"), ("1000", "48")]
    assert 'id="coins"' not in gm.post(war.page + "change", data=fields | {"do": "count coins", "count": answer}).text
    war.do("pass time", weeks=26)
    assert [army.purse for army in war.war.armies] == ([300, 1000] if answer == "yes" else [None, None])
    assert sums_to_its_purse(war) and ledger(war).count("The season's income") == (4 if answer == "yes" else 0)


def test_drill_costs_what_it_would_at_full_strength_and_can_be_trained_early_at_that_price(gm):
    war = Waged(gm, two_talons())
    war.fight(Fang={"members": 20})
    assert "waived=service" in gm.get(war.page + "preview", params=war.preview("promote", "Fang").fields).text
    war.do("promote", "Fang", waived="service")
    assert (war["Fang"].unit["drill"], war.army().purse) == (4, 500 - 14)


# The next battle


def test_the_next_battle_keeps_the_breaking_points_and_the_picture_and_leaves_the_walls(gm):
    keep = {"name": "Keep", "type": "Fortification", "kind": "Keep", "level": 1, "size": "d6"}
    breaks = {"name": "Rout them", "side": "Town", "when": {"losses": {"side": "Orcs", "percent": 40}}}
    war = Waged(gm, two_heroes(keep, objectives=[breaks], picture="ford.png"))
    first = war.march_as_ticked()
    assert "Keep" in drawn_up(war, first)
    war.record(war.take_the_field(first))
    draft = war.march_as_ticked(first=war.army(1).id, second=war.army(0).id)
    scenario = war.site.library.get(draft)
    assert (scenario["objectives"], scenario["picture"]) == ([breaks | {"name": "Break Orcs"}], "ford.png")
    assert drawn_up(war, draft, side=1) == ["Pikes", "Bills"]


@pytest.mark.parametrize(
    ("game", "unit"),
    [
        ("greywatch", {"name": "Giants", "role": "Heavy Infantry", "hp": 9999}),
        ("mirror", infantry("Giants", morale=99)),
    ],
)
def test_a_card_that_can_hold_no_promotion_still_has_its_pages(gm, game, unit):
    data = written(game)
    data["sides"][0]["units"].append(unit)
    war = Waged(gm, data)
    assert "Giants" in war.shown("army-0") and "Giants" in war.shown("units", f"army?army={war.army().id}")
    assert "the card cannot hold it" in war.refused("promote", "Giants", waived="yes")
