"""A unit's check with all its sums done, and what the traits on either side do to it."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartable.core.dice import Check, Modifier
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rulebook import OPPOSED_BY, Rule
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.trait_rules import Clash, in_force, remind, spend


@dataclass(slots=True)
class Roll:
    """Working it out changes nothing, so the tactics can weigh the very roll that would be made."""

    kind: Check
    stat: str
    bonus: list[Modifier]
    against: list[Modifier]
    advantage: list[str]
    disadvantage: list[str]
    rollers_rules: Sequence[Rule] = ()  # those that have changed it
    defenders_rules: Sequence[Rule] = ()


def bend_by_defender(state: Battlefield, roll: Roll, clash: Clash) -> None:
    roll.defenders_rules = in_force(state, clash.target, OPPOSED_BY[roll.stat], clash)
    for rule in roll.defenders_rules:
        if rule.does == "hinder":
            roll.disadvantage.append(rule.trait)
        else:
            roll.against.append((rule.trait, rule.amount or 0))


def bend_by_roller(state: Battlefield, roll: Roll, unit: Unit, clash: Clash) -> None:
    """This comes last, since a unit may shrug off every disadvantage."""
    rules = roll.rollers_rules = in_force(state, unit, roll.stat, clash)
    for rule in rules:
        if rule.does == "add":
            roll.bonus.append((rule.trait, rule.amount or 0))
        elif rule.does == "advantage":
            roll.advantage.append(rule.trait)
        elif rule.does == "disadvantage":
            roll.disadvantage.append(rule.trait)
    if roll.disadvantage and any(rule.does == "no disadvantage" for rule in rules):
        roll.disadvantage.clear()


def make(state: Battlefield, roll: Roll, unit: Unit, target: Unit | None, clash: Clash, fate: Fate) -> int:
    if unit.card.rules.reminders:
        remind(unit, roll.stat, clash, fate)
    if roll.rollers_rules:
        spend(state, unit, *roll.rollers_rules)
    if target and target.card.rules.reminders:
        remind(target, OPPOSED_BY[roll.stat], clash, fate)
    if target and roll.defenders_rules:
        spend(state, target, *roll.defenders_rules)
    return fate.check(roll.kind, unit, roll.bonus, roll.against, roll.advantage, roll.disadvantage, target)
