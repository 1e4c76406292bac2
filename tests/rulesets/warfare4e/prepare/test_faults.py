import pytest

import wartable
from tests.helpers import SCENARIOS
from tests.rulesets.warfare4e.drill import scenario, unit
from wartable.exchange.scenarios import from_bytes
from wartable.rulesets.warfare4e.ruleset import RULESET

GREYWATCH = (SCENARIOS / "greywatch.yaml").read_text()


@pytest.mark.parametrize(
    ("old", "new", "says"),
    [
        ("powers: [Shieldwall Advance,", "powers: [Sheet of Flame,", "matches neither Hadric's role (defender) nor"),
        ("Break Their Nerve]}", "Break Their Nerve, Break Upon Us]}", "Too many picks"),
        ("Break Their Nerve]}", "Lock Shields, Press Forward]}", "Too many picks"),
        ("Break Their Nerve]}", "Lock Shelds]}", "Did you mean 'Lock Shields'?"),
        ("[Axe Brothers]}", "[Axe Brother]}", "Did you mean 'Axe Brothers'?"),
        ("at: [5, 4]", "at: [3, 8]", "The square 3, 8 is blocked"),
        ("at: [5, 4]", "at: [10, 0]", "is water"),
        ("at: [5, 4]", "at: [6, 6]", "taken by Reed Runners"),
        ("at: [5, 4]", "at: [17, 6]", "taken by The Keep"),
        ("at: [5, 4]", "at: [20, 4]", "off the map"),
        ("at: [5, 4]", "inside: The Keep", "The other side holds"),
        ("at: [5, 4]", "remaining: 46", "45 HP in all"),
        ("at: [5, 4]", "size: [2, 2]", "Only a fortification"),
        ("at: [10, 9]", "at: [9, 9]", "must stand on water"),
        ('"T.........~~........"', '"T.........~~......."', "ragged: this row has 19 squares"),
        ('"T.........~~........"', '"T.........~~.......?"', "Unknown terrain '?'"),
        ("powers: [Hurl Back]", "powers: [Hurl]", "Unknown power"),
    ],
)
def test_a_fault_is_named_with_its_line(old, new, says):
    with pytest.raises(wartable.BadInput) as refusal:
        from_bytes(GREYWATCH.replace(old, new).encode())
    (fault,) = refusal.value.faults
    assert says in fault.message
    assert fault.line == GREYWATCH[: GREYWATCH.index(old)].count("\n") + 1


def test_an_overfull_fortification_is_named_at_the_company_too_many():
    with pytest.raises(wartable.BadInput) as refusal:
        from_bytes(GREYWATCH.replace("size: [2, 2]", "size: 1x1").encode())
    (fault,) = refusal.value.faults
    assert (fault.unit, fault.line) == ("Castellan's Own", 43)
    assert "Too many are in The Keep" in fault.message


def test_a_map_beyond_the_limit_is_refused():
    with pytest.raises(wartable.BadInput, match="200 × 200"):
        scenario([unit("A")], [unit("B")], map=["." * 201])


def test_a_power_matching_the_role_or_the_source_is_enough():
    pc = {
        "name": "Pia",
        "role": "leader",
        "source": "arcane",
        "powers": ["Open a Gap", "Sheet of Flame", "Thunderhead"],
    }
    assert scenario([unit("A", commander=pc)], [unit("B")]).units[0]["powers"] == pc["powers"]


def test_armies_without_squares_are_drawn_up_facing_each_other():
    roles = ["Light Infantry", "Siege", "Light Cavalry"] * 20
    blue, red = ([unit(f"{side} {number}", role=role) for number, role in enumerate(roles)] for side in "BR")
    state = RULESET.deploy(scenario(blue, red).spec)
    squares = [state.grid.point(each.at) for each in state.units.values()]
    assert len(set(squares)) == 120
    assert [(state.grid.width - 1 - x, y) for x, y in squares[:60]] == squares[60:]
    assert squares[1][0] < squares[0][0] < state.grid.width / 2 - 2


def test_walls_and_transports_alone_are_no_army():
    with pytest.raises(wartable.BadInput, match="cannot hold the field alone"):
        scenario([unit("A")], [unit("Keep", role="Fortification"), unit("Cart", role="Transport")])
