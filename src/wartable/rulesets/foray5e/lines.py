"""Who is on the field, kept at hand because a forecast asks at every order."""

from __future__ import annotations

from collections.abc import Hashable, Iterable
from operator import attrgetter
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from wartable.rulesets.foray5e.rules.state import Unit

_THREAT = attrgetter("card.threat")


class Lines:
    """It follows from the units, so it is not saved. `Battlefield` makes another when they change."""

    __slots__ = ("armies", "in_reach", "leaders", "open_to", "troops", "walls", "watchful", "weakest_first", "worths")

    def __init__(self, units: Iterable[Unit]) -> None:
        self.armies: tuple[list[Unit], list[Unit]] = ([], [])
        self.troops: tuple[list[Unit], list[Unit]] = ([], [])
        self.walls: tuple[list[Unit], list[Unit]] = ([], [])
        self.in_reach: dict[tuple[int, str, frozenset[str]], list[Unit]] = {}  # filled in as it is asked for
        self.open_to: dict[str, list[Unit]] = {}  # the same by a unit's name, for its own attack
        self.watchful: tuple[list[Unit], list[Unit]] = ([], [])  # those with a rule or a reminder for some moment
        self.worths: dict[int, dict[str, float]] = {}  # what `cunning` makes of a side's enemies
        self.leaders: tuple[dict[str, Hashable], dict[str, Hashable]] | None = None  # by `leaders_of`
        for unit in units:
            if unit.on_field:
                self.armies[unit.side].append(unit)
                (self.walls if unit.card.type == "Fortification" else self.troops)[unit.side].append(unit)
                if unit.card.rules.follows_up:
                    self.watchful[unit.side].append(unit)
        for troops in self.troops:
            troops.sort(key=_THREAT, reverse=True)
        self.weakest_first = (self.troops[0][::-1], self.troops[1][::-1])
