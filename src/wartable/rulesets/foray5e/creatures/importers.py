"""Creatures for the builder: from the bestiary, or from a file or pasted text."""

import json
import re
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from importlib.resources import files
from typing import Any, TypeVar

from charset_normalizer import from_bytes
from pydantic import ValidationError

from wartable.kit import BadInput, Block, Creature, Fault, Found, Importer, Model, counted, explain, find, unused
from wartable.rulesets.foray5e.creatures.formats import databases, foundry, improved_initiative, pasted
from wartable.rulesets.foray5e.creatures.page import Page, Record
from wartable.rulesets.foray5e.creatures.reader import as_creature, read_page
from wartable.rulesets.foray5e.creatures.spells import Caster, cast, highest_slot, slots
from wartable.rulesets.foray5e.creatures.writer import blocks_of
from wartable.rulesets.foray5e.model.cards import seasoning_of
from wartable.rulesets.foray5e.model.fighters import hero_block, proficiency
from wartable.rulesets.foray5e.model.scenario import HeroSpec, UnitCardSpec
from wartable.rulesets.foray5e.model.spells import Spell, spells
from wartable.rulesets.foray5e.model.stat_block import CharacterSpec, CommanderSpec, FighterSpec
from wartable.rulesets.foray5e.model.tables import TABLES

# The bundled monsters of the SRDs. `scripts/make_bestiary.py` writes them.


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
    monsters = json.loads((files(__package__) / "bestiary.json").read_bytes())
    return [as_creature(each["block"], each["left_out"], each["source"]) for each in monsters]


def might_command(monster: Creature, ancestry: str) -> bool:
    words = {*ancestry.lower().split(), *_COMMANDERS_OF.get(ancestry.title(), ())}
    return monster.kind != "beast" and not words.isdisjoint(monster.name.lower().replace("-", " ").split())


# A file or pasted text: which format it is in, and each creature in it.


MOST_BYTES = 5 * 1024 * 1024
WHAT_IS_READ = (
    "Wartable reads a pasted stat block, and JSON from 5e-database, Open5e, Improved Initiative and Foundry VTT."
)
# Formats that are not read: JSON by a key that gives it away, and the rest by how the file starts.
_OTHER_JSON = {
    "baseHitPoints": "a character from D&D Beyond",
    "averageHitPoints": "a monster from D&D Beyond",
    "monster": "a bestiary from 5etools",
    "str": "a monster from 5etools",
    "attribs": "a character from Roll20",
    "schema_version": "a character from Roll20",
    "strPoints": "a monster from Tetra-cube's stat block generator",
    "stats": "a monster from CritterDB",
    "build": "a character from Pathbuilder",
    "pk": "one of Open5e's own data files, which keep the actions apart from the monsters",
    "token": "an actor from an old version of Foundry VTT",
    "sides": "a Wartable scenario",
}
_OTHER_FILES = {
    b"%PDF": "a PDF",
    b"PK\x03\x04": "a zip file or an office document",
    b"\x89PNG": "a picture",
    b"\xff\xd8\xff": "a picture",
    b"<": "a web page or XML, such as Fight Club's or Fantasy Grounds'",
}


def _not_read(what: str) -> str:
    return f"This looks like {what}, which is not read. {WHAT_IS_READ}"


def _page_of(record: Any) -> Page:
    if not isinstance(record, dict):
        raise BadInput("This is not a monster record.")
    for module in (foundry, improved_initiative):
        if all(sign in record for sign in module.SIGNS):
            page: Page = module.page_of(record)
            return page
    if any(sign in record for sign in databases.SIGNS):
        return databases.page_of(record)
    keys = {*record, *record["data"]} if isinstance(record.get("data"), dict) else set(record)
    other = next((what for key, what in _OTHER_JSON.items() if key in keys), None)
    raise BadInput(_not_read(other) if other else f"This is in no format that is known. {WHAT_IS_READ}")


def _number(written: str) -> float:
    """Some tools write 4 as 4.0."""
    number = float(written)
    return int(number) if number.is_integer() else number


def _records(text: str) -> list[Any]:
    try:
        data = json.loads(text, parse_float=_number)
    except json.JSONDecodeError as error:
        raise BadInput([Fault((), f"This is not JSON: {error.msg}.", line=error.lineno)]) from None
    except (ValueError, RecursionError):
        raise BadInput("This is not a JSON file of monsters.") from None
    if isinstance(data, list):
        return data
    if isinstance(data.get("results"), list):  # a page of replies from Open5e
        return list(data["results"])
    return improved_initiative.backed_up(data) or [data]


def _unread_pages(raw: bytes) -> Iterator[tuple[str, Callable[[], Page]]]:
    """Each creature's name, and how to get its page."""
    if len(raw) > MOST_BYTES:
        raise BadInput("A file of monsters is at most 5 MB.")
    if other := next((what for start, what in _OTHER_FILES.items() if raw.startswith(start)), None):
        raise BadInput(_not_read(other))
    # With no sample to judge, the first encoding that fits is taken.
    decoded = from_bytes(raw, steps=1, chunk_size=1, threshold=9, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    text = re.sub(r"(?m)^```.*", "", str(decoded or "")).strip()  # a chat puts what is copied from it in a fence
    if re.match(r"\[|\{(?!\{)", text):  # two braces open a stat block of Homebrewery
        for place, record in enumerate(_records(text), 1):
            name = record.get("name") or record.get("Name") if isinstance(record, dict) else None
            yield str(name or f"record {place}")[:80], partial(_page_of, record)
    elif blocks := pasted.stat_blocks(text):
        for lines in blocks:
            yield lines[0][:80], partial(pasted.page_of, lines)
    else:
        raise BadInput(f"No stat block was found: one has lines for its Armor Class and Hit Points. {WHAT_IS_READ}")


def read_creatures(raw: bytes) -> Found:
    """A record that cannot be read is skipped. Raises BadInput if none can."""
    creatures: dict[str, Creature] = {}
    skipped = []
    for name, page in _unread_pages(raw):
        try:
            creature = read_page(page())
        except ValidationError as refusal:
            skipped.append((name, " ".join(map(explain, refusal.errors()))))
        except BadInput as refusal:
            skipped.append((name, str(refusal)))
        except (ValueError, LookupError, TypeError, AttributeError, OverflowError):
            skipped.append(
                (name, "Its armor class, abilities or actions have a value that is missing or not a number.")
            )
        else:
            creature.data["name"] = unused(creature.name, creatures) if creature.name in creatures else creature.name
            creatures[creature.name] = creature
    if not creatures:
        first_of_each = {why: name for name, why in reversed(skipped)}
        faults = [Fault((), why, unit=name) for why, name in reversed(first_of_each.items())]
        raise BadInput(faults or "This file holds no monster.")
    return Found(list(creatures.values()), skipped)


# What the builder offers: a commander for a unit, characters for a side or a hero, and spells for a hero.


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
