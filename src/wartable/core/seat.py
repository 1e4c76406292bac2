"""Who is looking, and what they may know."""

from dataclasses import dataclass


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
