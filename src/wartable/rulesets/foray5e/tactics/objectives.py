"""What a story's objectives make of each enemy unit, and of each of a side's own."""

from collections import defaultdict

from wartable.kit import Aims
from wartable.rulesets.foray5e.model.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.targets import REACH, in_reach

_THE_BATTLE = 10.0  # what winning outright is worth, beside the threat of a unit, which is seldom over 1
_CLEARS_THE_WAY = 0.3  # the share of a unit's worth that goes to each unit that screens it

Bounties = dict[str, float]  # by an enemy unit's name: what the story adds to the worth of being rid of it


def on_commander(aims: Aims, unit: Unit) -> float:
    """The worth of killing a unit's commander."""
    if unit.commander is None or unit.commander_slain:
        return 0.0
    return _THE_BATTLE * aims.targets.get(unit.commander, 0.0)


def wards(state: Battlefield, side: int, aims: Aims) -> list[tuple[Unit, float]]:
    """The units that must not be lost, for their own sake or their commander's, and how much each matters."""
    found = []
    for unit in state.army(side):
        if weight := max(aims.wards.get(unit.name, 0.0), aims.wards.get(unit.commander or "", 0.0)):
            found.append((unit, weight))
    return found


def _threats_to(state: Battlefield, ward: Unit) -> list[Unit]:
    enemies = state.troops(1 - ward.side)
    return [enemy for enemy in enemies if any(unit is ward for unit in in_reach(state, enemy, None))]


def _screens(state: Battlefield, side: int, wanted: Unit) -> list[Unit]:
    """The enemies that keep some of a side's troops from the one that it wants."""
    types = {screen for unit in state.troops(side) for screen in REACH[unit.card.type].get(wanted.card.type, ())}
    return [enemy for enemy in state.troops(1 - side) if enemy.card.type in types]


def bounties_of(state: Battlefield, side: int, aims: Aims) -> Bounties:
    """On its targets, on whatever can get at its wards, and on the screens of both."""
    bounties: Bounties = defaultdict(float)
    for enemy in state.army(1 - side):
        if worth := _THE_BATTLE * aims.targets.get(enemy.name, 0.0) + on_commander(aims, enemy):
            bounties[enemy.name] = worth
    for ward, weight in wards(state, side, aims):
        threats = _threats_to(state, ward)
        for enemy in threats:
            bounties[enemy.name] += _THE_BATTLE * weight / len(threats)
    for name, worth in list(bounties.items()):
        for screen in _screens(state, side, state.units[name]):
            bounties[screen.name] += worth * _CLEARS_THE_WAY
    return dict(bounties)
