"""Attacking and using abilities, which anyone in the foray can do in their turn or out of it."""

from wartable.core.fate import Fate
from wartable.core.faults import named
from wartable.core.words import find, fold
from wartable.rulesets.foray5e.prepare.stat_block import Feature
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import spend_legendary_actions, why_not_legendary
from wartable.rulesets.foray5e.rules.foray.attacks import strike, why_not_strike
from wartable.rulesets.foray5e.rules.foray.conditions import is_incapacitated
from wartable.rulesets.foray5e.rules.foray.effects import effect_of, use_effect, why_not_effect
from wartable.rulesets.foray5e.rules.foray.fighters import acting, fighters
from wartable.rulesets.foray5e.rules.foray.orders import ActionOrder, Spend, Strike, Use
from wartable.rulesets.foray5e.rules.foray.short_rest import use_ability, why_not_spend
from wartable.rulesets.foray5e.rules.foray.turns import why_no_turn
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Foray, Hero


def _fighter(state: Battlefield, foray: Foray, order: ActionOrder) -> Fighter | None:
    return named("fighter", order.by, fighters(state, foray)) if order.by else acting(state, foray)


def _feature(fighter: Fighter, name: str) -> Feature | None:
    return next((feature for feature in fighter.block.features if fold(feature.name) == fold(name)), None)


def why_not(state: Battlefield, order: ActionOrder) -> str | None:
    if reason := why_no_turn(state):
        return reason
    foray = state.foray
    assert foray is not None
    if (fighter := _fighter(state, foray, order)) is None:
        return "It is initiative count 20: the commander summons reinforcements, or does not."
    if is_incapacitated(fighter):
        return f"{fighter.name} cannot act."
    if isinstance(order, Strike):
        return why_not_strike(state, foray, fighter, order)
    if effect := effect_of(fighter, order):
        return why_not_effect(state, foray, fighter, effect, order)
    if isinstance(fighter, Hero) and find(order.name, fighter.short_rest):
        return why_not_spend(state, Spend(fighter.name, order.name))
    if (feature := _feature(fighter, order.name)) is None:
        return f"{fighter.name} has no such ability."
    if feature.legendary_cost:
        return why_not_legendary(state, foray, fighter, feature.name, feature.legendary_cost)
    return None


def act(state: Battlefield, order: ActionOrder, fate: Fate) -> None:
    foray = state.foray
    assert foray is not None
    fighter = _fighter(state, foray, order)
    assert fighter is not None
    if order.by and fighter is not acting(state, foray):
        fate.tell("Out of turn:")
    if isinstance(order, Strike):
        strike(state, foray, fighter, order, fate)
    elif effect := effect_of(fighter, order):
        use_effect(state, foray, fighter, effect, order, fate)
    elif isinstance(order, Use) and isinstance(fighter, Hero) and find(order.name, fighter.short_rest):
        use_ability(state, foray, fighter, order, fate)
    elif feature := _feature(fighter, order.name):
        fate.tell("{} uses {}.", fighter.name, feature.name)
        if feature.legendary_cost:
            spend_legendary_actions(foray, fighter, feature.legendary_cost, fate)
