"""How much a side's objectives, or `hold`, make a unit matter to it."""

from wartable.core.story.aims import aims_of
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit

DECISIVE = 1  # the weight of an aim that wins or loses the battle


def weight_among(names: dict[str, float], unit: Unit) -> float:
    """A commander or a crew is lost with the unit."""
    return max(names.get(name or "", 0) for name in (unit.name, unit.commander, unit.crew))


def stake(state: Battlefield, side: int, unit: Unit) -> float:
    """How much the side wants an enemy lost, or one of its own kept: 0 where no objective names it."""
    if state.story is None or (aims := aims_of(state, side)) is None:
        return 0
    return weight_among(aims.wards if unit.side == side else aims.targets, unit)


def is_prize(state: Battlefield, side: int, unit: Unit) -> bool:
    """Whether the side is to take it or to keep it."""
    return bool(state.hold and state.hold.fortification == unit.name) or stake(state, side, unit) > 0


def in_a_hurry(state: Battlefield, side: int) -> bool:
    aims = aims_of(state, side)
    return aims is not None and aims.hurries
