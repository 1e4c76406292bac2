"""Monsters and player characters exported from Foundry VTT's `dnd5e`, version 4 or later."""

import re
from copy import deepcopy
from functools import cached_property
from html import unescape
from math import prod
from typing import Any

from wartable.kit import BadInput, Dice, fold, listed
from wartable.rulesets.foray5e.creatures.page import (
    SHORT_ABILITIES,
    Page,
    Paragraph,
    Record,
    Section,
    creature_type_in,
    modifier_of,
)
from wartable.rulesets.foray5e.creatures.reader import PHYSICAL
from wartable.rulesets.foray5e.creatures.sentences import added_up, attack_in
from wartable.rulesets.foray5e.creatures.spells import slots
from wartable.rulesets.foray5e.creatures.writer import damage_words
from wartable.rulesets.foray5e.model.fighters import proficiency

# The totals of a Foundry actor. An export holds only what they are worked out from.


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


# A Foundry item in words: its description, with the figures that Foundry would work out written in.


_SECTIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
}
_DICE = r"\d*d\d+"


class Item:
    def __init__(self, actor: Actor, item: Record) -> None:
        self.actor = actor
        self.name: str = item["name"]
        self.is_weapon = item["type"] == "weapon"
        self.system: Record = item["system"]
        activities = values(self.system.get("activities"))
        rolled = [each for each in activities if each["type"] in ("attack", "save")]
        self.activity: Record = next(iter(rolled or activities), {})
        self.save: Record = next((each for each in activities if each["type"] == "save"), {})
        self.attacks = self.activity.get("type") == "attack"
        self.properties = self.system.get("properties") or []
        weapon_type = str(at(self.system, "type.value"))
        self.ranged = weapon_type.endswith("R") or at(self.activity, "attack.type.value") == "ranged"
        self.shoots = weapon_type.endswith("R") and "thr" not in self.properties

    def _ability(self, named: str | None) -> str | None:
        return (at(self.actor.system, "attributes.spellcasting") or "int") if named == "spellcasting" else named

    def _modifier(self) -> int:
        ability = self._ability(at(self.activity, "attack.ability") or at(self.activity, "save.dc.calculation"))
        if ability in SHORT_ABILITIES:
            return self.actor.modifier(ability)
        if "fin" in self.properties:
            return max(self.actor.modifier("str"), self.actor.modifier("dex"))
        return 0 if ability == "none" else self.actor.modifier("dex" if self.shoots else "str")

    def _bonus(self, to: str) -> int:
        """What magic and the actor's features add to a weapon's "attack" or "damage"."""
        general = self.actor.bonus(f"bonuses.{'rwak' if self.ranged else 'mwak'}.{to}") if self.is_weapon else 0
        return general + self.actor.total(self.system.get("magicalBonus"))

    def _attack_roll(self) -> str:
        bonus = self.actor.total(at(self.activity, "attack.bonus"), self._modifier())
        if not at(self.activity, "attack.flat"):
            trained = 0 if self.system.get("proficient") == 0 else self.actor.proficiency
            bonus += self._modifier() + trained + self._bonus("attack")
        return f"{'Ranged' if self.ranged else 'Melee'} Weapon Attack: {bonus:+d} to hit"

    def _dice(self, formula: str) -> Dice:
        flat = self.actor.total(re.sub(_DICE, "", formula), self._modifier())
        return added_up([*map(Dice.parse, re.findall(_DICE, formula)), Dice((), flat)])

    def _part(self, part: Record, added: int = 0) -> str:
        dice = f"{part.get('number') or 1}d{part['denomination']}" if part.get("denomination") else ""
        formula = at(part, "custom.formula") if at(part, "custom.enabled") else f"{dice}+{part.get('bonus') or ''}"
        return damage_words(self._dice(f"{formula}+{added}"), next(iter(part.get("types") or []), None))

    def _damage(self, activity: Record) -> str:
        parts = [self._part(part) for part in at(activity, "damage.parts") or []]
        base = at(self.system, "damage.base") or {}
        if at(activity, "damage.includeBase") and (base.get("denomination") or at(base, "custom.enabled")):
            has_modifier = "@mod" in f"{base.get('bonus')} {at(base, 'custom.formula')}" or not base.get("denomination")
            parts.insert(0, self._part(base, self._bonus("damage") + (0 if has_modifier else self._modifier())))
        return " plus ".join(parts)

    def _dc(self) -> int:
        ability = self._ability(at(self.save, "save.dc.calculation"))
        if ability in SHORT_ABILITIES:
            return self.actor.dc(ability)
        return self.actor.total(at(self.save, "save.dc.formula"), self._modifier())

    def _looked_up(self, path: str, activity: Record) -> str:
        if path == "name":
            return str(self.actor.record["name"]).lower()
        if path == "save.dc.value":
            return str(self._dc())
        if re.fullmatch(r"abilities\.\w+\.(mod|dc)", path):
            return str(self.actor.total(f"@{path}"))
        return str(at(activity, path) or at(self.actor.system, path) or "?")

    def _enriched(self, found: re.Match[str]) -> str:
        """The words for one of Foundry's codes, such as [[/damage average]] or [[lookup @name]]{monster}."""
        command, _, rest = found[1].strip().partition(" ")
        named = re.search(r"activity=(\w+)", rest)
        activity = (self.system.get("activities") or {}).get(named[1], {}) if named else self.activity
        if command == "lookup":
            return self._looked_up(rest.split()[0].removeprefix("@"), activity)
        if command == "/attack":
            return self._attack_roll()
        if command == "/damage":
            own = re.match(rf"({_DICE}(?: ?[+-] ?[@\w.]+)*)(?: (?:type=)?(?!average)([a-z]+))?", rest)
            words = damage_words(self._dice(own[1]), own[2]) if own else self._damage(activity)
            return f"Hit: {words}" if "extended" in rest else words.removesuffix(" damage")
        if command == "/save" and self.save:
            return f"DC {self._dc()} {SHORT_ABILITIES[at(self.save, 'save.ability')[0]].title()}"
        if command == "/item" and not found[2]:
            return next((str(item["name"]) for item in self.actor.items if item.get("_id") == rest.strip(".")), rest)
        return found[2] or rest

    def _link(self, found: re.Match[str]) -> str:
        """A link to a spell may have no words, and then its id begins as the spell's name does."""
        start = found[1].rpartition(".")[2].removeprefix("phbspl").rstrip("0")
        names = (str(spell["name"]) for spell in self.actor.of_type("spell"))
        return found[2] or next((name for name in names if fold(name).startswith(fold(start))), "")

    def description(self) -> str:
        html = at(self.system, "description.value") or ""
        text = unescape(re.sub(r"<[^>]*>", " ", re.sub(r"</(?:p|li)>|<br ?/?>", "\n", html)))
        text = re.sub(r"\[\[(.{1,200}?)\]\](?:\{([^}]*)\})?", self._enriched, text)
        text = re.sub(r"@\w+\[([^\]]*)\](?:\{([^}]*)\})?", self._link, text)
        text = re.sub(r"&[Rr]eference\[(\w+)[^\]]*\](?:\{([^}]*)\})?", lambda found: found[2] or found[1], text)
        return re.sub(r" +([.,:])", r"\1", re.sub(r" +", " ", text))

    def _heading(self) -> str:
        recharge = [each for each in at(self.system, "uses.recovery") or [] if each.get("period") == "recharge"]
        uses, cost = str(at(self.system, "uses.max") or ""), at(self.activity, "activation.value") or 1
        limits = []
        if recharge:
            limits.append(f"Recharge {recharge[0].get('formula') or 6}")
        elif uses.isdigit():
            limits.append(f"{uses}/Day")
        elif self.name == "Legendary Resistance":
            limits.append(f"{self.actor.bonus('resources.legres.max')}/Day")
        if at(self.activity, "activation.type") == "legendary" and cost > 1:
            limits.append(f"Costs {cost} Actions")
        return f"{self.name} ({', '.join(limits)})" if limits else self.name

    def paragraph(self) -> Paragraph:
        section = _SECTIONS.get(at(self.activity, "activation.type"), "trait")
        if self.actor.character and not self.is_weapon:
            # A class feature's text is full of choices and of dice that grow, so it is never read for figures.
            return Paragraph(self.name, self.description(), "trait")
        text = self.description()
        if self.attacks and (self.actor.character or not attack_in(text)):
            magical = " The attack is magical." if "mgc" in self.properties else ""
            text = f"{self._attack_roll()}. Hit: {self._damage(self.activity)}.{magical}"
        return Paragraph(self._heading(), text, section)


