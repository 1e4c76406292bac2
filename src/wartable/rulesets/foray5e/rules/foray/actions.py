"""Hands each of the foray's orders to its rule."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from wartable.kit import Fate, find, fold, named
from wartable.rulesets.foray5e.model.foray_orders import (
    ActionOrder,
    Condition,
    EndEffect,
    EndForay,
    Enter,
    ForayOptions,
    Heal,
    HitPoints,
    OwnHitPoints,
    Record,
    RowOrder,
    Rush,
    SetInitiative,
    Slot,
    Spend,
    Strike,
    TurnOrder,
    UpOrDown,
    Use,
)
from wartable.rulesets.foray5e.model.stat_block import Feature
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, Hero
from wartable.rulesets.foray5e.rules.foray import (
    actions_in_a_turn,
    by_hand,
    ending,
    opening,
    spellcasting,
    turns,
    victory_rush,
)
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import (
    spend_legendary_actions,
    use_ability,
    why_not_legendary,
    why_not_spend,
)
from wartable.rulesets.foray5e.rules.foray.attacks import strike, why_not_strike
from wartable.rulesets.foray5e.rules.foray.conditions import is_incapacitated
from wartable.rulesets.foray5e.rules.foray.effects import effect_of, use_effect, why_not_effect
from wartable.rulesets.foray5e.rules.foray.fighters import acting, fighters
from wartable.rulesets.foray5e.rules.foray.turns import why_no_turn

# Attacking and using abilities, which anyone in the foray can do in their turn or out of it.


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
        fate.tell("{} used {}.", fighter.name, feature.name)
        if feature.legendary_cost:
            spend_legendary_actions(foray, fighter, feature.legendary_cost, fate)


WhyNot = Callable[[Battlefield, Any], str | None]
CarryOut = Callable[[Battlefield, Any, Fate], None]

RULES: dict[type, tuple[WhyNot, CarryOut]] = {
    **dict.fromkeys(get_args(ActionOrder), (why_not, act)),
    **dict.fromkeys(get_args(TurnOrder), (turns.why_not, turns.take)),
    Enter: (by_hand.why_not_enter, by_hand.enter),
    Heal: (by_hand.why_not_heal, by_hand.heal),
    Condition: (by_hand.why_not_mark, by_hand.mark),
    HitPoints: (by_hand.why_not_change, by_hand.change),
    UpOrDown: (by_hand.why_not_say, by_hand.say),
    OwnHitPoints: (by_hand.why_not_own, by_hand.keep_own),
    EndEffect: (by_hand.why_not_end_effect, by_hand.end_effect),
    SetInitiative: (opening.why_not_set, opening.set_count),
    Slot: (spellcasting.why_not_mark_slot, spellcasting.mark_slot),
    Spend: (actions_in_a_turn.why_not_spend, actions_in_a_turn.spend),
    Rush: (victory_rush.why_not_rush, victory_rush.rush),
    ForayOptions: (opening.why_not_change, opening.change),
    EndForay: (ending.why_not_end, ending.end),
}
_OUT_OF_TURN = get_args(ActionOrder | Record | RowOrder | Spend | Rush)


def out_of_turn(state: Battlefield) -> Sequence[type]:
    return _OUT_OF_TURN if state.foray or state.rushing else ()
