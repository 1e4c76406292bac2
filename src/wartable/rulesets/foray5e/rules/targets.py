"""Who may attack whom."""

from wartable.kit import listed, remembered
from wartable.rulesets.foray5e.cache import kept_by_reach
from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.scenario import CustomOrder
from wartable.rulesets.foray5e.model.state import Battlefield, Unit

_LINE = ("Infantry", "Archers", "Cavalry")
# For each attacker: the types that it can reach, and the enemy types that must be gone first.
REACH: dict[str, dict[str, tuple[str, ...]]] = {
    "Levies": {"Levies": (), "Infantry": (), "Archers": ("Infantry",), "Siege Engine": _LINE},
    "Infantry": {"Levies": (), "Infantry": ("Levies",), "Archers": ("Infantry",), "Siege Engine": _LINE},
    "Archers": {"Levies": (), "Infantry": (), "Archers": (), "Cavalry": (), "Flying": (), "Siege Engine": _LINE},
    "Cavalry": {"Levies": (), "Infantry": (), "Archers": (), "Cavalry": (), "Siege Engine": _LINE},
    "Flying": {"Levies": (), "Infantry": (), "Archers": (), "Cavalry": (), "Flying": (), "Siege Engine": ()},
    "Siege Engine": {"Levies": (), "Infantry": (), "Archers": (), "Fortification": ()},
    "Fortification": {},
}
_PLURAL = {"Flying": "flying units", "Siege Engine": "siege engines", "Fortification": "fortifications"}


def _plural(unit_type: str) -> str:
    return _PLURAL.get(unit_type, unit_type.lower())


@remembered
def _table_forbids(attacker: str, reaches: frozenset[str], target: str, enemies: frozenset[str]) -> str | None:
    screens = () if target in reaches else REACH[attacker].get(target)
    rule = f"{_plural(attacker).capitalize()} cannot attack {_plural(target)}"
    if screens is None:
        return f"{rule}."
    standing = [_plural(screen) for screen in screens if screen in enemies]
    return f"{rule} while enemy {listed(standing)} stand." if standing else None


def attacks_as(unit: Unit, custom: CustomOrder | None) -> str:
    return custom.reach if custom and custom.reach else unit.card.type


@kept_by_reach
def in_reach(state: Battlefield, unit: Unit, custom: CustomOrder | None) -> list[Unit]:
    """The enemies that the table lets a unit attack."""
    attacker, reaches, enemies = attacks_as(unit, custom), unit.card.rules.reaches, state.army(1 - unit.side)
    present = frozenset({enemy.card.type for enemy in enemies})
    allowed = {kind for kind in present if not _table_forbids(attacker, reaches, kind, present)}
    return [enemy for enemy in enemies if enemy.card.type in allowed]


def can_reach(card: Card, target_type: str) -> bool:
    """Now, or once the screens are gone."""
    return target_type in REACH[card.type] or target_type in card.rules.reaches


def why_not_reach(unit: Unit, target: Unit, enemies: list[Unit], custom: CustomOrder | None = None) -> str | None:
    present = frozenset(enemy.card.type for enemy in enemies)
    return _table_forbids(attacks_as(unit, custom), unit.card.rules.reaches, target.card.type, present)


def resting(state: Battlefield, unit: Unit) -> bool:
    return (
        unit.card.type == "Cavalry"
        and unit.attacked_in == state.clock - 1 > 0
        and not unit.engaged
        and state.options.cavalry_rests
    )


def targets(state: Battlefield, unit: Unit, custom: CustomOrder | None = None) -> list[Unit]:
    if unit.engaged:
        return [state.units[name] for name in unit.engaged]
    return [] if resting(state, unit) else in_reach(state, unit, custom)


def why_not_attack(state: Battlefield, unit: Unit, target: Unit, custom: CustomOrder | None = None) -> str | None:
    if target.side == unit.side:
        return f"An attack is made on an enemy, and not on {target.name}."
    if any(each is target for each in targets(state, unit, custom)):
        return None
    if unit.engaged:
        return f"While engaged, {unit.name} can attack only {listed(unit.engaged)}."
    if resting(state, unit):
        return "Cavalry that is not engaged cannot attack two rounds running."
    return why_not_reach(unit, target, state.army(target.side), custom)
