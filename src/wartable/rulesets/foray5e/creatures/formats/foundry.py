"""Monsters and player characters exported from Foundry VTT's `dnd5e`, version 4 or later."""

import re
from html import unescape
from itertools import zip_longest

from wartable.kit import BadInput, Dice, fold, listed
from wartable.rulesets.foray5e.creatures.formats.foundry_actor import Actor, at, hit_die, values
from wartable.rulesets.foray5e.creatures.moves import ATTACK_ROLL
from wartable.rulesets.foray5e.creatures.page import (
    SHORT_ABILITIES,
    Page,
    Paragraph,
    Record,
    Section,
    creature_type_in,
    flies_in,
)
from wartable.rulesets.foray5e.creatures.result import PHYSICAL
from wartable.rulesets.foray5e.creatures.writer import damage_words
from wartable.rulesets.foray5e.model.figures import added_up
from wartable.rulesets.foray5e.model.spells import ordinal

# A Foundry item in words: its description, with the figures that Foundry would work out written in.


_SECTIONS: dict[str, Section] = {
    "action": "action",
    "bonus": "bonus action",
    "reaction": "reaction",
    "legendary": "legendary action",
    "mythic": "mythic action",
    "lair": "lair action",
}
_DICE = r"\d*d\d+"
_ATTACKS_FROM = {"Extra Attack": 2, "Two Extra Attacks": 3, "Three Extra Attacks": 4, "Thirsting Blade": 2}
_COUNTED_BY_NAME = {
    **dict.fromkeys(_ATTACKS_FROM, "attacks"),
    **dict.fromkeys(("Spellcasting", "Pact Magic"), "spells and slots"),
    "Ability Score Improvement": "abilities",
}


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
        general = self.actor.roll_bonus("rwak" if self.ranged else "mwak", to) if self.is_weapon else 0
        return general + self.actor.total(self.system.get("magicalBonus"))

    def _attack_roll(self) -> str:
        bonus = self.actor.total(at(self.activity, "attack.bonus"), self._modifier())
        if not at(self.activity, "attack.flat"):
            trained = 0 if self.system.get("proficient") == 0 else self.actor.proficiency
            bonus += self._modifier() + trained + self._bonus("attack")
        return f"{'Ranged' if self.ranged else 'Melee'} Weapon Attack: {bonus:+d} to hit"

    def _dice(self, formula: str) -> Dice:
        formula = self.actor.with_scales(formula)
        flat = self.actor.total(re.sub(_DICE, "", formula), self._modifier())
        return added_up([*map(Dice.parse, re.findall(_DICE, formula)), Dice((), flat)])

    def _part(self, part: Record, added: int = 0) -> str:
        dice = f"{part.get('number') or 1}d{part['denomination']}" if part.get("denomination") else ""
        formula = at(part, "custom.formula") if at(part, "custom.enabled") else f"{dice}+{part.get('bonus') or ''}"
        return damage_words(self._dice(f"{formula}+{added}"), next(iter(part.get("types") or []), None))

    def _damage(self, activity: Record) -> str:
        parts = [self._part(part) for part in at(activity, "damage.parts") or []]
        base = at(self.system, "damage.base") or {}
        if at(activity, "damage.includeBase") and (
            base.get("denomination") or base.get("bonus") or at(base, "custom.enabled")
        ):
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
        html = re.sub(r'(?s)<section[^>]*class="secret"[^>]*>\s*<p>\s*<strong>Foundry Note.*?</section>', "", html)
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

    def _counted_in(self) -> str:
        return self.actor.counted.get(self.name) or _COUNTED_BY_NAME.get(self.name, "")

    def paragraph(self) -> Paragraph:
        section = _SECTIONS.get(at(self.activity, "activation.type"), "trait")
        if self.actor.character and not self.is_weapon:
            # A class feature's text is full of choices and of dice that grow, so it is never read for figures.
            return Paragraph(self.name, self.description(), "note", self._counted_in())
        text = self.description()
        if self.attacks and (self.actor.character or not ATTACK_ROLL.search(text)):
            magical = " The attack is magical." if "mgc" in self.properties else ""
            text = f"{self._attack_roll()}. Hit: {self._damage(self.activity)}.{magical}"
        return Paragraph(self._heading(), text, section)


SIGNS = ("system", "items", "type")
_FIGHTERS_ATTACK_AGAIN_AT = (5, 11, 20)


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


def _how_it_is_cast(spell: Record) -> str:
    system = spell["system"]
    return str(system.get("method") or at(system, "preparation.mode"))


def _is_ready(spell: Record) -> bool:
    system = spell["system"]
    prepared = system.get("prepared") or at(system, "preparation.prepared")
    return bool(prepared) or system["level"] == 0 or _how_it_is_cast(spell) not in ("spell", "prepared")


