"""Making and changing a scenario. A plain 5e recruit is Human Regular Medium Infantry, d6: 14 points, 220 gp."""

import json

import pytest

from tests.web.building import Built
from tests.web.playing import Played, written
from wartable.core.contract.registry import rulesets
from wartable.exchange.scenarios import from_data
from wartable.exchange.yaml_text import Document
from wartable.web.builder import armies

FIRST = "sides.0.units.0"


@pytest.fixture
def built(gm):
    built = Built(gm, "foray5e")
    built.do("add sides.0.units")
    built.do("add sides.1.units")
    return built


@pytest.fixture
def ford(gm):
    return Built(gm, written("harrow-ford"))


def test_the_card_the_cost_and_the_total_follow_each_change(built):
    built.do(f"copy {FIRST}")
    page = built.type(FIRST, equipment="Heavy")
    assert not [word for word in ("gp", "Upkeep") if word in page.text("card") + page.text("army-0")]
    assert "2 units" in page.text("army-0") and "add sides.0.for_hire" not in built.page("sides.0").buttons
    assert "add sides.0.for_hire" in built.type("sides.0", purse="0").buttons
    page = built.page(FIRST)
    assert "Power +4 Defense 15" in page.text("card") and "260 gp" in page.text("card")
    assert "480 gp" in page.text("army-0") and "Upkeep 48" in page.text("army-0")


def test_a_fault_shows_beside_its_field_and_what_was_typed_is_kept(built):
    page = built.type(FIRST, attack="lots", power="+7")
    assert "must be a whole number" in page.text(f"faults-{FIRST}.attack")
    assert (page.text(f"faults-{FIRST}.power"), page.fields[f"f.{FIRST}.attack"]) == ("", "lots")
    assert "whole number" in built.refused("fight")
    sides_as_text = json.loads(json.dumps(built["sides"]), parse_int=str)
    assert Document(built.client.get(built.path + "scenario.yaml").content).data["sides"] == sides_as_text
    assert "Attack +3 Power +7" in built.type(FIRST, attack="").text("card")


def test_a_change_of_type_swaps_the_keywords_and_keeps_what_took_work(built):
    built.type(FIRST, commander__name="Ulla")
    page = built.type(FIRST, type="Fortification")
    assert "Level 1 Tower" in page.text("card") and f"f.{FIRST}.experience" not in page.fields
    assert page.fields[f"f.{FIRST}.commander.name"] == "Ulla"
    page = built.type(FIRST, type="Levies")
    assert "Human Levies" in page.text("card") and "Ulla" in page.text("card") and not built.scenario().warnings


def test_homebrew_is_offered_and_a_new_name_is_followed(built):
    built.type("sides.0", purse="0")
    built.do("add traits")
    built.type("traits.0", name="Pikes", cost="25", defense="2")
    page = built.type(FIRST, traits__0="Pikes")
    assert "Defense 15" in page.text("card") and "265 gp" in page.text("card")
    assert "Pikes" not in page.options[f"f.{FIRST}.traits.1"]
    built.type("traits.0", name="Long Pikes")
    assert built[f"{FIRST}.traits"] == ["Long Pikes"]


def test_leaders_follow_a_unit_that_is_renamed(ford):
    ford.type(FIRST, name="Ford Pikes")
    assert [hero.leads.unit for hero in ford.scenario().spec.sides[0].heroes if hero.leads] == [
        "Ford Pikes",
        "Alder Bows",
        "Ford Pikes",
    ]


def test_heroes_retainers_and_options(built):
    built.do("add sides.0.heroes")
    built.do("copy sides.0.heroes.0")
    page = built.type("sides.0.heroes.1", name="Odo", retainer="true")
    assert "f.sides.0.heroes.1.ac" not in page.fields
    built.type("", options__victory_rush="true", options__round_limit="12")
    spec = built.scenario().spec
    assert [(hero.name, hero.retainer) for hero in spec.sides[0].heroes] == [("New hero", False), ("Odo", True)]
    assert spec.options.written() == {"victory_rush": True, "round_limit": 12}


