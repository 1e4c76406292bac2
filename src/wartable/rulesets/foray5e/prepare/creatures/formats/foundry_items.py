"""A Foundry item in words: its description, with the figures that Foundry would work out written in."""

import re
from html import unescape

from wartable.core.dice import Dice
from wartable.core.words import fold
from wartable.rulesets.foray5e.prepare.creatures.formats.foundry_actor import Actor, at, values
from wartable.rulesets.foray5e.prepare.creatures.page import SHORT_ABILITIES, Paragraph, Record, Section
from wartable.rulesets.foray5e.prepare.creatures.sentences import added_up, attack_in
from wartable.rulesets.foray5e.prepare.creatures.writer import damage_words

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
