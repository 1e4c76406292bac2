"""A side is beaten when it has no troops on the field, in reserve or left to reform."""

from wartable.kit import Outcome
from wartable.rulesets.exalted2e.model.state import Battlefield
from wartable.rulesets.exalted2e.rules.units.rallying import able_to_reform


def _stands(state: Battlefield, side: int) -> bool:
    """A side that began with no troops stands while any of its characters does. A unit on cue never counts."""
    fewest = 2 if state.had_troops[side] else 1
    for unit in state.units.values():
        if unit.side == side and unit.members >= fewest:
            return True
    return _is_still_to_come(state, side, fewest)


def _is_still_to_come(state: Battlefield, side: int, fewest: int) -> bool:
    return any(
        (unit.status == "in reserve" and not unit.on_cue and unit.members >= fewest) or able_to_reform(state, unit)
        for unit in state.away.values()
        if unit.side == side
    )


def _both_have_troops_on_the_field(state: Battlefield) -> bool:
    side_seen = None
    for unit in state.units.values():
        if unit.side != side_seen and unit.members > 1:
            if side_seen is not None:
                return True
            side_seen = unit.side
    return False


def defeat(state: Battlefield) -> Outcome | None:
    if _both_have_troops_on_the_field(state):
        return None
    first, second = _stands(state, 0), _stands(state, 1)
    if first and second:
        return None
    if first or second:
        loser = 1 if first else 0
        left = "no troops left" if state.had_troops[loser] else "nobody left"
        return Outcome(1 - loser, f"{state.sides[loser]} had {left} on the field.")
    return Outcome(None, "Neither side had troops left on the field.")
