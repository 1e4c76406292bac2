"""The totals of a Foundry actor. An export holds only what they are worked out from."""

import re
from copy import deepcopy
from functools import cached_property
from math import prod
from typing import Any

from wartable.rulesets.foray5e.prepare.creatures.page import SHORT_ABILITIES, Record, modifier_of
from wartable.rulesets.foray5e.rules.foray.stat_blocks import proficiency

_ADD, _UPGRADE, _OVERRIDE = 2, 4, 5  # how an effect changes a value
# Armor Class with no armor on: the base, and the abilities that are added.
_UNARMORED = {
    "mage": (13, ["dex"]),
    "draconic": (13, ["dex"]),
    "unarmoredMonk": (10, ["dex", "wis"]),
    "unarmoredBarb": (10, ["dex", "con"]),
    "unarmoredBard": (10, ["dex", "cha"]),
}


def at(data: Any, path: str) -> Any:
    """The value at a path such as "attributes.ac.flat", or None."""
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def values(collection: Any) -> list[Record]:
    """Some versions keep a collection as a list, and others by id."""
    return list(collection.values() if isinstance(collection, dict) else collection or [])


def _apply(change: Record, target: Record) -> None:
    *path, key = change["key"].split(".")
    for part in path:
        if not isinstance(target.get(part), dict):
            target[part] = {}
        target = target[part]
    old, new = target.get(key), change["value"]
    if change.get("mode") == _ADD:
        target[key] = [*old, new] if isinstance(old, list) else f"{old} + {new}" if old else new
    elif change.get("mode") == _OVERRIDE:
        target[key] = str(new).replace("{}", str(old))
    elif change.get("mode") == _UPGRADE and str(new).isdigit() and str(old or 0).isdigit():
        target[key] = max(int(old or 0), int(new))


def _in_use(item: Record) -> bool:
    system = item["system"]
    return system.get("equipped") is not False and (system.get("attunement") != "required" or system.get("attuned"))


class Actor:
    def __init__(self, record: Record) -> None:
        self.record = record = deepcopy(record)
        self.items: list[Record] = record["items"]
        self.character = record["type"] == "character"
        self.left_out: list[str] = []
        own = [effect for effect in record.get("effects") or [] if not effect.get("disabled")]
        changes = [change for effect in own for change in effect.get("changes") or []]
        for item in self.items:
            for effect in item.get("effects") or []:
                if not effect.get("transfer") or effect.get("disabled"):
                    continue
                if effect.get("type") != "enchantment":
                    changes += effect.get("changes") or [] if _in_use(item) else []
                elif item["type"] != "spell":
                    for change in effect.get("changes") or []:
                        _apply(change, item)
        for change in changes:
            _apply(change, record)
        self.system: Record = record["system"]

    def of_type(self, kind: str) -> list[Record]:
        return [item for item in self.items if item["type"] == kind]

    @cached_property
    def level(self) -> int:
        return sum(int(each["system"]["levels"]) for each in self.of_type("class"))

    @cached_property
    def proficiency(self) -> int:
        return proficiency(max(1, self.level if self.character else int(at(self.system, "details.cr") or 0)))

    @cached_property
    def scores(self) -> dict[str, int]:
        return {short: self.total(self.system["abilities"][short]["value"]) for short in SHORT_ABILITIES}

    def modifier(self, short: str) -> int:
        return modifier_of(self.scores[short])

    def dc(self, short: str) -> int:
        return 8 + self.proficiency + self.modifier(short)

    def _term(self, term: str, modifier: int) -> int:
        if ability := re.fullmatch(r"@abilities\.(\w+)\.(mod|dc)", term):
            return self.modifier(ability[1]) if ability[2] == "mod" else self.dc(ability[1])
        if term in ("@prof", "@attributes.prof"):
            return self.proficiency
        return modifier if term == "@mod" else self.level if term == "@details.level" else int(term)

    def total(self, formula: Any, modifier: int = 0) -> int:
        """The value of a sum such as "@prof * 2 + 1". A part that is rolled or unknown is left out, and reported."""
        total = 0
        for part in filter(None, re.sub(r"\s", "", str(formula or "")).replace("-", "+-1*").split("+")):
            try:
                total += prod(self._term(term, modifier) for term in part.split("*"))
            except ValueError:
                self.left_out.append(f"'{part[:60]}' in one of its formulas is not counted.")
        return total

    def bonus(self, *paths: str) -> int:
        return sum(self.total(at(self.system, path)) for path in paths)

    def save(self, short: str) -> int:
        trained = self.proficiency if self.bonus(f"abilities.{short}.proficient") else 0
        return self.modifier(short) + trained + self.bonus(f"abilities.{short}.bonuses.save", "bonuses.abilities.save")

    def initiative(self) -> int:
        return self.modifier(at(self.system, "attributes.init.ability") or "dex") + self.bonus("attributes.init.bonus")

    def hit_points(self) -> int:
        if most := self.bonus("attributes.hp.max"):
            return most
        rolled = 0
        for each in self.of_type("class"):
            sides = int(hit_die(each)[1:])
            worth = {"max": sides, "avg": sides // 2 + 1}
            for advancement in values(each["system"].get("advancement")):
                if advancement["type"] == "HitPoints":
                    rolled += sum(worth.get(roll) or int(roll) for roll in advancement["value"].values())
        each_level = self.modifier("con") + self.bonus("attributes.hp.bonuses.level")
        return rolled + self.level * each_level + self.bonus("attributes.hp.bonuses.overall")

    def _worn(self, *kinds: str) -> Record | None:
        worn = (item["system"] for item in self.of_type("equipment") if item["system"].get("equipped"))
        return next((system for system in worn if at(system, "type.value") in kinds), None)

    def _protection(self, worn: Record | None) -> int:
        return self.total(at(worn, "armor.value")) + self.total(at(worn, "armor.magicalBonus"))

    def armor_class(self) -> int:
        calculation = at(self.system, "attributes.ac.calc")
        if calculation == "flat":
            return self.bonus("attributes.ac.flat")
        if calculation == "natural":
            base = self.bonus("attributes.ac.flat")
        elif calculation == "custom":
            base = self.bonus("attributes.ac.formula")
        elif armor := self._worn("light", "medium", "heavy"):
            most = at(armor, "armor.dex")
            dexterity = self.modifier("dex") if most is None else min(self.modifier("dex"), int(most))
            base = self._protection(armor) + (0 if at(armor, "type.value") == "heavy" else dexterity)
        else:
            base, abilities = _UNARMORED.get(calculation, (10, ["dex"]))
            base += sum(map(self.modifier, abilities))
        return base + self._protection(self._worn("shield")) + self.bonus("attributes.ac.bonus")


def hit_die(class_item: Record) -> str:
    return str(at(class_item, "system.hd.denomination") or class_item["system"]["hitDice"])
