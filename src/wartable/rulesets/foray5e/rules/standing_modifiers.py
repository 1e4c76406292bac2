"""The GM's lasting bonuses and penalties on a unit, such as those of a marsh."""

from wartable.core.words import signed
from wartable.rulesets.foray5e.prepare.figures import Stat
from wartable.rulesets.foray5e.prepare.scenario import StandingModifier
from wartable.rulesets.foray5e.rules.state import Unit


def ignores(unit: Unit, modifier: StandingModifier) -> bool:
    penalty = modifier.amount < 0 or modifier.edge == "disadvantage"
    return modifier.terrain and penalty and "ignore terrain" in unit.card.rules.at


def modifiers_on(unit: Unit, stat: Stat) -> list[StandingModifier]:
    return [modifier for modifier in unit.modifiers if modifier.stat == stat and not ignores(unit, modifier)]


def net_modifier(unit: Unit, stat: Stat) -> int:
    return sum(modifier.amount for modifier in modifiers_on(unit, stat)) if unit.modifiers else 0


def edges(unit: Unit, stat: Stat) -> tuple[list[str], list[str]]:
    """The standing reasons for advantage on a check, and those for disadvantage."""
    if not unit.modifiers:
        return [], []
    modifiers = modifiers_on(unit, stat)
    advantage = [modifier.label for modifier in modifiers if modifier.edge == "advantage"]
    disadvantage = [modifier.label for modifier in modifiers if modifier.edge == "disadvantage"]
    return advantage, disadvantage


def described(modifier: StandingModifier) -> str:
    amount = [f"{signed(modifier.amount)} {modifier.stat}"] if modifier.amount else []
    edge = [f"{modifier.edge} on {modifier.stat}"] if modifier.edge else []
    return ", ".join(amount + edge)


def why_not_modifier(modifier: StandingModifier) -> str | None:
    if modifier.edge and modifier.stat in ("Defense", "Toughness"):
        return f"{modifier.stat} is never rolled, so it takes an amount, not {modifier.edge}."
    return None if modifier.amount or modifier.edge else "A modifier needs an amount, advantage or disadvantage."
