"""A unit's check, with its leaders, its standing modifiers and the traits on either side."""

from collections.abc import Sequence
from dataclasses import dataclass

from wartable.kit import Check, Fate, Modifier, signed
from wartable.rulesets.foray5e.model.cards import OPPOSED_BY, Rule
from wartable.rulesets.foray5e.model.figures import Stat
from wartable.rulesets.foray5e.model.scenario import StandingModifier
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.model.tables import RAISES
from wartable.rulesets.foray5e.rules.leadership import leader_bonus
from wartable.rulesets.foray5e.rules.trait_rules import in_force, remind, spend

# The GM's lasting bonuses and penalties on a unit, such as those of a marsh.


def ignores(unit: Unit, modifier: StandingModifier) -> bool:
    penalty = modifier.amount < 0 or modifier.edge == "disadvantage"
    return modifier.terrain and penalty and "ignore terrain" in unit.card.rules.at


def modifiers_on(unit: Unit, stat: Stat) -> list[StandingModifier]:
    found = []
    for modifier in unit.modifiers:
        if modifier.stat == stat and not ignores(unit, modifier):
            found.append(modifier)
    return found


def net_modifier(unit: Unit, stat: Stat) -> int:
    net = 0
    for modifier in modifiers_on(unit, stat):
        net += modifier.amount
    return net


def edges(unit: Unit, stat: Stat) -> tuple[list[str], list[str]]:
    """The standing reasons for advantage on a check, and those for disadvantage."""
    advantage: list[str] = []
    disadvantage: list[str] = []
    for modifier in modifiers_on(unit, stat):
        if modifier.edge:
            (advantage if modifier.edge == "advantage" else disadvantage).append(modifier.label)
    return advantage, disadvantage


def described(modifier: StandingModifier) -> str:
    amount = [f"{signed(modifier.amount)} {modifier.stat}"] if modifier.amount else []
    edge = [f"{modifier.edge} on {modifier.stat}"] if modifier.edge else []
    return ", ".join(amount + edge)


def why_not_modifier(modifier: StandingModifier) -> str | None:
    if modifier.edge and modifier.stat in ("Defense", "Toughness"):
        return f"{modifier.stat} is never rolled, so it takes an amount, not {modifier.edge}."
    return None if modifier.amount or modifier.edge else "A modifier needs an amount, advantage or disadvantage."


# A unit's stats as they count on the field.


def working(state: Battlefield, unit: Unit, stat: Stat, printed: int) -> list[Modifier]:
    """A stat as printed, and what its leaders and standing modifiers add."""
    parts: list[Modifier] = [(stat, printed)]
    for hero in state.heroes.values():
        if (lead := hero.leads) and lead.unit == unit.name and RAISES.get(lead.effect) == stat:
            parts.append((hero.name, leader_bonus(hero)))
    for modifier in modifiers_on(unit, stat):
        parts.append((modifier.label, modifier.amount))
    return parts


# The check, and what the traits on either side do to it.


@dataclass(slots=True)
class UnitCheck:
    """Working it out changes nothing, so the tactics can weigh the very roll that would be made."""

    kind: Check
    stat: str
    bonus: list[Modifier]
    against: list[Modifier]
    advantage: list[str]
    disadvantage: list[str]
    rollers_rules: Sequence[Rule] = ()  # those that have changed it
    defenders_rules: Sequence[Rule] = ()


def bend_by_defender(state: Battlefield, roll: UnitCheck, clash: Clash) -> None:
    roll.defenders_rules = in_force(state, clash.target, OPPOSED_BY[roll.stat], clash)
    for rule in roll.defenders_rules:
        if rule.does == "hinder":
            roll.disadvantage.append(rule.trait)
        else:
            roll.against.append((rule.trait, rule.amount or 0))


def bend_by_roller(state: Battlefield, roll: UnitCheck, unit: Unit, clash: Clash) -> None:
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


def make(state: Battlefield, roll: UnitCheck, unit: Unit, target: Unit | None, clash: Clash, fate: Fate) -> int:
    if unit.card.rules.reminders:
        remind(unit, roll.stat, clash, fate)
    if roll.rollers_rules:
        spend(state, unit, *roll.rollers_rules)
    if target and target.card.rules.reminders:
        remind(target, OPPOSED_BY[roll.stat], clash, fate)
    if target and roll.defenders_rules:
        spend(state, target, *roll.defenders_rules)
    return fate.check(roll.kind, unit, roll.bonus, roll.against, roll.advantage, roll.disadvantage, target)
