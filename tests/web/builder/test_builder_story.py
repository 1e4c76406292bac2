"""The story as sentences: in a draft, and in a battle that is under way."""

import re
from copy import deepcopy

import pytest

from tests.core.story import staging
from tests.web.building import Built, Page
from wartable.core.scenario.paths import texts
from wartable.core.story.plotting import mentions
from wartable.drafts.naming import NAMES
from wartable.exchange.scenarios import example

STORY = {
    "places": [{"name": "Ford", "from": [8, 3], "to": [9, 4]}],
    "objectives": [
        {"name": "Cross", "side": "West", "when": {"reaches": {"side": "West", "place": "Ford", "count": 2}}},
        {"name": "Keep", "side": "East", "when": {"holds": {"side": "East", "place": "Ford", "for": 3}}, "reward": 5},
        {"name": "Rout", "side": "East", "when": {"losses": {"side": "West", "percent": 40}}, "secret": True},
    ],
    "events": [
        {
            "name": "Horns",
            "when": {"all": [{"any": [{"at": 2}, {"hurt": "Pikes"}]}, {"not": {"lost": "Ulla"}}, {"cue": False}]},
            "then": [{"arrive": "Wolves"}, {"set": {"unit": "Pikes", "values": {"speed": 1}}}],
        },
        {
            "name": "Flight",
            "when": {"any": [{"happened": "Horns"}, {"reaches": {"unit": "Pikes", "place": "Ford"}}, {"after": 9}]},
            "then": [{"withdraw": "Axes"}],
        },
    ],
}
PIKES, WALL = "sides.0.units.0", "sides.0.units.1"


def armies():
    ulla = {"name": "Ulla", "role": "leader", "source": "martial"}
    west = [
        {"name": "Pikes", "role": "Heavy Infantry", "inside": "Wall", "commander": ulla},
        {"name": "Wall", "role": "Fortification", "at": [2, 2], "size": [1, 3]},
    ]
    east = [{"name": "Axes", "role": "Heavy Infantry"}, {"name": "Wolves", "role": "Light Cavalry"}]
    sides = [{"name": "West", "units": west}, {"name": "East", "units": east}]
    return {"format": 1, "ruleset": "warfare4e", "name": "The Ford", "sides": sides}


@pytest.fixture
def told(gm):
    return Built(gm, armies() | deepcopy(STORY))


def test_every_sentence_shows_and_typing_it_back_keeps_its_meaning(told):
    before, page = told.scenario().spec, told.page("story")
    blanks = {name: text for name, text in page.fields.items() if name.startswith("f.")}
    assert blanks["f.events.0.when.all.1.not.lost"] == "Ulla"
    assert blanks["f.events.0.when.all.2.kind"] == "no cue"
    assert blanks["f.objectives.0.when.kind"] == "escapes"
    assert "speed" in page.options["f.events.0.then.1.set.values.0.dial"]
    Page(told.post("type", **blanks))
    assert told.scenario().spec.model_dump() == before.model_dump()


def test_the_builder_finds_the_names_that_the_story_does(told):
    spec = told.scenario().spec
    for happening in (*spec.objectives, *spec.events):
        found = {(path, NAMES[path[-1]], text) for path, text in texts(happening.written()) if path[-1] in NAMES}
        assert found == set(mentions(happening))


@pytest.mark.parametrize(("name", "count"), [("harrow-ford", 5), ("greywatch", 8), ("salt-road", 8)])
def test_each_ready_made_objective_is_ready_to_fight(gm, name, count):
    plain = {key: value for key, value in example(name).spec.written().items() if key not in STORY}
    built = Built(gm, plain)
    offered = [button for button in built.page("story").buttons if button.startswith("story objective.0.")]
    for button in offered:
        built.do(button)
    if count == 8:
        fault = built.page("story").text("faults-objectives.1.when.holds.place")
        assert "'place' is empty. Pick a place or, if there is none yet, draw one on the map." in fault
        built.post("board", place="new", points="1,1 3,2")
    assert len(offered) == len(built.scenario().spec.objectives) == count


