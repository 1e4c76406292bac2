"""What a hero's class and level give them, wherever they leave it out."""

from functools import cache
from typing import Any, Literal, TypeVar

from pydantic import Field

from wartable.kit import Dice, Model, packaged_table
from wartable.rulesets.foray5e.model.figures import Die, added_up, proficiency, sides_of
from wartable.rulesets.foray5e.model.scenario import HeroSpec
from wartable.rulesets.foray5e.model.spells import (
    Caster,
    cast,
    full_caster_slots,
    half_caster_slots,
    spell_named,
    warlock_slots,
)
from wartable.rulesets.foray5e.model.stat_block import ABILITIES, ActionType, DamageType

T = TypeVar("T")
Record = dict[str, Any]

USUAL_ABILITIES = {"dexterity": 2, "wisdom": 1}  # modifiers, besides the main one and Constitution
NEVER = 21  # a level


def _at(level: int, by_level: dict[int, T] | T, before: T) -> T:
    if not isinstance(by_level, dict):
        return by_level
    return by_level[max(reached)] if (reached := [each for each in by_level if each <= level]) else before


class ClassAttack(Model):
    name: str
    die: dict[int, str] | str
    type: DamageType
    count: dict[int, int] | int = 1
    modifier: int | None = None
    modifier_counts_from: int = 1  # the level from which it is added to the damage
    to_hit: dict[int, int] = Field({})
    adds: list[dict[int, str] | str] = Field([])
    action: ActionType = "action"
    magical_from: int = NEVER
    spends_ki: bool = False


class ClassRules(Model):
    hit_die: Die
    main: str
    saves: list[str]
    ac: dict[int, int] | int
    abilities: dict[str, int] = Field({})
    improves_at: list[int] = Field([4, 8])  # the levels at which the main modifier rises, from +3
    more_hp_a_level: int = 0
    adds_to_saves: dict[int, int] = Field({})
    resistances: list[DamageType] = Field([])
    counted: dict[int, list[str]] = Field({})
    short_rest: dict[int, list[str]] = Field({})
    attacks: list[ClassAttack] = Field([])
    effects: dict[int, list[Record]] = Field({})
    healing_a_level: dict[str, int] = Field({})
    casts: Literal["full", "half", "pact"] | None = None
    spell_modifier: int | None = None  # if it is not the main one
    cantrip: str | None = None  # the one that is its usual attack
    spells: list[str] = Field([])

    def main_modifier(self, level: int) -> int:
        return 3 + sum(level >= each for each in self.improves_at)


@cache
def classes() -> dict[str, ClassRules]:
    return packaged_table(__package__, "classes.yaml", dict[str, ClassRules])


def _attack(attack: ClassAttack, level: int, main: int) -> Record:
    modifier = main if attack.modifier is None else attack.modifier
    added = [Dice.parse(dice) for feature in attack.adds if (dice := _at(level, feature, ""))]
    own = Dice(Dice.parse(_at(level, attack.die, "")).sides, modifier if level >= attack.modifier_counts_from else 0)
    figures = {
        "name": attack.name,
        "bonus": proficiency(level) + modifier + _at(level, attack.to_hit, 0),
        "damage": str(added_up([own, *added])),
        "damage_type": attack.type,
        "count": _at(level, attack.count, 0),
    }
    only_some = {
        "action": attack.action != "action" and attack.action,
        "magical": level >= attack.magical_from,
        "uses": attack.spends_ki and level,
    }
    return figures | {key: value for key, value in only_some.items() if value}


def _slots(casts: str | None, level: int) -> list[int]:
    if casts is None or (casts == "half" and level == 1):
        return []
    return {"full": full_caster_slots, "half": half_caster_slots, "pact": warlock_slots}[casts](level)


def caster_of(hero: HeroSpec) -> Caster:
    """A hero with no class casts as a wizard does."""
    rules, level = classes()[hero.class_ or "wizard"], hero.level or 1
    modifier = rules.main_modifier(level) if rules.spell_modifier is None else rules.spell_modifier
    return Caster(level, 8 + proficiency(level) + modifier, proficiency(level) + modifier, modifier)


def _spells(rules: ClassRules, caster: Caster, highest_slot: int) -> list[Record]:
    known = [spell_named(name, revised=False) for name in (rules.cantrip, *rules.spells) if name]
    spells = [cast(spell, caster) for spell in known if spell and spell.level <= highest_slot]
    return [spell | {"count": 1} if spell["name"] == rules.cantrip else spell for spell in spells]


def _from_class(hero: HeroSpec, rules: ClassRules) -> Record:
    level = hero.level or 1
    main = rules.main_modifier(level)
    constitution = hero.constitution_modifier
    modifiers = USUAL_ABILITIES | rules.abilities | {"constitution": constitution, rules.main: main}
    hit_die = hero.hit_die or rules.hit_die
    first_level = sides_of(hit_die) + constitution + rules.more_hp_a_level
    each_later = max(1, first_level - sides_of(hit_die) // 2 + 1)
    slots = hero.slots if any(hero.slots) else _slots(rules.casts, level)
    spells = _spells(rules, caster_of(hero), max((place for place, count in enumerate(slots, 1) if count), default=0))
    weapons = [_attack(attack, level, main) for attack in rules.attacks]
    healing = [
        {"name": name, "healing": str(points * level), "uses": 1, "targets": 1}
        for name, points in rules.healing_a_level.items()
    ]

    def save(ability: str) -> int:
        trained = proficiency(level) if ability in rules.saves else 0
        return modifiers.get(ability, 0) + trained + _at(level, rules.adds_to_saves, 0)

    return {
        "ac": _at(level, rules.ac, 10),
        "hp": max(1, first_level) + (level - 1) * each_later,
        "initiative": modifiers["dexterity"],
        "hit_die": hit_die,
        "saves": {ability.lower(): save(ability.lower()) for ability in ABILITIES},
        "attacks": [each for each in weapons if each["count"]] + [spell for spell in spells if "bonus" in spell],
        "effects": [
            *_at(level, rules.effects, list[Record]()),
            *healing,
            *(spell for spell in spells if "bonus" not in spell),
        ],
        "slots": slots,
        "pact_magic": rules.casts == "pact" or None,
        "resistances": rules.resistances,
        "short_rest": _at(level, rules.short_rest, list[str]()),
        "features": [{"name": name, "counted": True} for name in _at(level, rules.counted, list[str]())],
    }


def as_played(hero: HeroSpec) -> HeroSpec:
    """What was typed wins: a figure, a save, or a whole list such as the attacks."""
    if hero.class_ is None:
        return hero
    given = {key: value for key, value in _from_class(hero, classes()[hero.class_]).items() if value not in (None, [])}
    typed = {key: value for key, value in hero.written().items() if value not in (None, [])}
    saves = {ability: bonus for ability, bonus in typed.get("saves", {}).items() if bonus is not None}
    slots = {"slots": given["slots"]} if "slots" in given else {}
    return HeroSpec.model_validate(given | typed | slots | {"saves": given["saves"] | saves})
