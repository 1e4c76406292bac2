"""What stands in for the parts that a ruleset leaves out."""

from collections.abc import Sequence
from typing import Any, NoReturn

from wartable.core.chance.fate import Fate
from wartable.core.faults import Forbidden
from wartable.core.state.seats import Seat
from wartable.core.state.standing import Standing
from wartable.core.state.state import Outcome, State

DERIVED: Any = None  # a default that is made from the required parts


def nothing(*_: object) -> None:
    return None


def none_at_all(*_: object) -> Sequence[Any]:
    return ()


def first_option(*_: object) -> int:
    return 0


def refuse(*_: object) -> NoReturn:
    raise Forbidden("This ruleset cannot do that.")


def one_long_round(state: State, fate: Fate) -> None:
    if not state.clock:
        state.begin_round(fate)


def last_side_standing(state: State, standings: list[Standing]) -> Outcome | None:
    sides_left = {unit.side for unit in standings if unit.alive and not unit.character}
    if len(sides_left) == 2:
        return None
    if not sides_left:
        return Outcome(None, "Neither side has a unit left.")
    winner = sides_left.pop()
    return Outcome(winner, f"No unit of {state.sides[1 - winner]} was left.")


def plain_units(state: State, standings: list[Standing], seat: Seat) -> list[dict[str, Any]]:
    return [
        {
            "name": unit.name,
            "side": state.sides[unit.side],
            "status": unit.status,
            "troops": unit.headcount if seat.knows_numbers(unit.side) else None,
            "strength": unit.strength if seat.knows_numbers(unit.side) else None,
            "full": unit.full if seat.knows_numbers(unit.side) else None,
        }
        for unit in standings
        if not unit.character and seat.sees(unit.side, reserve=unit.reserve, on_cue=unit.on_cue)
    ]