def test_special_characters_are_copied_under_free_names(gm):
    road = Built(gm, written("salt-road"))
    road.do(f"switch {FIRST}.relays")
    road.do(f"copy {FIRST}")
    twin = road.scenario().spec.sides[0].units[1]
    assert (twin.commander.name, twin.heroes[0].name, len(twin.relays)) == ("Ondine 2", "Tarn 2", 4)
    assert twin.heroes[0].charms == ["Furious Blow"] and twin.at != (0, 200)


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_a_side_copied_across_is_a_twin_that_can_be_fought(gm, name):
    built = Built(gm, written(name))
    side = 0 if name != "greywatch" else 1
    page = built.do(f"mirror sides.{side}")
    names = [[unit.name for unit in each.units] for each in built.scenario().spec.sides]
    assert names[1 - side] == [f"{unit} 2" for unit in names[side]] and "To mend" not in page.text("fault-list")


def test_removing_and_clearing_are_undone(ford):
    before = ford[""]
    assert "Unknown unit of Marchers 'Harrow Pikes'" in ford.do(f"remove {FIRST}").text("fault-list")
    assert "once each side has troops" in ford.do("clear sides.1").text("fault-list")
    ford.post("undo")
    ford.post("undo")
    assert ford[""] == before


def test_a_page_from_before_a_rearrangement_changes_nothing(ford):
    layout = ford.page(FIRST).fields["layout"]
    ford.do(f"remove {FIRST}")
    assert "Lancers" in ford.refused("type", layout=layout, **{f"f.{FIRST}.name": "Lancers"})
    assert "another window" in ford.refused("edit", layout=layout, do=f"remove {FIRST}")


@pytest.mark.parametrize(
    "edit", ["remove sides.0", "add sides", "remove sides.0.units.9", "copy name", "hire sides.0.units.0", "switch", ""]
)
def test_an_edit_that_makes_no_sense_is_refused(ford, edit):
    assert "Nothing has been changed" in ford.refused("edit", do=edit)


@pytest.mark.parametrize(("ruleset", "budget"), [("foray5e", 2000), ("warfare4e", 5000), ("exalted2e", 1200)])
def test_an_army_is_raised_to_its_budget_and_downloads_equal(gm, ruleset, budget):
    built = Built(gm, ruleset)
    built.do("add sides.0.units")
    built.type("sides.0", purse="0")
    built.type(FIRST, name='=Ælfs "№1" <b> #: 龍')
    for side in (0, 1):
        page = built.do(f"raise sides.{side}", budget=f"{budget:,}")
        total = int(page.text(f"go-sides.{side}").split()[1].replace(",", ""))
        assert 0.9 * budget <= total <= budget
    assert '=Ælfs "№1" <b> #: 龍' in page.text("army-0")
    assert built.scenario().spec == from_data(built[""]).spec
    assert "no room" in built.refused("edit", do="raise sides.0", budget="1")
    assert "whole number" in built.refused("edit", do="raise sides.0", budget="plenty")


def test_a_budget_that_cannot_be_spent_is_told_and_leaves_room_for_the_enemy(gm, monkeypatch):
    monkeypatch.setattr(armies, "MOST_UNITS", 8)
    built = Built(gm, "exalted2e")
    for side in (0, 1):  # of six units of 100, four have room
        assert "falls 200 members short" in built.do(f"raise sides.{side}", budget="600 members").text("unspent")
    assert len(built.scenario().units) == 8
    assert "at most 1,000 units" in built.refused("edit", do="raise sides.0", budget="900")


def test_the_library_copies_and_deletes(gm, ford):
    copy = gm.post("/library", data={"draft": ford.id}).url.path
    assert "Harrow Ford 2" in gm.get("/library").text
    assert "Harrow Ford 2" not in gm.post(copy + "delete").text
    assert (gm.get(copy).status_code, ford["name"]) == (404, "Harrow Ford")


def test_a_player_cannot_build_or_bring_in(app, gm, ford):
    battle = Played(gm)
    player = battle.player(app, side=battle.now["units"][0]["side"])
    for address in ("/library", ford.path, ford.path + "scenario.yaml", battle.page + "bring-in"):
        assert player.get(address).status_code in (401, 403)


