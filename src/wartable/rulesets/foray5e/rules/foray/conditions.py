"""Conditions and saving throws."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from difflib import get_close_matches

from wartable.kit import Check, Choice, Fate, find, fold, remembered
from wartable.rulesets.foray5e.model.scenario import Edge
from wartable.rulesets.foray5e.model.stat_block import ABILITIES, Ability
from wartable.rulesets.foray5e.model.state import Affliction, Fighter

# What each condition does. One that is not listed here is a label, which the table applies.


@dataclass(frozen=True)
class Effects:
    words: str
    attacks_with: Edge | None = None
    attacked_with: Edge | None = None
    incapacitated: bool = False
    held_fast: bool = False  # it cannot move, and so cannot stand up
    fails_saves: tuple[str, ...] = ()
    hindered_saves: tuple[str, ...] = ()  # made at disadvantage
    helpless: bool = False  # a hit from beside it is critical


def _out_cold(words: str = "", helpless: bool = False) -> Effects:
    return Effects(
        f"Loses its turns, fails Strength and Dexterity saves, and is attacked with advantage.{words}",
        attacked_with="advantage",
        incapacitated=True,
        fails_saves=("Strength", "Dexterity"),
        helpless=helpless,
    )


_HELPLESS = _out_cold(" A hit from beside it is critical.", helpless=True)
CONDITIONS = {
    "Blinded": Effects("Attacks at disadvantage, and is attacked with advantage.", "disadvantage", "advantage"),
    "Charmed": Effects("Cannot attack whoever charmed it."),
    "Deafened": Effects("Hears nothing."),
    "Exhaustion": Effects("The table applies its level."),
    "Frightened": Effects("Attacks at disadvantage.", "disadvantage"),
    "Grappled": Effects("Cannot move.", held_fast=True),
    "Incapacitated": Effects("Loses its turns.", incapacitated=True),
    "Invisible": Effects("Attacks with advantage, and is attacked at disadvantage.", "advantage", "disadvantage"),
    "Paralyzed": _HELPLESS,
    "Petrified": _out_cold(" It resists all damage, and poison does nothing."),
    "Poisoned": Effects("Attacks at disadvantage.", "disadvantage"),
    "Prone": Effects(
        "Attacks at disadvantage. It is attacked with advantage from beside it, and at disadvantage from afar.",
        "disadvantage",
        "advantage",
    ),
    "Restrained": Effects(
        "Cannot move, attacks and makes Dexterity saves at disadvantage, and is attacked with advantage.",
        "disadvantage",
        "advantage",
        held_fast=True,
        hindered_saves=("Dexterity",),
    ),
    "Stunned": _out_cold(),
    "Unconscious": _HELPLESS,
}
_LABEL = Effects("The table applies it.")
_OTHER_SPELLINGS = {
    "paralysed": "Paralyzed",
    "paralysis": "Paralyzed",
    "blind": "Blinded",
    "deaf": "Deafened",
    "exhausted": "Exhaustion",
}
_A_SLIP = 0.8  # a word that is this like a condition was probably meant for it
_QUOTES = ('"', "'", "“", "‘")


def _known(word: str) -> str | None:
    return find(word, CONDITIONS) or _OTHER_SPELLINGS.get(fold(word))


@remembered
def conditions_in(written: str) -> tuple[str, ...]:
    """Several may be written together, as in "charmed and incapacitated". A label stays as it was written."""
    parts = [part.strip() for part in re.split(r",\s*and\b|,|\band\b|&", written) if part.strip()]
    return tuple(_known(part) or part for part in parts) if any(map(_known, parts)) else (written,)


def why_misspelt(written: str) -> str | None:
    """A slip of the keys would otherwise make a label, which does nothing."""
    for label in conditions_in(written):
        if label in CONDITIONS or label.startswith(_QUOTES):
            continue
        if near := get_close_matches(label.capitalize(), CONDITIONS, n=1, cutoff=_A_SLIP):
            return f"Unknown condition '{label}'. Did you mean '{near[0]}'? For a label of your own, put it in quotes."
    return None


def is_named(condition: Affliction, names: Iterable[str]) -> bool:
    return any(find(name, conditions_in(condition.name)) for name in names)


def effects_of(condition: str) -> Effects:
    return CONDITIONS.get(condition, _LABEL)


def effects_on(fighter: Fighter) -> dict[str, Effects]:
    """A PC at 0 hit points is Unconscious, and whoever is Unconscious is Prone."""
    names = [condition.name for condition in fighter.conditions] + ([] if fighter.hp else ["Unconscious"])
    if "Unconscious" in names and not is_immune(fighter, "Prone"):
        names.append("Prone")
    return {name: effects_of(name) for name in names}


def has(fighter: Fighter, condition: str) -> bool:
    return any(each.name == condition for each in fighter.conditions)


def is_incapacitated(fighter: Fighter) -> bool:
    if not fighter.conditions:
        return not fighter.hp
    return any(effects.incapacitated for effects in effects_on(fighter).values())


def is_immune(fighter: Fighter, condition: str) -> bool:
    stone = condition == "Poisoned" and has(fighter, "Petrified")
    return stone or any(find(condition, conditions_in(immunity)) for immunity in fighter.block.condition_immunities)


def is_charmed_by(fighter: Fighter, other: Fighter) -> bool:
    return any(each.name == "Charmed" and each.source == other.name for each in fighter.conditions)


def edges(attacker: Fighter, target: Fighter, afar: bool = False) -> tuple[list[str], list[str]]:
    """The reasons for advantage on an attack roll, and those for disadvantage."""
    reasons: dict[Edge | None, list[str]] = {"advantage": [], "disadvantage": [], None: []}
    for name, effects in effects_on(attacker).items():
        reasons[effects.attacks_with].append(name)
    for name, effects in effects_on(target).items():
        edge: Edge | None = "disadvantage" if afar and name == "Prone" else effects.attacked_with
        reasons[edge].append(f"target {name}")
    return reasons["advantage"], reasons["disadvantage"]


def is_helpless(fighter: Fighter) -> bool:
    return any(effects.helpless for effects in effects_on(fighter).values())


# Saving throws, and Legendary Resistance.


_SAVES = {ability: Check(f"{ability} save", opposed=True) for ability in ABILITIES}


def resistances_left(fighter: Fighter) -> int:
    return max(0, fighter.block.legendary_resistance - fighter.legendary_resistance_spent)


def _resists(fighter: Fighter, what: str, fate: Fate) -> bool:
    left = resistances_left(fighter)
    if not left:
        return False
    prompt = f"{fighter.name} failed the save for {what}. Use Legendary Resistance ({left} left)?"
    options = ("Use Legendary Resistance", "Fail the save")
    whose = fighter.unit or fighter.name
    if fate.choose(Choice("legendary resistance", fighter.side, prompt, options, reaction=True, unit=whose)):
        return False
    fighter.legendary_resistance_spent += 1
    fate.tell("{} used Legendary Resistance.", fighter.name)
    return True


def saves(fighter: Fighter, ability: Ability, dc: int, what: str, fate: Fate) -> bool:
    conditions = effects_on(fighter).items()
    if helpless := next((name for name, effects in conditions if ability in effects.fails_saves), None):
        fate.tell("{} ({}) could pass no {} save.", fighter.name, helpless, ability)
        return _resists(fighter, what, fate)
    disadvantage = [name for name, effects in conditions if ability in effects.hindered_saves]
    bonus = ((ability, fighter.block.save(ability)),)
    passed = fate.check(_SAVES[ability], fighter, bonus, (("DC", dc),), (), disadvantage)
    return bool(passed) or _resists(fighter, what, fate)
