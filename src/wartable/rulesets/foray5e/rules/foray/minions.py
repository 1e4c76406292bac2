"""The minions: their stat block, Minion Resilience, and reinforcements. `foray.minions.hp` is how many there are."""

from wartable.kit import Dice, Fate, Total, counted
from wartable.rulesets.foray5e.cache import kept_for_each
from wartable.rulesets.foray5e.model.cards import Card
from wartable.rulesets.foray5e.model.fighters import StatBlock, six_saves
from wartable.rulesets.foray5e.model.foray_orders import Cause
from wartable.rulesets.foray5e.model.stat_block import Weapon
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, InitiativeCount, Unit
from wartable.rulesets.foray5e.model.tables import TABLES
from wartable.rulesets.foray5e.rules.foray.conditions import is_incapacitated

MINIONS = "Minions"
REINFORCEMENTS = Total("Reinforcements")
CALL_FOR_REINFORCEMENTS = InitiativeCount(20, None)


@kept_for_each
def minion_block(card: Card, diminished: bool) -> StatBlock:
    """The weight of a unit's numbers makes no one of them better or worse."""
    die = 4 if card.type == "Levies" else TABLES.minion_dice[card.equipment or "Light"]
    mental = min(card.morale, 0) if diminished else card.morale
    power = max(-99, min(99, card.power - card.weight))  # traits can add up past what a stat block holds
    weapon = Weapon(bonus=power, damage=Dice((die,), power))
    return StatBlock(card.defense - card.weight, 1, 0, six_saves(card.toughness - card.weight - 10, mental), (weapon,))


def minion_cap(state: Battlefield, unit: Unit) -> int:
    if unit.card.is_lone:
        return 0
    return unit.remaining if state.options.minion_cap == "remaining" else unit.card.size


def is_counting_minions(state: Battlefield) -> bool:
    return state.options.foray_way != "own mat" or state.options.count_minions


def each_minion(foray: Foray) -> list[Fighter]:
    """Those with no condition come first. They are all alike, so the one fighter stands for each of them."""
    return [foray.minions] * (foray.minions.hp - len(foray.marked)) + foray.marked


def yet_to_attack(foray: Foray, made: int) -> list[Fighter]:
    """The minions who can still attack, once so many have."""
    if not foray.marked:
        return [foray.minions] * (foray.minions.hp - made)
    return [minion for minion in each_minion(foray) if not is_incapacitated(minion)][made:]


def single_out(foray: Foray, minion: Fighter) -> Fighter:
    """The minion as a fighter of its own, which can be given a condition."""
    if minion is foray.minions:
        minion = Fighter(name=MINIONS, side=minion.side, block=minion.block, hp=1, unit=minion.unit)
        foray.marked.append(minion)
    return minion


def kills_minion(cause: Cause, damage: int) -> bool:
    return cause == "hit" or (cause == "failed save" and damage > 0)


def kill_minions(foray: Foray, by: Fighter | None, killed: list[Fighter], fate: Fate) -> None:
    foray.minions.hp -= len(killed)
    foray.marked = [minion for minion in foray.marked if not any(minion is each for each in killed)]
    if by and by.side != foray.minions.side:
        by.dealt += len(killed)
    fate.tell("{} down.", counted(len(killed), "minion went", "minions went"))


def regroup(foray: Foray) -> None:
    """A minion who has no condition left is one of the crowd again."""
    foray.marked = [minion for minion in foray.marked if minion.conditions][: foray.minions.hp]
    for minion in foray.marked:
        minion.block = foray.minions.block


def follow_the_unit(state: Battlefield, foray: Foray, unit: Unit, fate: Fate) -> None:
    """The minions' figures and their greatest number change with the unit's card."""
    minions = foray.minions
    minions.block = minion_block(unit.card, unit.diminished)
    if minions.hp > (most := minion_cap(state, unit)):
        fate.tell_numbers(unit.side, "The minions dropped from {} to {}, with their unit.", minions.hp, most)
        minions.hp = most
    if foray.marked:
        regroup(foray)


def summon(state: Battlefield, foray: Foray, fate: Fate) -> None:
    unit = state.units[foray.unit]
    called = fate.total(REINFORCEMENTS, foray.commander, Dice((unit.card.size,)))
    if state.options.foray_way == "own mat":
        foray.summoned = called
    if not is_counting_minions(state):
        fate.tell("{} called up more minions.", foray.commander.name)
        fate.tell_numbers(unit.side, "{} came, up to {} in play.", called, minion_cap(state, unit))
        return
    come = min(called, minion_cap(state, unit) - foray.minions.hp)
    foray.minions.hp += come
    fate.tell("{} called up more minions." if come else "{} called, and no minion came.", foray.commander.name)
    if come < called:
        fate.tell_numbers(unit.side, "There was room for only {} of the {}.", come, called)
    fate.tell_numbers(unit.side, "That made {}.", foray.minions.hp)
