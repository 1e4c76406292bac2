"""Creatures for the builder: the bestiary, and where a monster, a character or a spell goes."""

from dataclasses import replace
from functools import cache
from typing import TypeVar

from pydantic import ValidationError

from wartable.kit import BadInput, Block, Creature, Figure, Found, Importer, Model, counted, find, listed
from wartable.rulesets.foray5e.creatures.files import read_creatures
from wartable.rulesets.foray5e.creatures.page import Record
from wartable.rulesets.foray5e.creatures.reader import faults_in_words
from wartable.rulesets.foray5e.creatures.result import as_creature
from wartable.rulesets.foray5e.creatures.writer import blocks_of
from wartable.rulesets.foray5e.model.bestiary import entries
from wartable.rulesets.foray5e.model.cards import seasoning_of
from wartable.rulesets.foray5e.model.classes import as_played, caster_of
from wartable.rulesets.foray5e.model.fighters import hero_block
from wartable.rulesets.foray5e.model.scenario import HeroSpec, UnitCardSpec
from wartable.rulesets.foray5e.model.spells import (
    Caster,
    Spell,
    cast,
    full_caster_slots,
    ordinal,
    slots_in_words,
    slots_left_of,
    spells,
)
from wartable.rulesets.foray5e.model.stat_block import CharacterSpec, CommanderSpec, CreatureSpec, FighterSpec
from wartable.rulesets.foray5e.model.tables import TABLES

# Who might command a unit.


_SOLDIERS = (
    "captain",
    "veteran",
    "knight",
    "gladiator",
    "berserker",
    "assassin",
    "mage",
    "archmage",
    "priest",
    "guard",
)
_WOODLANDERS = ("scout", "druid", "mage", "archmage", "knight", "veteran", "assassin", "unicorn", "dryad")
# Words in the names of those who might command a unit of each ancestry, besides the name of the ancestry itself.
_COMMANDERS_OF = {
    "Bugbear": ("hobgoblin", "ogre", "ettin", "oni"),
    "Dragonborn": ("dragon", *_SOLDIERS),
    "Dwarf": ("duergar", "azer", "golem", *_SOLDIERS),
    "Elf": ("drow", "drider", *_WOODLANDERS),
    "Winged Elf": ("couatl", "deva", "djinni", *_WOODLANDERS),
    "Ghoul": ("ghast", "wight", "wraith", "vampire", "lich"),
    "Gnoll": ("lamia", "vrock", "hezrou", "glabrezu", "nalfeshnee", "marilith", "balor"),
    "Gnome": ("mage", "archmage", "golem", "guardian", "spy"),
    "Goblin": ("hobgoblin", "bugbear", "worg", "ogre", "hag", "oni"),
    "Hobgoblin": ("bugbear", "oni", "devil", "erinyes", *_SOLDIERS),
    "Human": _SOLDIERS,
    "Kobold": ("dragon", "wyvern"),
    "Lizardfolk": ("black", "naga", "hydra", "druid"),
    "Ogre": ("oni", "ettin", "hill", "stone", "frost", "fire"),
    "Orc": ("ogre", "ettin", "oni", "troll", "berserker", "gladiator", "hill", "frost"),
    "Skeleton": ("wight", "wraith", "mummy", "vampire", "lich"),
    "Treant": ("dryad", "shambling", "tree", "druid", "unicorn"),
    "Troll": ("hag", "ettin", "oni", "hill", "frost"),
    "Zombie": ("ghast", "wight", "wraith", "mummy", "vampire", "lich"),
}


@cache
def bestiary() -> list[Creature]:
    return [as_creature(each["block"], each["left_out"], each["source"]) for each in entries()]


def might_command(monster: Creature, ancestry: str) -> bool:
    words = {*ancestry.lower().split(), *_COMMANDERS_OF.get(ancestry.title(), ())}
    return monster.kind != "beast" and not words.isdisjoint(monster.name.lower().replace("-", " ").split())


# What the builder offers: a commander for a unit, characters for a side or a hero, and spells for a hero.


M = TypeVar("M", bound=Model)


def _as(model: type[M], data: Record) -> M:
    """With those of the data's keys that the model has: a character can command, and a monster can be a hero."""
    aliases = [field.alias for field in model.model_fields.values()]
    try:
        return model.model_validate(
            {key: value for key, value in data.items() if key in (*model.model_fields, *aliases)}
        )
    except ValidationError as refusal:
        raise BadInput(faults_in_words(refusal, data)) from None