SIGNS = ("system", "items", "type")
_ATTACKS_FROM = {"Extra Attack": 2, "Two Extra Attacks": 3, "Three Extra Attacks": 4}
_FIGHTERS_ATTACK_AGAIN_AT = (5, 11, 20)
_LEVELS_TO_A_CASTER_LEVEL = {"full": 1, "pact": 1, "half": 2, "artificer": 2, "third": 3}
_ORDINALS = {1: "1st", 2: "2nd", 3: "3rd"}


def _ordinal(number: int) -> str:
    return _ORDINALS.get(number, f"{number}th")


def _line(actor: Actor, key: str) -> str:
    """One of the lines of resistances and immunities."""
    trait = at(actor.system, f"traits.{key}") or {}
    listed_types = trait.get("value") or []
    nonmagical = [each for each in listed_types if each in PHYSICAL and "mgc" in (trait.get("bypasses") or [])]
    always = ", ".join(each for each in listed_types if each not in nonmagical)
    clauses = [always, f"{listed(nonmagical)} from nonmagical attacks" if nonmagical else "", trait.get("custom")]
    return "; ".join(filter(None, clauses))


def _attack_action(actor: Actor) -> list[Paragraph]:
    """A character attacks with a weapon that is in hand, as often as their class allows."""
    counts = [_ATTACKS_FROM.get(feat["name"], 1) for feat in actor.of_type("feat")]
    for each in actor.of_type("class"):
        if each["name"] == "Fighter":
            counts.append(1 + sum(each["system"]["levels"] >= level for level in _FIGHTERS_ATTACK_AGAIN_AT))
    weapons = actor.of_type("weapon")
    in_hand = [weapon for weapon in weapons if weapon["system"].get("equipped")] or weapons
    names = " or ".join(weapon["name"] for weapon in in_hand)
    return [Paragraph("Multiattack", f"It makes {max(counts, default=1)} {names} attacks.", "action")] if names else []


