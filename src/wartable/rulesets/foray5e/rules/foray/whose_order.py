"""Whose seat gives each of the foray's orders. A seat hurts foes, helps friends, and keeps its own."""

from wartable.rulesets.foray5e.model.foray_orders import (
    Condition,
    Doing,
    EndEffect,
    Enter,
    ForayOrder,
    ForceSave,
    Heal,
    HitPoints,
    Record,
    RowOrder,
    Rush,
    Spend,
    UpOrDown,
    Use,
)
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter
from wartable.rulesets.foray5e.rules.foray.by_hand import is_healing
from wartable.rulesets.foray5e.rules.foray.conditions import CONDITIONS, conditions_in
from wartable.rulesets.foray5e.rules.foray.effects import effect_of, entered, is_harmful
from wartable.rulesets.foray5e.rules.foray.fighters import doer, fighter_named


def _hurts(order: ForayOrder) -> bool | None:
    """False if it helps, and None if it may be done to friend and foe alike."""
    match order:
        case Enter() | EndEffect() | UpOrDown(do="down"):
            return True
        case Heal() | UpOrDown():
            return False
        case HitPoints() if order.change:
            return not is_healing(order)
        case Condition() if known := CONDITIONS.keys() & conditions_in(order.condition):
            hinders = known != {"Invisible"}
            return hinders if order.do == "condition" else not hinders
    return None


def _effect_hurts(fighter: Fighter, order: ForceSave | Use) -> bool | None:
    """An area catches friends too, so long as it is as the stat block has it."""
    effect, own = effect_of(fighter, order), entered(fighter, order.name)
    if effect is None or (own and own.area and own.model_dump() == effect.model_dump()):
        return None
    return is_harmful(effect)


def _wronged(state: Battlefield, order: ForayOrder, fighter: Fighter | None) -> Fighter | None:
    """A friend whom the order would hurt, or a foe whom it would help."""
    if isinstance(order, ForceSave | Use) and fighter:
        names, hurts = order.targets, _effect_hurts(fighter, order)
    elif isinstance(order, Record | RowOrder):
        names, hurts = [order.target], _hurts(order)
    else:
        return None
    if hurts is None:
        return None
    side = fighter.side if fighter else state.turn
    targets = [fighter_named(state, name) for name in names]
    friends = [each for each in targets if each.side == side and each is not fighter]
    foes = [each for each in targets if each.side != side]
    return next(iter(friends if hurts else foes), None)


def actor_of(state: Battlefield, order: ForayOrder) -> str | None:
    """The commander's and the minions' orders are their unit's."""
    if isinstance(order, Spend | Rush):
        return state.hero(order.hero).name
    by = order.by if isinstance(order, Doing) else None
    fighter = fighter_named(state, by or order.target) if isinstance(order, RowOrder) else doer(state, by)
    if fighter is None and state.foray and state.phase == "foray":
        return state.foray.unit
    if wronged := _wronged(state, order, fighter):
        may_be_their_own_doing = fighter is None and wronged.side == state.turn
        return wronged.name if may_be_their_own_doing else state.sides[wronged.side]
    return (fighter.unit or fighter.name) if fighter else None
