"""What leaders and the GM's standing modifiers add to a unit's stats."""

from wartable.core.dice import Modifier
from wartable.core.words import signed
from wartable.rulesets.foray5e.prepare.scenario import Effect, StandingModifier, Stat
from wartable.rulesets.foray5e.rules.stat_blocks import proficiency
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero, Unit

RAISES = {"lead from the front": "Attack", "surgical strike": "Power", "master strategist": "Toughness"}


def leader_bonus(hero: Hero) -> int:
    return 1 if hero.retainer else proficiency(hero.level) // 2


def gives(hero: Hero, effect: Effect) -> str:
    if effect in RAISES:
        return f"{signed(leader_bonus(hero))} {RAISES[effect]}"
    return "advantage on Morale" if effect == "bolster" else "disadvantage on an enemy’s Morale"


def ignores(unit: Unit, modifier: StandingModifier) -> bool:
    penalty = modifier.amount < 0 or modifier.edge == "disadvantage"
    return modifier.terrain and penalty and "Amphibious" in unit.card.traits


def working(state: Battlefield, unit: Unit, stat: Stat, printed: int) -> list[Modifier]:
    """A stat as printed, and all that is added to it."""
    parts: list[Modifier] = [(stat, printed)]
    if not (state.heroes or unit.modifiers):
        return parts
    for hero in state.heroes.values():
        if (lead := hero.leads) and lead.unit == unit.name and RAISES.get(lead.effect) == stat:
            parts.append((hero.name, leader_bonus(hero)))
    for modifier in unit.modifiers:
        if modifier.stat == stat and not ignores(unit, modifier):
            parts.append((modifier.label, modifier.amount))
    return parts


def edges(unit: Unit, stat: Stat) -> tuple[list[str], list[str]]:
    """The standing reasons for advantage on a check, and those for disadvantage."""
    reasons: tuple[list[str], list[str]] = ([], [])
    for modifier in unit.modifiers:
        if modifier.stat == stat and modifier.edge and not ignores(unit, modifier):
            reasons[modifier.edge == "disadvantage"].append(modifier.label)
    return reasons


def described(modifier: StandingModifier) -> str:
    amount = [f"{signed(modifier.amount)} {modifier.stat}"] if modifier.amount else []
    edge = [f"{modifier.edge} on {modifier.stat}"] if modifier.edge else []
    return ", ".join(amount + edge)


def flaw(modifier: StandingModifier) -> str | None:
    if modifier.edge and modifier.stat in ("Defense", "Toughness"):
        return f"{modifier.stat} is never rolled, so it takes an amount, not {modifier.edge}."
    return None if modifier.amount or modifier.edge else "A modifier needs an amount, advantage or disadvantage."
