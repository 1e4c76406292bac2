"""How each form is arranged and worded."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import Field, model_validator

from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.contract.wording import WORDS, layout_file
from wartable.core.faults import Path
from wartable.core.scenario.model import Model
from wartable.core.scenario.paths import parsed, value_at
from wartable.core.words import find

# How each condition and effect of a story reads, with its blanks in brackets.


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
    "lost": Phrase("A unit or character", "the fighting has brought down", "[kind] [lost]"),
    "hurt": Phrase("A unit or character", "the fighting has halved", "[kind] [hurt]"),
    "reaches": Phrase("A place", "has been reached by", "the place [reaches.place] [kind] [reaches.unit]"),
    "losses": Phrase("An army", "has lost", "the army of [losses.side] [kind] [losses.percent] % of its strength"),
    "escapes": Phrase(
        "An army", "has moved", "the army of [reaches.side] [kind] [reaches.count] of its units to [reaches.place]"
    ),
    "holds": Phrase("An army", "has held", "the army of [holds.side] [kind] [holds.place] for [holds.for] {clocks}"),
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


# A ruleset's `prepare/layout.yaml` has an entry for each model.
# Nothing has to be there: a field that no group names is shown all the same, under its key and its description.


class Group(Model):
    keys: list[str]
    sentence: str = ""  # in place of `keys`: "adds [amount] to [stat]". Such groups run on from one another.
    rest: bool = False  # in place of `keys`: all that no other group has, each as wide as the form
    title: str = ""  # a group with a title is folded away under it, unless it is `open`
    hint: str = ""
    open: bool = False
    compact: bool = False  # narrow fields, whose own hints are left out
    when: dict[str, list[str]] = Field(
        {}
    )  # it applies only while one of these keys has one of its values. "" is empty.
    unless: dict[str, list[str]] = Field({})
    starts: dict[str, Any] = Field({})  # filled in when it comes to apply, and dropped when it stops
    drops: list[str] = Field([])  # the other keys that are dropped then

    @model_validator(mode="before")
    @classmethod
    def _blanks_are_keys(cls, written: dict[str, Any]) -> dict[str, Any]:
        return {"keys": BLANK.findall(written.get("sentence", ""))} | written

    def applies(self, record: dict[str, Any]) -> bool:
        def typed(key: str) -> str:
            return "" if record.get(key) is None else str(record[key])

        def met(condition: dict[str, list[str]]) -> bool:
            return any(find(typed(key), values) is not None for key, values in condition.items())

        return (not self.when or met(self.when)) and not met(self.unless)


class ImportWords(Model):
    """How an importer is offered."""

    title: str = "Take a part of it from a file"
    hint: str = "It replaces what this unit has."
    noun: str = "creature"  # what the file holds
    question: str = "Which is it for {unit}?"
    keep: str = "Take this one"
    several: bool = False  # more than one can be kept at once
    catalogue: str = "Look it up"
    rating: str = "Rating"  # what the catalogue's ratings are
    editions: dict[str, str] = Field({})  # what to call each of its sources


class Layout(Model):
    groups: list[Group] = Field([])
    labels: dict[str, str] = Field({})
    hints: dict[str, str] = Field({})
    choices: dict[str, dict[str, str]] = Field({})  # by key: the words for each choice, and under "" for none
    wide: list[str] = Field([])
    picked: list[str] = Field([])  # never typed, so left out while there is nothing to pick
    starts: dict[str, Any] = Field({})  # what a new one has
    brief: list[str] = Field([])  # the keys that sum it up beside its name
    long: list[str] = Field([])  # text that takes several lines
    numbered: dict[str, str] = Field({})  # for a list in which the place matters, each box's label: "Level {}"
    pairs: dict[str, tuple[str, str]] = Field({})  # what a key's two numbers are, if not x and y
    totals: dict[str, str] = Field({})  # the stat on a unit's card that a key shows while it is empty
    wounds: dict[str, str] = Field({})  # the keys that say it starts hurt, and how the roster puts each: "{} left"
    imports: dict[str, ImportWords] = Field({})
    house_rules: list[str] = Field(["options"])  # a scenario's or a side's keys that go on the page of house rules
    character: bool = False  # it is someone in a unit, such as a commander, who can be saved without it
    emblem: str = "leader"  # in the roster, while it has no card

    def arranged(self, record: dict[str, Any], keys: list[str]) -> list[tuple[Group, list[str]]]:
        """Each key in the first group that applies. One that does not apply is shown only while it has a value."""
        homes = {key: group for group in reversed(self.groups) for key in group.keys}
        others = [key for key in keys if key not in homes]
        groups = [group.model_copy(update={"keys": others}) if group.rest else group for group in self.groups]
        if not any(group.rest for group in groups):
            groups.append(Group(keys=others, title="More" if self.groups else ""))
        homes = {key: group for key, group in homes.items() if key in record}
        homes |= {key: group for group in reversed(groups) if group.applies(record) for key in group.keys}
        return [(group, [key for key in group.keys if key in keys and homes.get(key) is group]) for group in groups]


@cache
def layouts(ruleset: AnyRuleset) -> dict[str, Layout]:
    return {model: Layout.model_validate(entry) for model, entry in layout_file(ruleset).items() if model != WORDS}
