"""Who is looking, and what they may know and decide."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass

from wartable.core.state.standing import Standing


@dataclass(frozen=True)
class Seat:
    """The GM, a side, one character or allied force of a side, or (with none of these) a spectator."""

    gm: bool = False
    side: int | None = None
    character: str | None = None
    shared: tuple[int, ...] = ()  # the sides whose numbers the GM has shown to everyone
    force: str | None = None  # or the one unit that the seat is for

    @property
    def holder(self) -> str | None:
        """Whose seat it is, if not a whole side's."""
        return self.character or self.force

    @property
    def only_watches(self) -> bool:
        return not self.gm and self.side is None

    def commands(self, side: int | None) -> bool:
        """Whether it may act for that side, and know its reserves."""
        return self.gm or (side is not None and side == self.side)

    def sees(self, side: int, *, reserve: bool, on_cue: bool = False) -> bool:
        """Whether it may know of a unit at all. One that only an event brings is known to the GM alone."""
        return self.gm if on_cue else not reserve or self.commands(side)

    def knows_numbers(self, side: int | None) -> bool:
        return self.commands(side) or side in self.shared

    def plays(self, side: int | None, character: str | None) -> bool:
        """Whether it may make a side's decision, which may be one character's own."""
        return self.commands(side) and (character is None or self.character in (None, character))


GM = Seat(gm=True)


# Whose roll or decision something is. The GM and a side's own seat may act for any of that side's players.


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
