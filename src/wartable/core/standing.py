"""How each unit and character is faring, in terms that every ruleset shares."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import model_validator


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
