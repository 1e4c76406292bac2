import pytest

from tests.rulesets.foray5e.armies import leads, pc, scenario, unit, walls
from wartable.core.faults import BadInput
from wartable.exchange.scenarios import from_bytes

WRONG = b"""ruleset: foray5e
name: Wrong
sides:
  - name: Us
    units:
      - {name: Pikes, ancestry: Humna, experience: Regular, equipment: Light, type: Infantry, size: d6}
      - {name: Bows, ancestry: Elf, experience: Seasond, equipment: Light, type: Archers, size: d6}
      - {name: Mob, ancestry: Orc, type: Levies, size: d6, remaining: 7, traits: [Brutall]}
    heroes:
      - {name: Ann, level: 3, leads: {unit: Piks, effect: bolster}}
  - name: Them
    units:
      - {name: Horse, ancestry: Orc, equipment: Light, type: Cavalry, size: d6}
"""


def test_every_fault_comes_at_once_with_line_unit_and_suggestion():
    with pytest.raises(BadInput) as refusal:
        from_bytes(WRONG)
    expected = [
        (6, "Pikes", "Did you mean 'Human'?"),
        (7, "Bows", "Did you mean 'Seasoned'?"),
        (8, "Mob", "Did you mean 'Brutal'?"),
        (8, "Mob", "A d6 cannot show 7."),
        (10, "Ann", "Did you mean 'Pikes'?"),
        (13, "Horse", "'experience' is missing."),
    ]
    for fault, (line, name, words) in zip(refusal.value.faults, expected, strict=True):
        assert (fault.line, fault.unit) == (line, name) and words in fault.message


@pytest.mark.parametrize(
    ("ours", "heroes", "words"),
    [
        (unit("X", size="d7"), [], "Unknown size 'd7'"),
        (unit("X", orders=["Fire"]), [], "Unknown custom order"),
        ({"name": "X", "type": "Fortification"}, [], "needs a 'kind'"),
        (unit("X", modifiers=[{"label": "Mud", "stat": "Attack"}]), [], "needs an amount"),
        (walls("X"), [pc(leads=leads("X", "bolster"))], "A fortification, such as"),
        (unit("X", arrives=2), [pc(leads=leads("X", "bolster"))], "As a reserve"),
        (unit("X"), [pc(leads=leads("X", "threatening yell"))], "needs an enemy unit"),
        (unit("X"), [pc(name, leads=leads("X", "bolster")) for name in ("Ann", "Bo")], "different effects"),
        (unit("X"), [{"name": "Ann"}], "'level' is missing"),
        (unit("X"), [pc(level=1, remaining=11)], "maximum of 10"),
        (unit("X"), [pc("X")], "'X'"),
    ],
)
def test_what_is_refused(ours, heroes, words):
    with pytest.raises(BadInput, match=words):
        scenario([unit("A"), ours], [unit("B")], heroes)


@pytest.mark.parametrize(("cr", "warned"), [("1/2", True), (1, False), (4, False), (5, True)])
def test_a_commander_outside_the_band_is_a_warning(cr, warned):
    warnings = scenario([unit("A", commander={"cr": cr})], [unit("B")]).warnings
    assert [warning.message for warning in warnings] == [
        f"CR {cr} is outside the band for Regular units, which is 1 to 4."
    ] * warned
