"""A stat block as it is printed, whatever format it came in: its figures, and its named paragraphs still in words."""

import re
import unicodedata
from dataclasses import dataclass, field
from typing import Any, Literal

from wartable.rulesets.foray5e.model.stat_block import ABILITIES

Record = dict[str, Any]
Section = Literal["trait", "action", "bonus action", "reaction", "legendary action"]

SHORT_ABILITIES = {ability[:3].lower(): ability.lower() for ability in ABILITIES}  # "str": "strength"
CREATURE_TYPES = (
    "aberration", "beast", "celestial", "construct", "dragon", "elemental", "fey",
    "fiend", "giant", "humanoid", "monstrosity", "ooze", "plant", "undead",
)  # fmt: skip
_PLAIN_MARKS = str.maketrans(
    {"−": "-", "–": "-", "‑": "-", "’": "'", "*": "", "\u00ad": "", "\u200b": ""}
    | {"ﬁ": "fi", "ﬂ": "fl", "ﬀ": "ff", "½": "1/2", "¼": "1/4", "⅛": "1/8"}  # as a PDF has them
)


@dataclass(frozen=True)
class Paragraph:
    heading: str  # with its brackets: "Fire Breath (Recharge 5-6)"
    text: str
    section: Section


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
    scores: dict[str, int] = field(default_factory=dict)  # by ability, in lower case
    saves: dict[str, int] = field(default_factory=dict)  # those that are not just the ability's modifier
    initiative: int | None = None  # if it is not just Dexterity's modifier
    resistances: str = ""
    immunities: str = ""
    vulnerabilities: str = ""
    condition_immunities: str = ""
    legendary_actions: int | None = None
    paragraphs: list[Paragraph] = field(default_factory=list)
    revised: bool = False  # known to follow the 2024 rules
    left_out: list[str] = field(default_factory=list)

    def modifier(self, ability: str) -> int | None:
        return modifier_of(self.scores[ability]) if ability in self.scores else None


def modifier_of(score: int) -> int:
    return (score - 10) // 2


def tidied(text: str) -> str:
    """Without Markdown's emphasis, and with plain marks and spaces. Its lines are kept."""
    plain = unicodedata.normalize("NFC", text).translate(_PLAIN_MARKS)
    plain = re.sub(r"(?<!\w)_+|(?<!_)_+(?!\w)", "", plain)
    return "\n".join(" ".join(line.split()) for line in plain.splitlines()).strip()


def creature_type_in(words: str) -> str | None:
    """The type in words such as "Medium swarm of Tiny beasts, unaligned"."""
    found = re.search("|".join(CREATURE_TYPES), words.lower())
    return found[0] if found else None


def legendary_actions_in(words: str) -> int | None:
    found = re.search(r"(\d+) legendary actions?|Legendary Action Uses: (\d+)", words, re.IGNORECASE)
    return int(found[1] or found[2]) if found else None
