"""Keeps, towers and temples: the Morale and the cover that they give, and sapping and breaching them."""

from wartable.kit import Dice, Fate, Modifier, Total
from wartable.rulesets.foray5e.model.state import Battlefield, Unit

BREACH = Total("Damage to the walls")
BREACH_DIE = Dice((6,))
COVER = 2  # to Defense, as half cover gives a character
_MUST_STORM = ("Levies", "Infantry", "Cavalry")


def shelter(state: Battlefield, side: int) -> Modifier | None:
    """The Morale bonus of a side's best fortification that still stands."""
    best = None
    for walls in state.lines.walls[side]:
        if best is None or walls.card.morale > best[1]:
            best = (walls.name, walls.card.morale)
    return best


def standing_behind(state: Battlefield, unit: Unit) -> str | None:
    """The fortification that a unit is behind, while it stands."""
    return unit.behind if unit.behind and state.units[unit.behind].on_field else None


def cover(state: Battlefield, target: Unit, attacker: str) -> list[Modifier]:
    """What its walls add to a unit's Defense against a type of attacker. Fliers come over them."""
    walls = standing_behind(state, target)
    return [(walls, COVER)] if walls and attacker != "Flying" else []


def storms(state: Battlefield, target: Unit, attacker: str) -> bool:
    """Whether a type of attacker must climb to get at a unit, and so has disadvantage."""
    return attacker in _MUST_STORM and standing_behind(state, target) is not None


def breach(unit: Unit, walls: Unit, fate: Fate) -> int:
    return fate.total(BREACH, unit, BREACH_DIE, target=walls)


def why_not_sap(unit: Unit, target: Unit) -> str | None:
    if "sap" not in unit.card.rules.at:
        return "Only a unit with Twisting Roots, or a trait like it, can sap."
    if target.card.type != "Fortification" or target.side == unit.side:
        return "Only an enemy fortification can be sapped."
    return f"The walls of {target.name} are already sapped." if target.sapped else None


def sap(unit: Unit, walls: Unit, fate: Fate) -> None:
    walls.sapped = True
    fate.tell("{} sapped the walls of {}.", unit.name, walls.name)
