"""Hands each of the foray's orders to its rule."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.foray import (
    acting,
    by_hand,
    ending,
    initiative,
    short_rest,
    turns,
    victory_rush,
    ways,
)
from wartable.rulesets.foray5e.rules.foray.orders import (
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
    Spend,
    TurnOrder,
    UpOrDown,
)
from wartable.rulesets.foray5e.rules.state import Battlefield

WhyNot = Callable[[Battlefield, Any], str | None]
CarryOut = Callable[[Battlefield, Any, Fate], None]

RULES: dict[type, tuple[WhyNot, CarryOut]] = {
    **dict.fromkeys(get_args(ActionOrder), (acting.why_not, acting.act)),
    **dict.fromkeys(get_args(TurnOrder), (turns.why_not, turns.take)),
    Enter: (by_hand.why_not_enter, by_hand.enter),
    Heal: (by_hand.why_not_heal, by_hand.heal),
    Condition: (by_hand.why_not_mark, by_hand.mark),
    HitPoints: (by_hand.why_not_change, by_hand.change),
    UpOrDown: (by_hand.why_not_say, by_hand.say),
    OwnHitPoints: (by_hand.why_not_own, by_hand.keep_own),
    EndEffect: (by_hand.why_not_end_effect, by_hand.end_effect),
    SetInitiative: (initiative.why_not_set, initiative.set_count),
    Spend: (short_rest.why_not_spend, short_rest.spend),
    Rush: (victory_rush.why_not_rush, victory_rush.rush),
    ForayOptions: (ways.why_not_change, ways.change),
    EndForay: (ending.why_not_end, ending.end),
}
_OUT_OF_TURN = get_args(ActionOrder | Record | RowOrder | Spend | Rush)


def out_of_turn(state: Battlefield) -> Sequence[type]:
    return _OUT_OF_TURN if state.foray or state.rushing else ()