def test_conditions_are_joined_denied_reworded_and_dropped(told):
    told.do("story event")
    told.do("story any.events.2.when")
    told.do("story not.events.2.when.any.1")
    told.type("events.2.when.any.1.not", hurt="Axes")
    told.type("events.2.when", kind="all", any__1__not__kind="lost")  # the group's verb comes first in the page
    assert told["events.2.when"] == {"all": [{"at": 2}, {"not": {"lost": "Axes"}}]}
    told.do("story drop.events.2.when.all.0")
    told.do("story not.events.2.when")
    assert told["events.2.when"] == {"lost": "Axes"}
    assert "no longer" in told.refused("type", **{"f.events.2.when.at": "3"})


def test_a_fault_is_beside_its_blank_and_spoils_no_card(told):
    page = told.type("events.0.when", all__0__any__0__at="soon")
    assert "whole number" in told.page("story").text("faults-events.0.when.all.0.any.0.at")
    assert "Heavy Infantry" in told.page(PIKES).text("card") and "Horns:" in page.text("fault-list")


@pytest.mark.parametrize(
    ("record", "keystrokes", "pointer"),
    [
        (PIKES, ["Pike", "", "Axes", "Axes 2"], "events.0.then.1.set.unit"),
        (f"{PIKES}.commander", ["", "Wall", "Walla"], "events.0.when.all.1.not.lost"),
        (WALL, ["", "Pikes", "x" * 81, "Pikes' Wall"], f"{PIKES}.inside"),
        ("sides.0", ["", "East", "Eastmarch"], "objectives.2.when.losses.side"),
        ("places.0", ["", "Weir"], "objectives.1.when.holds.place"),
        ("events.0", ["Keep", "", "Keep it"], "events.1.when.any.0.happened"),
    ],
)
def test_a_name_is_followed_through_an_empty_box_and_anothers_name(told, record, keystrokes, pointer):
    for typed in keystrokes:
        told.type(record, name=typed)
    assert told[pointer] == keystrokes[-1]
    assert told["events.1.then.0.withdraw"] == "Axes" and told["objectives.1.side"] == "East"
    assert not told.scenario().warnings


def test_two_units_swap_names(told):
    told.type("sides.1.units.0", name="Wolves")
    told.type("sides.1.units.1", name="Axes")
    assert (told["events.0.then.0.arrive"], told["events.1.then.0.withdraw"]) == ("Axes", "Wolves")


def test_a_unit_that_moves_up_the_list_does_not_inherit_a_name(told):
    told.type("sides.1.units.0", name="")
    told.do("remove sides.1.units.0")
    told.type("sides.1.units.0", name="Wargs")
    assert (told["events.0.then.0.arrive"], told["events.1.then.0.withdraw"]) == ("Wargs", "Axes")


def test_whatever_takes_more_than_it_names_asks_first(told, gm):
    asked = told.page(PIKES).questions[f"remove {PIKES}"]
    assert "removes Ulla too" in asked and "“Horns” and “Flight”" in asked
    assert "needed by Pikes" in told.page(WALL).questions[f"remove {WALL}"]
    story = told.page("story").questions
    assert "“Cross”" in story["remove places.0"] and story["remove objectives.0"] == ""
    assert "2 units and Ulla from West" in told.page("sides.0").questions["clear sides.0"]
    assert "2 units and Ulla from West" in told.page("sides.1").questions["mirror sides.1"]
    road = Built(gm, example("salt-road").spec.written())
    assert road.page(PIKES).questions[f"switch {PIKES}.relays"] == ""
    assert "discards New relay" in road.do(f"switch {PIKES}.relays").questions[f"switch {PIKES}.relays"]


def test_a_type_that_is_changed_back_has_its_keywords_again(gm):
    ford = Built(gm, example("harrow-ford").spec.written())
    ford.type(PIKES, ancestry="Dwarf", experience="Elite", equipment="Heavy", size="d12")
    before = ford[PIKES]
    for kind in ("Levies", "Fortification", before["type"]):
        ford.type(PIKES, type=kind)
        assert ford[f"{PIKES}.experience"] == ("Elite" if kind == before["type"] else None)
    assert ford[PIKES] == before


