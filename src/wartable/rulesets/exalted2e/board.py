"""The board."""

from collections.abc import Mapping

from wartable.core.seat import Seat
from wartable.rulesets.exalted2e.state import War
from wartable.rulesets.exalted2e.views import units


def board(war: War, seat: Seat, picked: Mapping[str, str]) -> object:
    return units(war, seat)
