"""How each condition and effect of a story reads, with its blanks in brackets."""

import re
from dataclasses import dataclass
from typing import Any

from wartable.core.faults import Path
from wartable.files.drafts.paths import parsed, value_at

KIND = "kind"  # the blank that holds the verb, in which another phrase is picked
GROUPS = {"all": "all of these are so", "any": "any of these is so"}
NOT = "not"
BLANK = re.compile(r"\[(.+?)\]")


@dataclass(frozen=True)
class Phrase:
    subject: str  # heads its verb in the list of verbs
    verb: str
    words: str

    @property
    def blanks(self) -> list[Path]:
        return [parsed(blank) for blank in BLANK.findall(self.words) if blank != KIND]

    @property
    def needs_a_place(self) -> bool:
        return any(blank[-1] == "place" for blank in self.blanks)


CONDITIONS = {
    "at": Phrase("A {clock}", "begins", "{clock} [at] [kind]"),
    "after": Phrase("A {clock}", "is over", "{clock} [after] [kind]"),
    "lost": Phrase("A unit or character", "is lost", "[lost] [kind]"),
    "hurt": Phrase("A unit or character", "is at half strength or less", "[hurt] [kind]"),
    "reaches": Phrase("A unit or character", "is in", "[reaches.unit] [kind] [reaches.place]"),
    "losses": Phrase("A side", "has lost", "[losses.side] [kind] [losses.percent] % of its strength"),
    "escapes": Phrase("A side", "has got", "[reaches.side] [kind] [reaches.count] of its units to [reaches.place]"),
    "holds": Phrase("A side", "holds", "[holds.side] [kind] [holds.place] for [holds.for] {clock}s running"),
    "happened": Phrase("An event or objective", "has happened", "[happened] [kind]"),
    "cue": Phrase("A cue", "the GM says so", "[kind]"),
    "no cue": Phrase("A cue", "the GM has not said so", "[kind]"),
}
EFFECTS = {
    "arrive": Phrase("", "bring in", "[kind] [arrive]"),
    "withdraw": Phrase("", "withdraw", "[kind] [withdraw]"),
    "set": Phrase("", "change", "[kind] [set.unit]"),
}


def phrases_at(path: Path) -> dict[str, Phrase]:
    return EFFECTS if path[2:3] == ("then",) else CONDITIONS


def kind_of(written: Any) -> str:
    """The phrase, group or denial that a condition or an effect is. Empty if it is not just one thing."""
    keys = [key for key, value in written.items() if value is not None] if isinstance(written, dict) else []
    if keys == ["reaches"] and value_at(written, ("reaches", "side")) and not value_at(written, ("reaches", "unit")):
        return "escapes"
    if keys == ["cue"] and str(written["cue"]).lower() in ("false", "no", "off", "0"):
        return "no cue"
    return str(keys[0]) if len(keys) == 1 else ""
