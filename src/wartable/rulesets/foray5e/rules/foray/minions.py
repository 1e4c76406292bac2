"""The minions: their stat block, what kills them, and reinforcements."""

from functools import lru_cache

from wartable.core.dice import Dice, Total
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.prepare.stat_block import Weapon
from wartable.rulesets.foray5e.rules.cards import Card
from wartable.rulesets.foray5e.rules.foray.stat_blocks import StatBlock, six_saves
from wartable.rulesets.foray5e.rules.orders import Cause
from wartable.rulesets.foray5e.rules.state import Battlefield, Foray, Unit
from wartable.rulesets.foray5e.rules.tables import TABLES

MINIONS = "Minions"
REINFORCEMENTS = Total("Reinforcements")


@lru_cache(1024)
def _minion(ac: int, power: int, die: int, physical: int, mental: int) -> StatBlock:
    return StatBlock(ac, 1, 0, six_saves(physical, mental), (Weapon(bonus=power, damage=Dice((die,), power)),))


def minion_block(card: Card, diminished: bool) -> StatBlock:
    die = 4 if card.type == "Levies" else TABLES.minion_dice[card.equipment or "Light"]
    mental = min(card.morale, 0) if diminished else card.morale
    # Traits can add up past what a stat block holds.
    return _minion(card.defense, max(-99, min(99, card.power)), die, card.toughness - 10, mental)


def minion_cap(state: Battlefield, unit: Unit) -> int:
    return unit.remaining if state.options.minion_cap == "remaining" else unit.card.size


def kills_minion(cause: Cause, damage: int) -> bool:
    return cause == "hit" or (cause == "failed save" and damage > 0)


def summon(state: Battlefield, foray: Foray, fate: Fate) -> None:
    unit = state.units[foray.unit]
    called = fate.total(REINFORCEMENTS, foray.commander, Dice((unit.card.size,)))
    come = min(called, minion_cap(state, unit) - foray.minions.hp)
    foray.minions.hp += come
    fate.tell("{} calls up more minions." if come else "{} calls, and no minion comes.", foray.commander.name)
    if come < called:
        fate.tell_numbers(unit.side, "There is room for only {} of the {}.", come, called)
    fate.tell_numbers(unit.side, "That makes {}.", foray.minions.hp)