def _listed_under(spell: Record, slots: list[int]) -> str:
    """A spell that a feat or a species gives has uses of its own."""
    level, method, uses = spell["system"]["level"], _how_it_is_cast(spell), str(at(spell, "system.uses.max") or "")
    if not level or method == "atwill":
        return "At will"
    if method == "innate" or level > len(slots):
        return f"{uses if uses.isdigit() else 1}/day each" if uses or method != "innate" else "At will"
    return f"{ordinal(level)} level"


def _spellcasting(actor: Actor, spells: list[Record], slots: list[int]) -> list[Paragraph]:
    """Listed as a monster's are."""
    paragraphs = []
    if unprepared := [spell["name"] for spell in spells if actor.character and not _is_ready(spell)]:
        paragraphs.append(Paragraph("Spells not prepared", f"{', '.join(unprepared)}.", "note"))
    lists: dict[str, list[str]] = {}
    for spell in sorted(spells, key=lambda spell: spell["system"]["level"]):
        if _is_ready(spell) or not actor.character:
            lists.setdefault(_listed_under(spell, slots), []).append(spell["name"])
    if not lists:
        return paragraphs
    classes = [each["system"] for each in (*actor.of_type("class"), *actor.of_type("subclass"))]
    abilities = [at(actor.system, "attributes.spellcasting"), *(at(each, "spellcasting.ability") for each in classes)]
    ability = next(filter(None, abilities), "int")
    dc, bonus = (
        actor.dc(ability) + actor.bonus("bonuses.spell.dc"),
        actor.dc(ability) - 8 + actor.roll_bonus("rsak", "attack"),
    )
    text = f"Its spellcasting ability is {SHORT_ABILITIES[ability].title()}"
    text += f" (spell save DC {dc}, {bonus:+d} to hit with spell attacks)."
    text += "".join(f" {heading}: {', '.join(dict.fromkeys(names))}." for heading, names in lists.items())
    return [Paragraph("Spells", text, "trait"), *paragraphs]


def _gear(actor: Actor) -> list[Paragraph]:
    """The magic that it carries and can use, besides its weapons."""
    carried = (*actor.of_type("equipment"), *actor.of_type("consumable"))
    names = [
        item["name"] for item in carried if item["system"].get("rarity") and values(item["system"].get("activities"))
    ]
    return [Paragraph("Magic items", f"{', '.join(dict.fromkeys(names))}.", "note")] if names else []


def page_of(record: Record) -> Page:
    if record["type"] not in ("npc", "character"):
        raise BadInput(f"This is a Foundry {str(record['type'])[:40]}, not a monster or a character.")
    if at(record, "system.attributes.ac") is None or at(record, "system.abilities.str.value") is None:
        raise BadInput("This is from Foundry, but not from its dnd5e system.")
    actor = Actor(record)
    if any("activities" not in weapon["system"] for weapon in actor.of_type("weapon")):
        raise BadInput("This is from Foundry's dnd5e before version 4. Export it again from a later version.")
    paragraphs = [Item(actor, item).paragraph() for item in actor.items if item["type"] in ("weapon", "feat")]
    # A monster's own text names its spells. Those of a scroll or a wand belong to that item.
    told = "" if actor.character else " ".join(paragraph.text for paragraph in paragraphs).lower()
    spells = [
        spell
        for spell in actor.of_type("spell")
        if spell["name"].lower() not in told and not at(spell, "flags.dnd5e.cachedFor")
    ]
    own_slots, pact_slots = actor.spell_slots(), actor.pact_slots()
    slots = [sum(counts) for counts in zip_longest(own_slots, pact_slots, fillvalue=0)]
    if own_slots and pact_slots:
        actor.to_look_at.append(
            "Its “Pact Magic” slots are counted among the others, so no Victory Rush restores them."
        )
    paragraphs += [
        *(_attack_action(actor) if actor.character else []),
        *_spellcasting(actor, spells, slots),
        *_gear(actor),
    ]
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
        flies=flies_in(at(actor.system, "attributes.movement.speeds") or at(actor.system, "attributes.movement")),
        scores={ability: actor.scores[short] for short, ability in SHORT_ABILITIES.items()},
        saves={ability: actor.save(short) for short, ability in SHORT_ABILITIES.items()},
        initiative=actor.initiative(),
        resistances=_line(actor, "dr"),
        immunities=_line(actor, "di"),
        vulnerabilities=_line(actor, "dv"),
        condition_immunities=_line(actor, "ci"),
        legendary_actions=actor.bonus("resources.legact.max") or None,
        paragraphs=paragraphs,
        slots=slots,
        pact_magic=bool(pact_slots and not own_slots),
        revised=actor.revised,
    )
    page.to_look_at = list(dict.fromkeys(actor.to_look_at))
    return page
