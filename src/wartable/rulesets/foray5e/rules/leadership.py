"""What a hero gives the unit that they lead, and whom they may lead or yell at."""

from wartable.core.words import signed
from wartable.rulesets.foray5e.prepare.scenario import Effect
from wartable.rulesets.foray5e.rules.foray.stat_blocks import proficiency
from wartable.rulesets.foray5e.rules.orders import LeadUnit
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero, Unit

RAISES = {"lead from the front": "Attack", "surgical strike": "Power", "master strategist": "Toughness"}


def leader_bonus(hero: Hero) -> int:
    return 1 if hero.retainer else proficiency(hero.level) // 2


def gives(hero: Hero, effect: Effect) -> str:
    if effect in RAISES:
        return f"{signed(leader_bonus(hero))} {RAISES[effect]}"
    return "advantage on Morale" if effect == "bolster" else "disadvantage on an enemy’s Morale"


def why_not_lead(state: Battlefield, hero: Hero, unit: Unit, effect: Effect) -> str | None:
    if unit.side != hero.side:
        return "A leader stands with a unit of their own side."
    if unit.card.type == "Fortification":
        return "A fortification cannot be led."
    for other in state.heroes.values():
        if other is not hero and other.leads and (other.leads.unit, other.leads.effect) == (unit.name, effect):
            return f"{other.name} already gives {unit.name} that. Leaders of one unit pick different effects."
    return None


def why_not_yell(state: Battlefield, hero: Hero, order: LeadUnit) -> str | None:
    if order.effect != "threatening yell":
        return "Only a threatening yell takes a target." if order.target else None
    if order.target is None:
        return "A threatening yell needs an enemy unit as its target."
    target = state.unit(order.target)
    if target.side == hero.side:
        return "A threatening yell is aimed at an enemy unit."
    return "A fortification never checks Morale." if target.card.type == "Fortification" else None
