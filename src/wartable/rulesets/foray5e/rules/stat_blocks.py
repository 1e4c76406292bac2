"""The stat blocks of a foray: commanders, minions and player characters."""

from dataclasses import dataclass
from functools import lru_cache

from wartable.core.dice import Dice
from wartable.rulesets.foray5e.prepare.scenario import ABILITIES, Ability, FighterSpec, HeroSpec, SaveEffect, Weapon
from wartable.rulesets.foray5e.rules.cards import Card
from wartable.rulesets.foray5e.rules.tables import TABLES

MINIONS = "Minions"


@dataclass(frozen=True, slots=True)
class StatBlock:
    ac: int
    hp: int
    initiative: int
    saves: tuple[int, ...]  # Strength to Charisma: three physical, then three mental
    attacks: tuple[Weapon, ...]
    effects: tuple[SaveEffect, ...] = ()

    def save(self, ability: Ability) -> int:
        return self.saves[ABILITIES.index(ability)]


def _saves(physical: int, mental: int) -> tuple[int, ...]:
    return (physical,) * 3 + (mental,) * 3


def _as_typed(plain: StatBlock, typed: FighterSpec | None) -> StatBlock:
    if typed is None:
        return plain
    saves = [getattr(typed.saves, ability.lower(), None) for ability in ABILITIES]
    return StatBlock(
        plain.ac if typed.ac is None else typed.ac,
        typed.hp or plain.hp,
        plain.initiative if typed.initiative is None else typed.initiative,
        tuple(usual if save is None else save for usual, save in zip(plain.saves, saves, strict=True)),
        tuple(typed.attacks) or plain.attacks,
        tuple(typed.effects),
    )


def proficiency(level: int) -> int:
    return 2 + (level - 1) // 4


def hero_block(hero: HeroSpec) -> StatBlock:
    level = hero.level or 1
    modifier = 3 + (level >= 4) + (level >= 8)
    count = 1 + (level >= 5) + (level >= 11)
    weapon = Weapon(bonus=proficiency(level) + modifier, damage=Dice((6, 6), modifier), count=count)
    return _as_typed(StatBlock(15 + level // 5, 3 + 7 * level, 2, _saves(2, 2), (weapon,)), hero)


def cr_band(card: Card) -> tuple[int, int]:
    suggested = TABLES.commander_crs[card.seasoning]
    return suggested[0], suggested[-1]


def commander_cr(card: Card) -> float:
    if card.commander and (cr := card.commander.cr) is not None:
        return int(cr) if cr == int(cr) else cr
    return TABLES.commander_crs[card.seasoning][min(card.size, 12) // 2 - 2]


def commander_name(card: Card) -> str:
    return (card.commander and card.commander.name) or "Commander"


def written_cr(cr: float) -> str:
    return {0.125: "1/8", 0.25: "1/4", 0.5: "1/2"}.get(cr, f"{cr:g}")


@lru_cache(32)
def plain_monster(cr: float) -> StatBlock:
    ac, hp, bonus, count, damage = TABLES.monsters[max(1, min(20, int(cr)))]
    return StatBlock(ac, hp, 2, _saves(bonus, bonus // 2), (Weapon(bonus=bonus, damage=damage, count=count),))


def commander_block(card: Card) -> StatBlock:
    return _as_typed(plain_monster(commander_cr(card)), card.commander)


@lru_cache(1024)
def _minion(ac: int, power: int, die: int, physical: int, mental: int) -> StatBlock:
    return StatBlock(ac, 1, 0, _saves(physical, mental), (Weapon(bonus=power, damage=Dice((die,), power)),))


def minion_block(card: Card, diminished: bool) -> StatBlock:
    die = 4 if card.type == "Levies" else TABLES.minion_dice[card.equipment or "Light"]
    mental = min(card.morale, 0) if diminished else card.morale
    # Traits can add up past what a stat block holds.
    return _minion(card.defense, max(-99, min(99, card.power)), die, card.toughness - 10, mental)
