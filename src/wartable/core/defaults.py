"""What stands in for the parts that a ruleset leaves out."""

from collections.abc import Sequence
from typing import Any, NoReturn

from wartable.core.faults import Forbidden
from wartable.core.seat import Seat
from wartable.core.standing import Standing
from wartable.core.state import State


def nothing(*_: object) -> None:
    return None


def none_at_all(*_: object) -> Sequence[Any]:
    return ()


def first_option(*_: object) -> int:
    return 0


def refuse(*_: object) -> NoReturn:
    raise Forbidden("This ruleset cannot do that.")


def plain_units(state: State, standings: list[Standing], seat: Seat) -> list[dict[str, Any]]:
    return [
        {
            "name": unit.name,
            "side": state.sides[unit.side],
            "status": unit.status,
            "strength": unit.strength if seat.knows_numbers(unit.side) else None,
            "full": unit.full if seat.knows_numbers(unit.side) else None,
        }
        for unit in standings
        if not unit.character and seat.sees(unit.side, reserve=unit.reserve)
    ]