def test_the_list_shows_wounds_and_a_form_offers_the_forces_in_use(gm):
    ford = Built(gm, example("harrow-ford").spec.written())
    ford.type(PIKES, remaining="1", force="The Baron")
    page = ford.type("sides.0.heroes.0", remaining="0")
    assert "Hurt: its die shows 1" in page.text(f"go-{PIKES}") and "Hurt: 0 HP left" in page.text("go-sides.0.heroes.0")
    assert "Hurt" not in page.text("go-sides.0.units.1")
    assert ford.page("sides.0.units.1").text("used-sides.0.units.1.force") == "The Baron"


def test_a_commander_with_no_name_is_reported_as_that(told):
    assert "Pikes: The commander's 'name' is missing." in told.type(PIKES, commander__name="").text("fault-list")


def test_a_battle_that_is_under_way_gains_a_place_and_an_objective(gm):
    battle = gm.post(Built(gm, armies()).path + "fight").url.path
    page = Page(gm.get(f"{battle}story"))

    def post(**form):
        return gm.post(f"{battle}story", data=page.fields | form)

    page = Page(post(do="story event"))
    page = Page(post(do="story arrive.events.0"))
    assert page.options["f.events.0.then.0.arrive"] == []  # every unit is on the field already
    page = Page(post(do="remove events.0"))
    page = Page(post(do="story objective.1.1"))
    page = Page(post(place="new", points="4,4 5,6"))
    page = Page(post(do="confirm", **{"f.places.0.name": "Hill", "f.objectives.0.when.holds.for": "999"}))
    assert "the battle ends" in page.text("faults-objectives.0.when") and page.text("refusal")
    assert post(do="confirm", **{"f.objectives.0.when.holds.for": "3"}).url.path == battle
    with gm.app.state.site.saves.read(battle.split("/")[2]) as saved:
        plot = saved.referee.state.story.plot
    assert plot.objectives[0].when.written() == {"holds": {"side": "East", "place": "Hill", "for": 3}}
    assert plot.places[0].bounds == (4, 4, 5, 6)


@pytest.mark.parametrize(
    ("game", "spots", "bounds", "held_for"),
    [
        ("warfare4e", ([2, 2], [2, 3], [9, 2], [9, 3]), (9, 5, 10, 6), 2),  # on a field of 20 by 12
        ("exalted2e", ([0, -200], [0, 200], [1000, -200], [1000, 200]), (400, -100, 600, 100), 12),
    ],
)
def test_a_new_place_lies_in_the_middle_of_the_field_and_is_held_for_two_rounds(gm, game, spots, bounds, held_for):
    built = Built(gm, staging.written(game, {name: {"at": at} for name, at in zip("ABXY", spots, strict=True)}))
    built.do(re.search(r'value="(place [^"]+)"', gm.get(built.path + "?at=story").text)[1])
    built.do("story objective.0.1")
    spec = built.scenario().spec
    assert (spec.places[0].bounds, spec.objectives[0].when.holds.rounds) == (bounds, held_for)


def test_each_part_of_the_story_is_one_line_until_it_is_opened(told):
    page = told.page("story")
    assert page.text("item-objectives.2").startswith(
        "Rout For East, when the army of West has lost 40% of its strength"
    )
    assert page.text("item-events.0").startswith(
        "Horns When (round 2 begins or the fighting has halved Pikes) and it is not so that the fighting has "
        "brought down Ulla and the GM has not said so, bring in Wolves, change Pikes"
    )


def test_a_reward_is_offered_only_where_one_is_given_or_there_is_a_purse_or_a_war(gm, told):
    def rewards(built):
        return [name for name in built.page("story").fields if name.endswith(".reward")]

    assert rewards(told) == ["f.objectives.1.reward"]
    assert len(rewards(Built(gm, told[""] | {"war_battle": "a1"}))) == 3
    told.type("sides.1", purse="0")
    assert len(rewards(told)) == 3
