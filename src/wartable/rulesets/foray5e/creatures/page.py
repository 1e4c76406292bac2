"""A stat block as it is printed, whatever format it came in: its figures, and its named paragraphs still in words."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from wartable.kit import Passage
from wartable.rulesets.foray5e.model.stat_block import ABILITIES

Record = dict[str, Any]
Section = Literal[
    "trait", "action", "bonus action", "legendary action",
    "reaction", "lair action", "mythic action", "villain action", "regional effect", "note",
]  # fmt: skip

ACTING: tuple[Section, ...] = ("action", "bonus action", "legendary action")
PLAYED: tuple[Section, ...] = ("trait", *ACTING)  # a foray has no reactions and no lair
UNNAMED = "Unnamed"
LONGEST_READ = 10_000  # a paragraph longer than this is no one rule, and is only kept
SHORT_ABILITIES = {ability[:3].lower(): ability.lower() for ability in ABILITIES}  # "str": "strength"
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip


@dataclass(frozen=True)
class Paragraph:
    heading: str  # with its brackets: "Fire Breath (Recharge 5-6)". Empty for what introduces a section.
    text: str
    section: Section
    counted_in: str = ""  # the figure that holds it already, such as "Armor Class"

    @property
    def can_be_played(self) -> bool:
        """A foray has no coven, and a variant is the GM's to choose."""
        if self.section not in PLAYED or self.counted_in or len(self.text) > LONGEST_READ:
            return False
        return not re.match(r"Variant|Lair Action|.*\(Reaction", self.heading) and not re.search(
            r"\bcoven\b", self.text
        )


@dataclass(kw_only=True)
class Page:
    name: str
    ac: Any  # the figures are as they were written, for the stat block's model to judge
    hp: Any
    cr: Any = None
    level: Any = None
    character: bool = False
    hit_die: str | None = None
    creature_type: str | None = None
    flies: bool = False
    scores: dict[str, int] = field(default_factory=dict)  # by ability, in lower case
    saves: dict[str, int] = field(default_factory=dict)  # those that are not just the ability's modifier
    initiative: int | None = None  # if it is not just Dexterity's modifier
    resistances: str = ""
    immunities: str = ""
    vulnerabilities: str = ""
    condition_immunities: str = ""
    slots: list[int] = field(default_factory=list)  # unless a list of spells gives them
    pact_magic: bool = False
    legendary_actions: int | None = None  # unless a paragraph says it
    paragraphs: list[Paragraph] = field(default_factory=list)
    revised: bool = False  # known to follow the 2024 rules
    head: list[Passage] = field(default_factory=list)  # the lines that gave the figures, if it came as text
    untouched: str = ""  # likewise, all of it as it came, for the check
    to_look_at: list[str] = field(default_factory=list)

    def modifier(self, ability: str) -> int | None:
        return modifier_of(self.scores[ability]) if ability in self.scores else None


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def creature_type_in(words: str) -> str | None:
    """The type in words such as "Medium swarm of Tiny beasts, unaligned"."""
    found = re.search("|".join(CREATURE_TYPES), words.lower())
    return found[0] if found else None


def flies_in(speed: object) -> bool:
    """The speed is text, a list of texts, or a mapping from each way to move."""
    words = f"fly {speed.get('fly')}" if isinstance(speed, dict) else str(speed)
    return bool(
        re.search(r"\bfl(?:y|ying|ight)\W*(?:speed\W*)?[1-9]|[1-9]0 ?(?:ft|feet)\W*fly\b(?!\W*\d)", words.lower())
    )


def as_list(value: Any) -> list[Any]:
    """Files may give a single entry without its list."""
    return value if isinstance(value, list) else [value] if value else []
