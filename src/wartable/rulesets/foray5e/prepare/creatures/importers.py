"""What the builder offers: a commander for a unit, characters for a side or a hero, and spells for a hero."""

from dataclasses import replace
from typing import TypeVar

from pydantic import ValidationError

from wartable.core.creatures import Creature, Found
from wartable.core.explaining import explain
from wartable.core.faults import BadInput
from wartable.core.model import Model
from wartable.core.muster import Block, Importer
from wartable.core.words import counted, find
from wartable.rulesets.foray5e.prepare.creatures.bestiary import bestiary, might_command
from wartable.rulesets.foray5e.prepare.creatures.files import read_creatures
from wartable.rulesets.foray5e.prepare.creatures.page import Record
from wartable.rulesets.foray5e.prepare.creatures.spells import Caster, Spell, cast, highest_slot, slots, spells
from wartable.rulesets.foray5e.prepare.creatures.writer import blocks_of
from wartable.rulesets.foray5e.prepare.scenario import HeroSpec, UnitCardSpec
from wartable.rulesets.foray5e.prepare.stat_block import CharacterSpec, CommanderSpec, FighterSpec
from wartable.rulesets.foray5e.rules.cards import seasoning_of
from wartable.rulesets.foray5e.rules.foray.stat_blocks import hero_block, proficiency
from wartable.rulesets.foray5e.rules.tables import TABLES

M = TypeVar("M", bound=Model)


def _as(model: type[M], data: Record) -> M:
    """With those of the data's keys that the model has: a character can command, and a monster can be a hero."""
    try:
        return model.model_validate({key: value for key, value in data.items() if key in model.model_fields})
    except ValidationError as refusal:
        raise BadInput(" ".join(map(explain, refusal.errors()))) from None


def _filled(model: type[Model], data: Record) -> Record:
    return {key: value for key, value in _as(model, data).written().items() if value != []}


def _named_items(holder: Record, key: str) -> list[Record]:
    items = holder.get(key)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _same_name(one: Record, others: list[Record]) -> bool:
    return find(str(one.get("name")), [str(other.get("name")) for other in others]) is not None


def _stat_block(data: Record) -> list[Block]:
    return blocks_of(_as(CharacterSpec, data) if "level" in data else _as(CommanderSpec, data))


def _monsters_for(unit: Record) -> Found:
    ancestry = str(unit.get("ancestry") or "")
    monsters = [replace(monster, suggested=might_command(monster, ancestry)) for monster in bestiary()]
    if not unit:
        return Found(monsters)
    card = _as(UnitCardSpec, {"name": "Unit", "type": unit.get("type"), "experience": unit.get("experience")})
    crs = TABLES.commander_crs[seasoning_of(card.type, card.experience)]
    return Found(monsters, ratings=f"{crs[0]}-{crs[-1]}")


def _command(unit: Record, monster: Record) -> None:
    unit["commander"] = _filled(CommanderSpec, monster)


def _characters(raw: bytes) -> Found:
    """A backup holds the party among all its monsters."""
    found = read_creatures(raw)
    characters = [creature for creature in found.creatures if "cr" not in creature.data]
    if not characters or len(characters) == len(found.creatures):
        return found
    monsters = counted(len(found.creatures) - len(characters), "monster")
    return Found(characters, [*found.skipped, (monsters, "Only the characters in this file are offered as heroes.")])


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
    return _as(HeroSpec, {"name": "Hero", "level": hero.get("level") or 1})


def _spell_for(spell: Spell, caster: Caster) -> Creature:
    figures, left_out = cast(spell, caster), ["Whatever else the spell does is left to the GM."]
    if spell.level:
        figures["uses"] = max(1, slots(caster.level, spell.level))
        left_out.append("Its uses are a full caster's slots of its level. Lower them if other spells share those.")
    if spell.level > highest_slot(caster.level):
        left_out.append(f"A caster of level {caster.level} has no slot for it.")
    data = {"name": spell.name, "attacks" if "bonus" in figures else "effects": [figures]}
    kind = "healing" if spell.healing or spell.temporary_hp else "damage" if spell.damage else "control"
    summary = f"Level {spell.level}, {kind}" if spell.level else f"Cantrip, {kind}"
    return Creature(data, summary, left_out, kind, spell.level, spell.source)


def _spells_for(hero: Record) -> Found:
    plain = _plain_hero(hero)
    level, bonus = plain.level or 1, hero_block(plain).attacks[0].bonus
    caster = Caster(level, dc=8 + bonus, bonus=bonus, modifier=bonus - proficiency(level))
    return Found([_spell_for(spell, caster) for spell in spells()], ratings=f"0-{highest_slot(level)}")


def _spell_in_words(data: Record) -> list[Block]:
    _, *actions = blocks_of(_as(FighterSpec, data))
    return actions


def _learn(hero: Record, spell: Record) -> None:
    new = _filled(FighterSpec, {**spell, "name": None})
    del new["name"]
    if "attacks" in new and not hero.get("attacks"):
        # A hero who has an attack no longer gets the usual one, and a spell is cast in place of that.
        hero["attacks"] = [{"name": usual.name, **usual.written()} for usual in hero_block(_plain_hero(hero)).attacks]
    _merge(hero, new)


IMPORTERS = (
    Importer("commander", _command, _stat_block, read_creatures, _monsters_for),
    Importer("heroes", _join, _stat_block, _characters),
    Importer("sheet", _update, _stat_block, _characters),
    Importer("effects", _learn, _spell_in_words, catalogue=_spells_for),
)
