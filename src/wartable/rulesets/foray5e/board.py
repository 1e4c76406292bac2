"""All that the board shows a seat."""

from collections.abc import Mapping
from typing import Any

from wartable.core.seat import Seat
from wartable.rulesets.foray5e.state import Battle
from wartable.rulesets.foray5e.views import units


def board(state: Battle, seat: Seat, picked: Mapping[str, str]) -> list[dict[str, Any]]:
    return units(state, seat)
