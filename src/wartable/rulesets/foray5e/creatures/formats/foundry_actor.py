"""The totals of a Foundry actor. An export holds only what they are worked out from."""

import re
from copy import deepcopy
from functools import cached_property
from itertools import zip_longest
from math import ceil, floor, prod
from typing import Any

from wartable.kit import fold
from wartable.rulesets.foray5e.creatures.page import SHORT_ABILITIES, Record, as_list, modifier_of
from wartable.rulesets.foray5e.model.figures import proficiency
from wartable.rulesets.foray5e.model.spells import full_caster_slots, warlock_slots

# How an effect changes a value. Foundry 14 has the word, and earlier versions have its place here.
_KINDS_OF_CHANGE = ("custom", "multiply", "add", "downgrade", "upgrade", "override")
# What an effect may change that the totals go by, and the figure that then holds it.
_COUNTED_IN = {
    r"system\.attributes\.ac\.(?:calcs?|flat|formulas?|bonus|min|override)": "Armor Class",
    r"system\.attributes\.hp\.(?:max|bonuses\.\w+)": "hit points",
    r"system\.attributes\.init\.(?:roll\.)?bonus|flags\.dnd5e\.initiativeAlert": "initiative",
    r"system\.(?:bonuses\.[mr]wak\.(?:attack|damage)|rolls\.(?:attack|damage)\.[mr]wak\.bonus)": "attacks",
    r"system\.(?:bonuses\.(?:spell\.dc|rsak\.attack)|rolls\.attack\.rsak\.bonus)": "spells",
    r"system\.abilities\.\w+\.value": "abilities",
    r"system\.abilities\.\w+\.(?:proficient|bonuses\.save|save\.roll\.bonus)": "saves",
    r"system\.(?:bonuses\.abilities\.save|rolls\.ability\.save\.bonus)": "saves",
    r"system\.traits\.(?:dr|di|dv|ci)\.value": "resistances",
}
_MATTERS_IN_A_FORAY = re.compile(
    r"(?:system\.)?(?!.*(?:mode|check|msak))(?:attributes\.(?:ac|hp)|attack|damage|save|bonuses|traits\.d)"
)
_LEVELS_TO_A_CASTER_LEVEL = {"full": 1, "half": 2, "artificer": 2, "third": 3}
# Armor Class with no armor on: the base, and the abilities that are added.
_UNARMORED = {
    "unarmored": (10, ["dex"]),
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


def _changes(effect: Record) -> list[Record]:
    return [] if effect.get("disabled") else at(effect, "system.changes") or effect.get("changes") or []


def _changed(old: Any, change: Record) -> Any:
    """Raises ValueError for a change that only Foundry can work out."""
    kind, new = change.get("type") or _KINDS_OF_CHANGE[int(change.get("mode", 2))], change["value"]
    match kind:
        case "add" if isinstance(old, list):
            return [*old, new]
        case "add" if isinstance(old, int) and re.fullmatch(r"[+-]?\d+", str(new)):
            return old + int(new)
        case "add":
            return f"{old} + {new}" if old else new
        case "subtract":
            return f"{old or 0} - {int(new)}"
        case "override":
            return new if isinstance(new, list) else str(new).replace("{}", str(old))
        case "multiply":
            return int(int(old or 0) * float(new))
        case "upgrade":
            return max(int(old or 0), int(new))
        case "downgrade":
            return min(int(old or 0), int(new))
    raise ValueError


def _apply(change: Record, target: Record) -> bool:
    *path, key = change["key"].split(".")
    for part in path:
        if not isinstance(target.get(part), dict):
            target[part] = {}
        target = target[part]
    try:
        target[key] = _changed(target.get(key), change)
    except (ValueError, IndexError, TypeError):
        return False
    return True


def _in_use(item: Record) -> bool:
    system = item["system"]
    return system.get("equipped") is not False and (system.get("attunement") != "required" or system.get("attuned"))


def _is_known_as(item: Record, identifier: str) -> bool:
    return fold(item["system"].get("identifier") or item["name"]) == fold(identifier)


class Actor:
    def __init__(self, record: Record) -> None:
        self.record = record = deepcopy(record)
        self.items: list[Record] = record["items"]
        self.character = record["type"] == "character"
        self.to_look_at: list[str] = []
        self.counted: dict[str, str] = {}  # by an item's name: the figure that holds its effect
        for effect in record.get("effects") or []:
            self._take_on(effect, effect.get("name") or "An effect")
        for item in self.items:
            for effect in item.get("effects") or []:
                if effect.get("transfer") and effect.get("type") != "enchantment" and _in_use(item):
                    self._take_on(effect, item["name"])
                elif effect.get("transfer") and effect.get("type") == "enchantment" and item["type"] != "spell":
                    for change in _changes(effect):
                        _apply(change, item)
        self.system: Record = record["system"]

    def _take_on(self, effect: Record, name: str) -> None:
        for change in _changes(effect):
            key = change["key"]
            figure = next((figure for keys, figure in _COUNTED_IN.items() if re.fullmatch(keys, key)), None)
            if figure and not (change.get("conditions") or "{}").strip("{}") and _apply(change, self.record):
                self.counted.setdefault(name, figure)
            elif figure or _MATTERS_IN_A_FORAY.match(key):
                self.to_look_at.append(f"An effect of {name} is not counted: “{key}”, “{str(change['value'])[:80]}”.")

    @cached_property
    def revised(self) -> bool:
        return any(at(item, "system.source.rules") == "2024" for item in self.items)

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

    def _levels_in(self, identifier: str) -> int:
        return sum(int(each["system"]["levels"]) for each in self.of_type("class") if _is_known_as(each, identifier))

    def _class_level_of(self, item: Record) -> int:
        """For a class or a subclass. A species goes by the whole level."""
        system = item["system"]
        return int(system.get("levels") or self._levels_in(system.get("classIdentifier") or "") or self.level)

    def _scaled(self, found: re.Match[str]) -> str:
        """A value that grows with a class, such as @scale.monk.die."""
        for item in (each for each in self.items if _is_known_as(each, found[1])):
            for table in values(item["system"].get("advancement")):
                scale = at(table, "configuration.scale") or {}
                reached = [int(level) for level in scale if int(level) <= self._class_level_of(item)]
                if reached and fold(at(table, "configuration.identifier") or table.get("title") or "") == fold(
                    found[2]
                ):
                    step = scale[str(max(reached))]
                    return f"{step.get('number') or 1}d{step['faces']}" if step.get("faces") else str(step.get("value"))
        return found[0]

    def with_scales(self, formula: Any) -> str:
        return re.sub(
            r"@scale\.([\w-]+)\.([a-z]\w*(?:-[a-z]\w*)*)(?:\.(?:die|formula|value))?", self._scaled, str(formula or "")
        )

    def _term(self, term: str, modifier: int) -> int:
        if ability := re.fullmatch(r"@abilities\.(\w+)\.(mod|dc)", term):
            return self.modifier(ability[1]) if ability[2] == "mod" else self.dc(ability[1])
        if levels := re.fullmatch(r"@classes\.([\w-]+)\.levels", term):
            return self._levels_in(levels[1])
        if term == "@attributes.ac.armor":
            return self._protection(self._armor) or 10
        if term in ("@attributes.ac.dex", "@attributes.ac.clamped.dex"):
            return self._dexterity_in_armor()
        if term in ("@prof", "@attributes.prof"):
            return self.proficiency
        return modifier if term == "@mod" else self.level if term == "@details.level" else int(term)

    def total(self, formula: Any, modifier: int = 0) -> int:
        """The value of a sum such as "@prof * 2 + 1". A part that is rolled or unknown is left out, and reported."""
        total = 0
        for part in filter(None, re.sub(r"\s", "", self.with_scales(formula)).replace("-", "+-1*").split("+")):
            try:
                total += prod(self._term(term, modifier) for term in part.split("*"))
            except ValueError:
                self.to_look_at.append(f"“{part[:60]}” in one of its formulas is not counted.")
        return total

    def bonus(self, *paths: str) -> int:
        return sum(self.total(at(self.system, path)) for path in paths)

    def save(self, short: str) -> int:
        trained = self.proficiency if self.bonus(f"abilities.{short}.proficient") else 0
        own = self.bonus(f"abilities.{short}.bonuses.save", f"abilities.{short}.save.roll.bonus")
        return self.modifier(short) + trained + own + self.bonus("bonuses.abilities.save", "rolls.ability.save.bonus")

    def roll_bonus(self, attack: str, to: str) -> int:
        """What its features add to the "attack" or "damage" of a kind of attack. `dnd5e` 6 keeps it elsewhere."""
        return self.bonus(f"bonuses.{attack}.{to}", f"rolls.{to}.{attack}.bonus")

    def initiative(self) -> int:
        alert = (self.proficiency if self.revised else 5) if at(self.record, "flags.dnd5e.initiativeAlert") else 0
        bonus = self.bonus("attributes.init.bonus", "attributes.init.roll.bonus")
        return self.modifier(at(self.system, "attributes.init.ability") or "dex") + bonus + alert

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

    @cached_property
    def _armor(self) -> Record | None:
        return self._worn("light", "medium", "heavy")

    def _dexterity_in_armor(self) -> int:
        most = at(self._armor, "armor.dex")
        if at(self._armor, "type.value") == "heavy":
            return 0
        return self.modifier("dex") if most is None else min(self.modifier("dex"), int(most))

    def _base_by(self, calculation: str) -> int:
        if calculation == "natural":
            return self.bonus("attributes.ac.flat")
        if calculation == "custom":
            return self.bonus("attributes.ac.formula")
        if self._armor:
            return self._protection(self._armor) + self._dexterity_in_armor()
        if calculation not in (*_UNARMORED, "default", "armored"):
            self.to_look_at.append(f"Its Armor Class may be worked out by “{calculation[:60]}”, which is not known.")
        monk_with_a_shield = calculation == "unarmoredMonk" and self._worn("shield")
        base, abilities = _UNARMORED.get("" if monk_with_a_shield else calculation, _UNARMORED["unarmored"])
        return base + sum(map(self.modifier, abilities))

    def _applies(self, formula: Record) -> bool:
        worn = {"armored": bool(self._armor), "shielded": bool(self._worn("shield"))}
        return all(formula.get(key) in (None, is_worn) for key, is_worn in worn.items())

    def armor_class(self) -> int:
        """`dnd5e` 6 has several calculations and formulas, of which the best counts. Before it there is one."""
        ac = self.system["attributes"]["ac"]
        if ac.get("override") is not None or ac.get("calc") == "flat":
            return self.total(ac.get("override") or ac.get("flat"))
        formulas = [each if isinstance(each, dict) else {"formula": each} for each in as_list(ac.get("formulas"))]
        bases = [self._base_by(each) for each in (*as_list(ac.get("calcs")), *as_list(ac.get("calc")))]
        bases += [self.total(each.get("formula")) for each in formulas if self._applies(each)]
        base = max(bases, default=self.total(ac.get("flat")) or self._base_by("default"))
        total = base + self._protection(self._worn("shield")) + self.total(ac.get("bonus"))
        return max(total, self.total(ac.get("min")))

    def _casting(self) -> list[tuple[str, int]]:
        """Each class or subclass that casts: how its slots grow, and its level."""
        casters = (*self.of_type("class"), *self.of_type("subclass"))
        return [(at(each, "system.spellcasting.progression"), self._class_level_of(each)) for each in casters]

    def spell_slots(self) -> list[int]:
        """One class rounds its share of levels up, and several round theirs down."""
        shares = [
            level / _LEVELS_TO_A_CASTER_LEVEL[kind]
            for kind, level in self._casting()
            if kind in _LEVELS_TO_A_CASTER_LEVEL
        ]
        rounds_up = len(shares) == 1 and (shares[0] >= 1 or self.revised)  # a paladin of 2014 has none at level 1
        level = ceil(shares[0]) if rounds_up else sum(map(floor, shares))
        usual = full_caster_slots(level or self.bonus("attributes.spell.level") or self.bonus("details.spellLevel"))
        typed = [at(self.system, f"spells.spell{level}.override") for level in range(1, 10)]
        slots = [count if own is None else int(own) for own, count in zip_longest(typed, usual)]
        while slots and not slots[-1]:
            slots.pop()
        return [count or 0 for count in slots]

    def pact_slots(self) -> list[int]:
        level = sum(level for kind, level in self._casting() if kind == "pact")
        return warlock_slots(level) if level else []


def hit_die(class_item: Record) -> str:
    return str(at(class_item, "system.hd.denomination") or class_item["system"]["hitDice"])