@pytest.mark.parametrize("ruleset", [ruleset.name for ruleset in rulesets()])
def test_whatever_can_be_added_starts_without_a_fault(gm, ruleset):
    built = Built(gm, ruleset)
    pressed = {"add hold"}  # it needs a fortification
    waiting = [button for button in built.page("options").buttons if button.startswith("add ")]
    while waiting:
        if (button := waiting.pop(0)) not in pressed:
            pressed.add(button)
            page = built.do(button)
            waiting += [button for button in page.buttons if button.startswith("add ") and "sides.1" not in button]
    assert len(pressed) > 8 and "To mend" not in page.text("fault-list")


def test_a_traits_rule_is_a_sentence_whose_blanks_follow_what_it_does(built):
    built.do("add traits")
    built.do("add traits.0.rules")
    built.type("traits.0.rules.0", against="Cavalry")
    assert "Against Cavalry, it has +2 Power." in built.type(FIRST, traits__0="New trait").text("card")
    built.type("traits.0.rules.0", does="attack")
    page = built.type("traits.0.rules.0", when="misses")
    assert built["traits.0.rules"] == [{"does": "attack", "when": "misses", "against": "Cavalry"}]
    assert "for ever" in page.text("faults-traits.0.rules.0.uses")


def test_a_trait_starts_as_a_copy_of_one_of_ours(built):
    built.do("add traits")
    built.do("sample traits.0", sample="Brutal")
    assert built["traits"] == [{"name": "New trait", "cost": 200, "rules": [{"does": "inflict", "amount": 2}]}]


@pytest.mark.parametrize(("named", "added"), [([], 4), ([{"name": "Oru"}, {"name": "Spears relay 1"}], 2)])
def test_too_few_relays_are_mended_in_one_click(gm, named, added):
    legion = {"name": "Spears", "members": 280, "drill": 3, "commander": {"name": "Ulla"}, "relays": named or 0}
    data = written("salt-road")
    data["sides"][0]["units"] = [legion]
    built = Built(gm, {key: data[key] for key in ("ruleset", "name", "sides")})
    assert f"Add {added} relays" in built.page(FIRST).text(f"faults-{FIRST}.relays")
    assert "relay" not in built.do(f"mend {FIRST}.relays").text("fault-list").partition("Road")[0]
    (unit,) = built.scenario().spec.sides[0].units
    assert unit.relay_count == 4 and (not named or unit.relays[0].name == "Oru")  # Magnitude 4
    assert "needs no mending" in built.refused("edit", do=f"mend {FIRST}.relays")


def test_relays_are_not_offered_where_there_is_no_slot_for_them(gm):
    built = Built(gm, "exalted2e")
    built.do("add sides.0.units")
    built.type(FIRST, members="280", relays="0")
    for _ in range(5):  # of its 8 slots, which leaves 3 for the 4 relays
        page = built.do(f"add {FIRST}.heroes")
    assert "4 short" in page.text(f"faults-{FIRST}.relays") and f"mend {FIRST}.relays" not in page.buttons


def test_house_rules_and_homebrew_are_on_one_page_and_options_are_sentences(ford):
    page = ford.page("options")
    assert {"f.options.turn_order", "f.sides.0.traits.0"} <= page.fields.keys() and "add traits" in page.buttons
    assert "The sides take turns" in page.text("fields") and "alternate" not in page.text("fields")
    for elsewhere in (ford.page(), ford.page("sides.0")):
        assert not [name for name in elsewhere.fields if "options" in name or "traits" in name]
        assert "add traits" not in elsewhere.buttons
    assert "must be a whole number" in ford.type("options", round_limit="soon").text("faults-options.round_limit")


def test_battles_from_one_scenario_are_told_apart(gm, ford):
    for _ in range(3):
        ford.post("fight")
    names = sorted(listing.name for listing in gm.app.state.site.saves.listings())
    assert names == ["Harrow Ford", "Harrow Ford 2", "Harrow Ford 3"] and "Harrow Ford 3" in gm.get("/").text