def _filled(model: type[Model], data: Record) -> Record:
    return {key: value for key, value in _as(model, data).written().items() if value != []}


def _named_items(holder: Record, key: str) -> list[Record]:
    items = holder.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _same_name(one: Record, others: list[Record]) -> bool:
    return find(str(one.get("name")), [str(other.get("name")) for other in others]) is not None


def _stat_block(data: Record) -> list[Block]:
    """Its features are only named, apart from what is played."""
    fighter = _as(CharacterSpec, data) if "level" in data else _as(CommanderSpec, data)
    for weapon in fighter.attacks:
        if weapon.extra_damage and not weapon.extra_is_part_of_damage:
            raise BadInput(
                f"{weapon.damage} is all that {weapon.name} deals, so it must include {weapon.extra_damage}."
            )
    names = {
        "Already counted": listed(each.name for each in fighter.features if each.counted),
        "Kept as text": listed(each.name for each in fighter.features if not each.counted),
    }
    features = Block("Features", (), [(heading, f"{each}.") for heading, each in names.items() if each])
    played = blocks_of(fighter.model_copy(update={"features": []}))
    return [*played, features] if fighter.features else played


def _monsters_for(unit: Record) -> Found:
    ancestry = str(unit.get("ancestry") or "")
    monsters = [replace(monster, suggested=might_command(monster, ancestry)) for monster in bestiary()]
    if not unit:
        return Found(monsters)
    card = _as(UnitCardSpec, {"name": "Unit", "type": unit.get("type"), "experience": unit.get("experience")})
    crs = TABLES.commander_crs[seasoning_of(card.type or "Infantry", card.experience)]
    return Found(monsters, ratings=f"{crs[0]}-{crs[-1]}")


def _command(unit: Record, monster: Record) -> None:
    unit["commander"] = _filled(CommanderSpec, monster)


def _become(creature: Record, monster: Record) -> None:
    new = _filled(CreatureSpec, monster)
    creature.clear()
    creature.update(new)


def _characters(raw: bytes) -> Found:
    """A backup holds the party among all its monsters."""
    found = read_creatures(raw)
    characters = [creature for creature in found.creatures if "cr" not in creature.data]
    if not characters or len(characters) == len(found.creatures):
        return found
    monsters = counted(len(found.creatures) - len(characters), "monster")
    skipped = [*found.skipped, (monsters, "Only the characters in this file are offered as heroes.")]
    return replace(found, creatures=characters, skipped=skipped)


def _merge(hero: Record, new: Record) -> None:
    """What is new replaces what the hero had. Their other attacks, spells, features and abilities stay."""
    if "short_rest" in new and isinstance(had := hero.get("short_rest"), list):
        new["short_rest"] += [ability for ability in had if not find(str(ability), new["short_rest"])]
    for key in ("attacks", "effects", "features"):
        if key in new:
            others = [item for item in _named_items(hero, key) if not _same_name(item, new[key])]
            if key == "attacks" and any(attack.get("count", 1) for attack in new[key]):
                others = [{**attack, "count": 0} for attack in others]
            new[key] = [*new[key], *others]
    if "slots" in new and hero.get("slots_left"):
        had = _as(HeroSpec, {"name": "Hero", "slots": hero.get("slots"), "slots_left": hero["slots_left"]})
        new["slots_left"] = slots_left_of(new["slots"], had.slots, had.slots_left)
    hero.update(new)


def _update(hero: Record, character: Record) -> None:
    """The hero keeps their name, since the story and the other heroes may use it."""
    _merge(hero, _filled(CharacterSpec, {**character, "name": hero.get("name") or character.get("name")}))


def _join(side: Record, character: Record) -> None:
    heroes = _named_items(side, "heroes")
    if namesake := next((hero for hero in heroes if _same_name(hero, [character])), None):
        _update(namesake, character)
    else:
        side["heroes"] = [*heroes, _filled(CharacterSpec, character)]


def _plain_hero(hero: Record) -> HeroSpec:
    """With only what their class and level give."""
    return as_played(_as(HeroSpec, {"name": "Hero", "class": hero.get("class"), "level": hero.get("level") or 1}))