def _is_ready(spell: Record) -> bool:
    system = spell["system"]
    method = system.get("method") or at(system, "preparation.mode")
    prepared = system.get("prepared") or at(system, "preparation.prepared")
    return bool(prepared) or system["level"] == 0 or method not in ("spell", "prepared")


def _spellcasting(actor: Actor) -> list[Paragraph]:
    """A character's prepared spells, listed as a monster's are."""
    ready = [spell for spell in actor.of_type("spell") if _is_ready(spell)]
    if unprepared := [spell["name"] for spell in actor.of_type("spell") if not _is_ready(spell)]:
        actor.left_out.append(f"Not prepared, and so left out: {listed(unprepared)}.")
    if not ready:
        return []
    classes = [each["system"] for each in actor.of_type("class")]
    abilities = [at(actor.system, "attributes.spellcasting"), *(at(each, "spellcasting.ability") for each in classes)]
    ability = next(filter(None, abilities), "int")
    caster_level = sum(
        -(-each["levels"] // divisor)  # rounded up
        for each in classes
        if (divisor := _LEVELS_TO_A_CASTER_LEVEL.get(at(each, "spellcasting.progression")))
    )
    dc = actor.dc(ability) + actor.bonus("bonuses.spell.dc")
    text = f"Its spellcasting ability is {SHORT_ABILITIES[ability].title()} (spell save DC {dc})."
    for level in sorted({spell["system"]["level"] for spell in ready}):
        names = ", ".join(spell["name"] for spell in ready if spell["system"]["level"] == level)
        heading = f"{_ordinal(level)} level ({max(1, slots(caster_level, level))} slots)" if level else "At will"
        text += f" {heading}: {names}."
    return [Paragraph("Spells", text, "trait")]


def page_of(record: Record) -> Page:
    if record["type"] not in ("npc", "character") or at(record, "system.attributes.ac.calc") is None:
        raise BadInput("This is from Foundry, but is not a monster or a character of its dnd5e system.")
    actor = Actor(record)
    if any("activities" not in weapon["system"] for weapon in actor.of_type("weapon")):
        raise BadInput("This is from Foundry's dnd5e before version 4. Export it again from a later version.")
    paragraphs = [Item(actor, item).paragraph() for item in actor.items if item["type"] in ("weapon", "feat")]
    if actor.character:
        paragraphs += [*_attack_action(actor), *_spellcasting(actor)]
    main_class = max(actor.of_type("class"), key=lambda each: each["system"]["levels"], default=None)
    page = Page(
        name=str(record["name"]),
        ac=actor.armor_class(),
        hp=actor.hit_points(),
        cr=at(actor.system, "details.cr"),
        level=actor.level or None,
        character=actor.character,
        hit_die=hit_die(main_class) if main_class else None,
        creature_type=creature_type_in(at(actor.system, "details.type.value") or ""),
        scores={ability: actor.scores[short] for short, ability in SHORT_ABILITIES.items()},
        saves={ability: actor.save(short) for short, ability in SHORT_ABILITIES.items()},
        initiative=actor.initiative(),
        resistances=_line(actor, "dr"),
        immunities=_line(actor, "di"),
        vulnerabilities=_line(actor, "dv"),
        condition_immunities=_line(actor, "ci"),
        legendary_actions=actor.bonus("resources.legact.max") or None,
        paragraphs=paragraphs,
        revised=any(at(item, "system.source.rules") == "2024" for item in actor.items),
    )
    page.left_out = list(dict.fromkeys(actor.left_out))
    return page
