"""Whose roll or decision something is. The GM and a side's own seat may act for any of that side's players."""

from collections.abc import Collection, Iterable, Mapping

from wartable.core.seat import Seat
from wartable.core.standing import Standing


class Owners:
    def __init__(self, standings: Iterable[Standing], seated: Collection[str], given: Mapping[str, str]) -> None:
        """`seated` names each character, force or unit that has a seat. `given` goes from a unit to one of those."""
        self.standings = {standing.name: standing for standing in standings}
        self.seated = seated
        self.given = given

    def of(self, name: str | None) -> str | None:
        """Who decides for a unit or a character. None is its side."""
        if name is None or (standing := self.standings.get(name)) is None:
            return None
        for claim in (self.given.get(name), name, standing.commander, standing.force):
            if claim in self.seated:
                return claim
        if standing.character:
            return name
        return standing.commander if standing.lone else None

    def force_of(self, name: str | None) -> str | None:
        standing = self.standings.get(name or "")
        return standing.force if standing else None

    def allows(self, seat: Seat, side: int | None, name: str | None) -> bool:
        """What is the side's to decide is open to its characters' seats too, but not to an ally's."""
        if not seat.commands(side):
            return False
        owner = self.of(name)
        return seat.holder is None or (owner == seat.holder if owner else seat.force is None)
