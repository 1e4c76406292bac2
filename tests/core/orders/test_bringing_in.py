import pytest

from tests.campaign.waging import next_scenario
from wartable.core.faults import Forbidden
from wartable.core.scenario.spec import without_ids
from wartable.exchange.scenarios import example

GRIM = {"name": "Grim", "morale": 2, "text": "They never smile."}
HOMEBREW = {"traits": [GRIM], "ancestries": [{"name": "Moorfolk", "morale": 1, "traits": ["Grim"]}]}
MOORS = {"name": "Moors", "type": "Levies", "size": "d6", "ancestry": "Moorfolk"}
PARTY = [{"name": "Quenby", "level": 3}, {"name": "Corin", "level": 4}]


@pytest.fixture
def battle():
    return example("harrow-ford").start(seed=1)


def bring_in(battle, **what):
    battle.give({"do": "bring in", "side": battle.units[0]["side"], **what})


def test_an_army_joins_with_its_homebrew_as_one_step(battle):
    before, orders = battle.units, battle._referee.state.orders_a_round
    bring_in(battle, army={"units": [MOORS], "heroes": PARTY}, homebrew=HOMEBREW)
    log = " ".join(entry["text"] for entry in battle.log)
    assert all(words in log for words in ("homebrew: Grim and Moorfolk", "brought in Moors", "brought in Corin"))
    assert battle._referee.state.orders_a_round == orders + 2
    battle.undo()
    assert battle.units == before
    with pytest.raises(Forbidden, match="Unknown ancestry"):
        bring_in(battle, unit=MOORS)


def test_those_brought_in_survive_with_their_homebrew(battle):
    bring_in(battle, homebrew=HOMEBREW)
    bring_in(battle, unit=MOORS, army={"heroes": PARTY}, homebrew={"traits": [GRIM | {"morale": "+2"}]})
    for _ in range(20):
        battle.give({"do": "auto"})
    sequel = next_scenario(battle._referee, wounds=False)
    assert without_ids(sequel["sides"][0]["heroes"][-2:]) == PARTY
    assert MOORS.items() <= sequel["sides"][0]["units"][-1].items()
    assert sequel["traits"].count(GRIM) == 1 and HOMEBREW["ancestries"][0] in sequel["ancestries"]


@pytest.mark.parametrize(
    ("what", "reason"),
    [
        ({}, "nothing new"),
        ({"homebrew": {"traits": [GRIM | {"morale": 3}]}}, "other homebrew named 'Grim'"),
        ({"homebrew": {"ancestries": [{"name": "Fenfolk", "traits": ["Damp"]}]}}, "Unknown trait 'Damp'"),
        ({"homebrew": {"sides": []}}, "Unknown list 'sides'"),
        ({"army": {"units": [MOORS, MOORS]}}, "'Moors' is taken"),
        ({"army": {"units": [MOORS], "heroes": [{"name": "Quenby"}]}}, "'level' is missing"),
    ],
)
def test_what_is_refused_brings_in_nothing(battle, what, reason):
    bring_in(battle, homebrew=HOMEBREW)
    before = battle.units
    with pytest.raises(Forbidden, match=reason):
        bring_in(battle, **what)
    assert battle.units == before


def test_a_unit_that_an_older_save_brought_in_survives_by_its_card(battle):
    bring_in(battle, unit=MOORS | {"ancestry": "Orc"})
    battle._referee.state.reinforcements = ()
    survivor = next_scenario(battle._referee, wounds=False)["sides"][0]["units"][-1]
    assert (survivor["name"], survivor["ancestry"], survivor["size"]) == ("Moors", "Orc", "d6")
