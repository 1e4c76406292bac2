"""The stat block, and that of a player character."""

from dataclasses import dataclass

from wartable.kit import Dice
from wartable.rulesets.foray5e.model.classes import as_played
from wartable.rulesets.foray5e.model.figures import proficiency
from wartable.rulesets.foray5e.model.scenario import HeroSpec
from wartable.rulesets.foray5e.model.stat_block import (
    ABILITIES,
    Ability,
    DamageType,
    Feature,
    FighterSpec,
    SaveEffect,
    Weapon,
)

Move = Weapon | SaveEffect


@dataclass(frozen=True, slots=True)
class StatBlock:
    ac: int
    hp: int
    initiative: int
    saves: tuple[int, ...]  # Strength to Charisma: three physical, then three mental
    attacks: tuple[Weapon, ...]
    effects: tuple[SaveEffect, ...] = ()
    resistances: tuple[DamageType, ...] = ()
    immunities: tuple[DamageType, ...] = ()
    vulnerabilities: tuple[DamageType, ...] = ()
    nonmagical_resistances: tuple[DamageType, ...] = ()
    nonmagical_immunities: tuple[DamageType, ...] = ()
    condition_immunities: tuple[str, ...] = ()
    regeneration: int = 0
    regeneration_stopped_by: tuple[DamageType, ...] = ()
    legendary_actions: int = 0
    legendary_resistance: int = 0
    features: tuple[Feature, ...] = ()
    slots: tuple[int, ...] = ()  # from level 1 up

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.attacks + self.effects

    def save(self, ability: Ability) -> int:
        return self.saves[ABILITIES.index(ability)]


def six_saves(physical: int, mental: int) -> tuple[int, ...]:
    return (physical,) * 3 + (mental,) * 3


def as_typed(plain: StatBlock, typed: FighterSpec | None) -> StatBlock:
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
        tuple(typed.resistances),
        tuple(typed.immunities),
        tuple(typed.vulnerabilities),
        tuple(typed.nonmagical_resistances),
        tuple(typed.nonmagical_immunities),
        tuple(typed.condition_immunities),
        typed.regeneration or 0,
        tuple(typed.regeneration_stopped_by),
        typed.legendary_actions,
        typed.legendary_resistance,
        tuple(typed.features),
        tuple(typed.slots),
    )


def hero_block(hero: HeroSpec) -> StatBlock:
    level = hero.level or 1
    modifier = 3 + (level >= 4) + (level >= 8)
    count = 1 + (level >= 5) + (level >= 11)
    weapon = Weapon(bonus=proficiency(level) + modifier, damage=Dice((6, 6), modifier), count=count)
    return as_typed(StatBlock(15 + level // 5, 3 + 7 * level, 2, six_saves(2, 2), (weapon,)), as_played(hero))
