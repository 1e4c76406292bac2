"""How each unit and character is faring, in terms that every ruleset shares."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import model_validator

ON_CUE = 10_000  # the `arrives` of a unit that only an event brings: later than any round or tick


@dataclass(frozen=True, slots=True)
class Deed:
    """Something that a character did: Deed("felled", "Skarn", "in a duel")."""

    verb: str
    whom: str = ""
    manner: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_sentence(cls, saved: object) -> object:
        """The first release saved each deed as a sentence."""
        return {"verb": saved} if isinstance(saved, str) else saved


class Standing(NamedTuple):
    name: str
    side: int
    character: bool = False
    alive: bool = True  # a unit is still its side's to field; a character is on their feet
    strength: int = 1  # what it has left, in the ruleset's `harm`
    full: int = 1
    dealt: int = 0  # the harm that it has done
    status: str = ""  # a few words for the report: "Diminished", "captured", "down"
    reserve: bool = False  # not yet known to the other side
    deeds: tuple[Deed, ...] = ()
    on_cue: bool = False  # a reserve that only an event brings, and so known to the GM alone
    left: bool = False  # it withdrew, merged or was removed by the GM, and so is not lost
    structure: bool = False  # a fortification or a transport
    at: tuple[float, float] | None = None  # where it is on the field, or where whatever carries it is
    members: tuple[int, int] | None = None  # now and when whole, in a game that counts heads apart from harm
    commander: str | None = None  # the character who commands it, or who commands the unit that it is in
    force: str | None = None  # its allied force, or that of the unit that it is in
    lone: bool = False  # a unit that is just one character
    player_character: bool = False  # in a game that tells them from other characters
    headcount: int | None = None  # its `troops`, in a game that does not count members

    @property
    def troops(self) -> bool:
        """Whether it counts in its side's losses, and can hold ground."""
        return not (self.character or self.structure or self.lone)

    @property
    def size(self) -> tuple[int, int]:
        """Its strength as a story counts it: now, and when whole."""
        return self.members or (self.strength, self.full)

    @property
    def heads(self) -> tuple[int, int] | None:
        """How many are left in it, and how many there are when it is whole. None if nobody has said."""
        if self.headcount:
            return heads_left(self.headcount, self.strength, self.full), self.headcount
        return self.members


def heads_left(troops: int, strength: int, full: int) -> int:
    """Troops fall in step with their unit's strength. While it has any, someone is left."""
    return max(1, round(troops * strength / full)) if strength else 0


def toll_in_words(troops: int, strength: int, full: int) -> str:
    """For the log's big moments. Empty for a lone monster, and while nobody has fallen."""
    left = heads_left(troops, strength, full)
    if troops in (1, left):
        return ""
    return f"That left {left:,} of the {troops:,}." if left else f"All {troops:,} had fallen or fled."


def health_in_words(left: int, full: int) -> str:
    """For those who may not know the numbers."""
    return "unhurt" if left >= full else "hurt" if left * 2 > full else "bloodied"


def strengths_of(standings: Iterable[Standing]) -> list[int]:
    """What each side's units have left."""
    strength = [0, 0]
    for unit in standings:
        if unit.alive and not unit.character:
            strength[unit.side] += unit.strength
    return strength