def _slots_of(hero: Record) -> list[int]:
    """Their own, or else a full caster's."""
    own = _as(FighterSpec, {"slots": hero.get("slots")}).slots or _plain_hero(hero).slots
    return own if any(own) else full_caster_slots(_plain_hero(hero).level or 1)


def _spell_for(spell: Spell, caster: Caster, slots: list[int], are_own_slots: bool) -> Creature:
    figures, left_out = cast(spell, caster), ["Whatever else the spell does is left to the GM."]
    if spell.level and not are_own_slots:
        gained = slots_in_words(slots)
        left_out.append(f"The hero gains a full caster's spell slots ({gained}), which all their spells share.")
    if spell.level > len(slots):
        left_out.append("The hero has no slot high enough to cast it.")
    data = {"name": spell.name, "attacks" if "bonus" in figures else "effects": [figures]}
    kind = "healing" if spell.healing or spell.temporary_hp else "damage" if spell.damage else "control"
    summary = f"Level {spell.level}, {kind}" if spell.level else f"Cantrip, {kind}"
    return Creature(data, summary, left_out, kind, spell.level, spell.source)


def _spells_for(hero: Record) -> Found:
    plain = _plain_hero(hero)
    caster = caster_of(plain)
    slots, are_own_slots = _slots_of(hero), bool(hero.get("slots") or plain.slots)
    return Found([_spell_for(spell, caster, slots, are_own_slots) for spell in spells()], ratings=f"0-{len(slots)}")


def _spell_in_words(data: Record) -> list[Block]:
    _, *actions = blocks_of(_as(FighterSpec, data))
    return actions


def _learn(hero: Record, spell: Record) -> None:
    new = _filled(FighterSpec, {**spell, "name": None})
    del new["name"]
    if "attacks" in new and not hero.get("attacks"):
        # A hero who has an attack no longer gets the usual one, and a spell is cast in place of that.
        hero["attacks"] = [{"name": usual.name, **usual.written()} for usual in hero_block(_plain_hero(hero)).attacks]
    if "effects" in new and not hero.get("effects"):  # likewise, for the spells of their class
        hero["effects"] = [usual.written() for usual in _plain_hero(hero).effects]
    needs_slots = any(each.get("spell_level") for each in new.get("attacks", []) + new.get("effects", []))
    if needs_slots and not _plain_hero(hero).slots:
        hero["slots"] = _slots_of(hero)
    _merge(hero, new)


_OF_A_HARM = {"dc": "DC", "damage": "Damage", "healing": "Healing"}


def _figures(data: Record) -> list[Figure]:
    rating = {"level": "Level"} if "level" in data else {"cr": "CR"}
    own = {"ac": "AC", "hp": "HP", **rating, "initiative": "Initiative"}
    if "legendary_actions" in data:
        own["legendary_actions"] = "Legendary actions"
    figures = [Figure("", label, (key,)) for key, label in own.items()]
    for key in ("attacks", "effects"):
        for place, move in enumerate(data.get(key, [])):
            labels = (
                {"bonus": "To hit", "damage": "Damage", "count": "Times a turn"} if key == "attacks" else _OF_A_HARM
            )
            labels = labels | {"recharge": "Recharges on", "uses": "Uses"}
            shown = [each for each in labels if each in move or (each == "damage" and "spell_level" not in move)]
            figures += [Figure(move["name"], labels[each], (key, place, each)) for each in shown]
            if "extra_damage" in move:
                figures.append(
                    Figure(move["name"], f"Of which {move['extra_type']} damage", (key, place, "extra_damage"))
                )
            if "rider" in move:
                figures.append(Figure(move["name"], "Then DC", (key, place, "rider", "dc")))
                figures.append(Figure(move["name"], "Then damage", (key, place, "rider", "damage")))
    figures += [
        Figure("Spell slots", ordinal(place + 1), ("slots", place)) for place in range(len(data.get("slots", [])))
    ]
    return figures + [Figure("Saves", ability[:3].title(), ("saves", ability)) for ability in data.get("saves", {})]


IMPORTERS = (
    Importer("commander", _command, _stat_block, read_creatures, _monsters_for, _figures),
    Importer("heroes", _join, _stat_block, _characters, figures=_figures),
    Importer("sheet", _update, _stat_block, _characters, figures=_figures),
    Importer("effects", _learn, _spell_in_words, catalogue=_spells_for),
    Importer("creature", _become, _stat_block, read_creatures, lambda creature: Found(bestiary()), _figures),
)
