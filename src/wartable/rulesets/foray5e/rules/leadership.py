"""Leading a unit, and the declarations in which each hero says what they will do."""

from wartable.kit import Fate, listed, signed
from wartable.rulesets.foray5e.model.figures import proficiency
from wartable.rulesets.foray5e.model.orders import Declaration, LeadUnit, MakeForay, Ready, StandAside
from wartable.rulesets.foray5e.model.scenario import Effect
from wartable.rulesets.foray5e.model.state import Battlefield, Hero, Leading, Unit
from wartable.rulesets.foray5e.model.tables import RAISES

# What a hero gives the unit that they lead, and whom they may lead or yell at.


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


# The start of a round: each hero leads a unit, makes the foray, or does neither.


def undeclared(state: Battlefield, side: int | None) -> list[Hero]:
    return [hero for hero in state.heroes.values() if hero.side == side and hero.hp and not hero.declared]


def party(state: Battlefield, side: int | None) -> list[Hero]:
    """The player characters who are on their feet."""
    return [hero for hero in state.heroes.values() if hero.side == side and hero.hp and not hero.retainer]


def why_not_foray(state: Battlefield, heroes: list[Hero], unit: Unit) -> str | None:
    if not heroes or heroes[0].retainer:
        return "Only player characters make forays."
    if unit.side == heroes[0].side:
        return "A foray is made against an enemy unit."
    if unit.card.type == "Fortification":
        return "A fortification has no commander to foray against."
    if unit.forayed and not (state.foray and state.foray.unit == unit.name):
        return f"A unit can be forayed against only once, and there has been a foray against {unit.name}."
    names = [hero.name for hero in heroes]
    for other in state.heroes.values():
        if other.hp and other.forays not in (None, unit.name) and other.name not in names:
            return f"Only one foray is open at a time, and {other.name} has declared against {other.forays}."
    return None


def _declaring(state: Battlefield, order: Declaration) -> list[Hero]:
    if isinstance(order, Ready):
        return undeclared(state, state.turn)
    return party(state, state.turn) if order.hero is None else [state.hero(order.hero)]


def why_not(state: Battlefield, order: Declaration) -> str | None:
    if state.phase != "declarations":
        return "Declarations are made at the start of a round."
    heroes = _declaring(state, order)
    for hero in heroes:
        if hero.side != state.turn:
            return f"The heroes of {state.sides[1 - hero.side]} are declaring now."
        if hero.removed:
            return f"{hero.name} is out of the battle."
        if not hero.hp:
            return f"{hero.name} is at 0 hit points, and neither forays nor leads until healed."
    if isinstance(order, LeadUnit):
        hero = heroes[0]
        return why_not_lead(state, hero, state.unit(order.unit), order.effect) or why_not_yell(state, hero, order)
    return why_not_foray(state, heroes, state.unit(order.target)) if isinstance(order, MakeForay) else None


def declare(state: Battlefield, order: Declaration, fate: Fate) -> None:
    heroes = _declaring(state, order)
    for hero in heroes:
        hero.declared = True
    if isinstance(order, Ready):
        return
    for hero in heroes:
        state.post(hero, None)
        hero.forays = None
    hero = heroes[0]
    if isinstance(order, MakeForay):
        target = state.unit(order.target).name
        for hero in heroes:
            hero.forays = target
        fate.tell("{} will foray against {}.", listed(hero.name for hero in heroes), target)
    elif isinstance(order, StandAside):
        fate.tell("{} stood aside.", hero.name)
    else:
        unit, yell = state.unit(order.unit).name, order.target and state.unit(order.target).name
        state.post(hero, Leading(unit, order.effect, yell or None))
        fate.tell("{} led {}: {} at {}." if yell else "{} led {}: {}.", hero.name, unit, order.effect, yell or "")
