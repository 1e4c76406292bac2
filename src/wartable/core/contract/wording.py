"""A ruleset's own words for its keys, from the entry `words` of its `prepare/layout.yaml`."""

from functools import cache
from typing import Any

from pydantic import Field

from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Path
from wartable.core.scenario.model import Model, packaged_table
from wartable.core.words import find

LAYOUT_FILE = "prepare/layout.yaml"
WORDS = "words"
_SINGULAR = {"for_hire": "unit for hire"}
_SHORT_FORMS = {
    "name": ["unit", "unit name", "company"],
    "troops": ["headcount", "heads", "soldiers", "men", "number", "count", "number of troops"],
    "side": ["army", "faction"],
    "notes": ["note", "remarks", "remark", "comments", "comment"],
}


class OtherFile(Model):
    """A kind of file that players of the game have, and that is no roster or scenario."""

    signs: list[str]  # keys or headings that give it away
    advice: str  # what it is, and where it goes


class Wording(Model):
    capitals: list[str] = Field([])  # words that are written so, as HP is
    singular: dict[str, str] = Field({})  # one item of a list, where dropping the s will not do
    short_forms: dict[str, list[str]] = Field({})  # other headings for a key's column in a spreadsheet
    measures: dict[str, str] = Field({})  # what may follow the number in a key's cell, such as its coin
    heading_measures: list[str] = Field([])  # what may follow a heading, in brackets
    other_words: dict[str, dict[str, list[str]]] = Field({})  # by key: each keyword, and what else players call it
    bonus_bases: dict[str, int] = Field({})  # what a key's number is added to, if a sheet writes it as a bonus
    other_files: list[OtherFile] = Field([])
    unit: str = "unit"  # what the game calls one, in a sentence
    cost: str = "Cost"  # heads the list of what each unit costs
    budget: str = ""  # asks for the budget of an army to raise

    def label(self, key: str) -> str:
        words = " ".join(word.upper() if word in self.capitals else word for word in key.split("_"))
        return words[:1].upper() + words[1:]

    def heading(self, keys: tuple[str, ...]) -> str:
        """Of a spreadsheet's column: "Commander HP"."""
        return " ".join(self.label(word) for key in keys for word in key.split("_"))

    def other_headings(self, key: str) -> list[str]:
        return _SHORT_FORMS.get(key, []) + self.short_forms.get(key, [])

    def keyword(self, key: str, typed: str) -> str:
        """The keyword that a player's word stands for, or else the word as it is."""
        keywords = self.other_words.get(key, {})
        return next((keyword for keyword, others in keywords.items() if find(typed, others)), typed)

    def noun(self, path: Path) -> str:
        """What the record at a path is called, or one item of the list there."""
        key = next((part for part in reversed(path) if isinstance(part, str)), "scenario")
        regular = key.removesuffix("ies") + "y" if key.endswith("ies") else key.removesuffix("s")
        return (_SINGULAR | self.singular).get(key, regular.replace("_", " "))


@cache
def layout_file(ruleset: AnyRuleset) -> dict[str, Any]:
    return packaged_table(str(ruleset.package), LAYOUT_FILE, dict[str, Any]) if ruleset.file(LAYOUT_FILE) else {}


@cache
def wording_of(ruleset: AnyRuleset) -> Wording:
    return Wording.model_validate(layout_file(ruleset).get(WORDS, {}))
