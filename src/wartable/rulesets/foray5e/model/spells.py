"""The bundled combat spells of the SRDs."""

import re
from functools import cache
from importlib.resources import files
from typing import Literal

from pydantic import TypeAdapter

from wartable.kit import Dice, fold
from wartable.rulesets.foray5e.model.stat_block import SaveEffect

SRD_2014 = "SRD 5.1"
SRD_2024 = "SRD 5.2"


class Spell(SaveEffect):
    source: str
    level: int
    roll: Literal["attack", "save"] | None = None
    per_level: Dice | None = None  # added for each level of a higher slot
    adds_modifier: bool = False


@cache
def spells() -> list[Spell]:
    return TypeAdapter(list[Spell]).validate_json((files(__package__) / "spells.json").read_bytes())


def spell_named(name: str, revised: bool) -> Spell | None:
    """From the caster's own rules, if both have it. A wizard's name in front of it is passed over."""
    names = (fold(name), fold(re.sub(r"^\w+'s ", "", name)))
    both = [spell for spell in spells() if fold(spell.name) in names]
    return min(both, key=lambda spell: (spell.source == SRD_2024) != revised, default=None)
