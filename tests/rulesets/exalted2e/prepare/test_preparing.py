"""Faults in a scenario, and the muster."""

import pytest

import wartable
from tests.campaign.waging import survivors_of
from tests.helpers import SCENARIOS
from tests.rulesets.exalted2e.field import CHAMPION, SEER, battle, give, scenario, unit
from wartable.exchange.scenarios import from_bytes, from_data
from wartable.rulesets.exalted2e.model.charms import SpellSpec
from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.model.scenario import Character, Company
from wartable.rulesets.exalted2e.prepare.muster import MUSTER
from wartable.rulesets.exalted2e.ruleset import RULESET

SALT_ROAD = (SCENARIOS / "salt-road.yaml").read_text()
SPEC = from_bytes(SALT_ROAD.encode()).spec


def line_of(text, words):
    return next(number for number, line in enumerate(text.splitlines(), 1) if words in line)


@pytest.mark.parametrize(
    ("old", "new", "at", "name", "cause"),
    [
        ("relays: 4", "relays: 7", "name: Salt Levy", "Salt Levy", "it has 9, and Magnitude 4 allows 8"),
        ("members: 280", "members: 6", "members: 6", "Salt Levy", "only 6 members"),
        ("commander: {name: Issa", "heroes:\n        - {name: Issa", "name: Dune Bows", "Dune Bows", "'commander'"),
        ("[Furious Blow]", "[Furios Blow]", "Furios", "Tarn", "Did you mean 'Furious Blow'?"),
        ("[Unbroken Line]", "[Glass Storm]", "charms: [Glass", "Veil", "List it under 'spells'"),
        ("members: 70", "Magnitude: 2", "Magnitude: 2", "Dune Bows", "Magnitude comes from 'members'"),
        ("valor: 2", "morale: 2", "morale: 2", "Dune Bows", "Write 'valor'"),
        ("- {name: Bannerman}", "- Bannerman", "- Bannerman", "First Wing", "as in {name: Bannerman}"),
        ("stamina: 3", "endurance: 35", "endurance: 35", "First Wing", "34 at most"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, at, name, cause):
    text = SALT_ROAD.replace(old, new)
    with pytest.raises(wartable.BadInput) as refusal:
        from_bytes(text.encode())
    (fault,) = [fault for fault in refusal.value.faults if cause in fault.message]
    assert fault.line == line_of(text, at)
    assert name in str(fault)


def test_missing_relays_are_a_warning_with_the_drill():
    (warning,) = from_bytes(SALT_ROAD.encode()).warnings
    assert (warning.line, warning.unit) == (line_of(SALT_ROAD, "one short"), "Road Auxiliaries")
    assert "effective Drill is 1" in warning.message


def test_a_spell_that_cannot_be_paid_for_is_a_warning():
    warning, _ = from_bytes(SALT_ROAD.replace("willpower: 6,", "").encode()).warnings
    assert "35 motes and 0 Willpower, Veil cannot pay for Glass Storm (15 motes, 1 Willpower)" in warning.message


def test_a_typed_endurance_is_not_cut_down_to_drill_and_stamina():
    typed = scenario({"drill": 2, "endurance": 6})
    assert typed.units[0]["endurance"] == 6
    rested = survivors_of(RULESET, typed.spec, RULESET.deploy(typed.spec), False)
    assert RULESET.deploy(rested).units["West"].endurance == 6


def test_what_check_gives():
    keys = ("magnitude", "effective_drill", "relays_needed", "close_rating", "ranged_rating", "war_cap")
    assert [[row[key] for key in keys] for row in from_bytes(SALT_ROAD.encode()).units] == [
        [4, 2, 4, 7, None, 5],
        [2, 2, 0, None, 2, 3],
        [4, 4, 4, 4, None, 4],
        [3, 1, 3, 2, 2, 3],
    ]


def test_units_without_a_place_are_drawn_up_in_two_lines():
    rows = scenario(
        {"at": None}, {"at": None}, friends=[unit("Late", arrives=5), unit("Friend")], foes=[unit("Foe")]
    ).units
    assert [row["at"] for row in rows] == [[0, 0], [0, 150], [0, -150], [1000, 0], [1000, 150]]


def test_a_card_shows_totals_and_who_lends_what():
    card = MUSTER.card(SPEC, SPEC.sides[0].units[0])
    assert dict(card.blocks[0].stats) == {
        "Magnitude": "4", "Drill": "2", "Morale": "3", "Endurance": "4", "DV": "7", "Soak": "7"
    }  # fmt: skip
    assert dict(card.blocks[0].entries)["Close"].endswith("rating 7 from Tarn")
    capped = MUSTER.card(SPEC.changed(options={"cap_lent_rating": True}), SPEC.sides[0].units[0])
    assert "rating 7 from Tarn, capped at 5 by Ondine's War" in dict(capped.blocks[0].entries)["Close"]
    assert [block.heading for block in card.blocks[1:]] == ["Ondine, commander", "Tarn, hero", "Veil, sorcerer"]


def test_the_builder_is_offered_charms_and_spells_apart():
    path = ("sides", 0, "units", 0, "commander")
    assert {"Unbroken Line", "Perfect Soak"} < set(MUSTER.offers(SPEC, (*path, "charms", 0)))
    assert MUSTER.offers(SPEC, (*path, "spells")) == [
        "Battle Blast",
        "Carrying Wind",
        "Glass Storm",
        "Mantle of Stone",
        "Night Terrors",
        "Razor Rain",
    ]
    assert not MUSTER.offers(SPEC, ("charms", 0, "name"))


def with_units(side, units):
    data = SPEC.written()
    data["sides"][side]["units"] = [each.written() for each in units]
    return from_data(data)


@pytest.mark.parametrize("budget", [2, 99, 1000, 12_345_678])
def test_an_army_is_raised_to_a_number_of_members(budget):
    army = MUSTER.raise_army(SPEC, 1, budget)
    assert sum(MUSTER.cost(SPEC, each) for each in army) == budget
    raised = with_units(1, [*SPEC.sides[1].units, *army])
    assert len(raised.warnings) == 1
    assert len({tuple(row["at"]) for row in raised.units}) == 4 + len(army)


@pytest.mark.parametrize("stronger", [True, False])
def test_every_change_gives_a_sound_scenario(stronger):
    words = []
    for change in MUSTER.changes(SPEC, 0, stronger):
        units = list(SPEC.sides[0].units)
        place = len(units) if change.place is None else change.place
        units[place : place + 1] = [change.becomes] if change.becomes else []
        assert len(with_units(0, units).warnings) == 1 or "Drill" in change.words
        words.append(change.words)
    assert f"Change Salt Levy from Drill 2 to {3 if stronger else 1}" in words
    assert f"Change Salt Levy from 280 members to {470 if stronger else 110}" in words


def test_survivors_keep_their_losses_or_are_healed():
    west = {"members": 250, "relays": 4, "heroes": [CHAMPION], "sorcerers": [SEER]}
    fields = {"friends": [unit("Lost", at=[0, 300])]}
    spec, state = scenario(west, **fields).spec, battle(west, **fields)
    give(state, "remove", unit="Lost")
    give(state, "set", unit="West Captain", values={"wounds": 7})
    give(state, "set", unit="West", values={"members": 50, "wounds": 3})
    give(state, "set", unit="Seer", values={"wounds": 2, "motes": 0})
    for wounds, expected in ((True, (50, 3, 2, 3)), (False, (249, 0, 0, 4))):
        (west,) = survivors_of(RULESET, spec, state, wounds).sides[0].units
        assert (west.members, west.wounds, west.sorcerers[0].wounds, west.relays) == expected
        assert (west.commander.name, west.heroes, west.sorcerers[0].motes) == ("Hero", [], 40)


def test_those_whom_a_shrunken_unit_has_no_slot_for_leave_it_when_the_battle_is_over():
    west = {"members": 140, "relays": 3, "heroes": [CHAMPION, {"name": "Squire"}], "sorcerers": [SEER]}
    spec, state = scenario(west).spec, battle(west)
    give(state, "set", unit="West", values={"members": 10})  # Magnitude 1, with two slots
    shrunken, leaver = survivors_of(RULESET, spec, state, True).sides[0].units
    assert (shrunken.members, shrunken.relay_count, len(shrunken.heroes + shrunken.sorcerers)) == (9, 0, 2)
    assert (leaver.members, leaver.commander.name) == (1, "Squire")
    [whole] = survivors_of(RULESET, spec, state, False).sides[0].units
    assert (whole.members, whole.relay_count, len(whole.heroes + whole.sorcerers)) == (140, 3, 3)


def test_the_manual_has_every_field_and_each_unconfirmed_number():
    manual = (SCENARIOS.parents[1] / "docs/scenarios/exalted2e.md").read_text("utf-8").replace("−", "-")
    for model in (Company, Character, SpellSpec):
        assert not [key for key in model.model_fields.keys() - {"id", "force", "look"} if f"`{key}`" not in manual]
    assert not [key for key, value in Numbers() if f"| `{key}` | {value} |" not in manual]


@pytest.mark.parametrize(
    ("charms", "message"),
    [
        ([{"name": "Edge", "kind": "add dice"}], "'amount' is missing"),
        ([{"name": "Edge", "kind": "add dice", "amount": "many"}], "whole number"),
        ([{"name": "Edge", "kind": "levitate"}], "Unknown kind"),
        ([{"name": name, "kind": "perfect soak"} for name in ("Edge", "edge")], "used twice"),
    ],
)
def test_a_faulty_charm_is_blamed_once(charms, message):
    with pytest.raises(wartable.BadInput) as refusal:
        scenario({"commander": {"charms": ["Edge"], "motes": 9}}, charms=charms)
    (fault,) = refusal.value.faults
    assert message in fault.message
