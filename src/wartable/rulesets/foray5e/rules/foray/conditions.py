"""A condition is a label that stays on a fighter until it is ended."""

from wartable.core.fate import Fate
from wartable.core.words import find
from wartable.rulesets.foray5e.rules.foray.fighters import fighter_named
from wartable.rulesets.foray5e.rules.orders import Condition
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter

MOST_CONDITIONS = 20


def afflict(target: Fighter, condition: str, fate: Fate) -> None:
    if not find(condition, target.conditions):
        target.conditions.append(condition)
    fate.tell("{}: {}.", target.name, condition)


def why_not(state: Battlefield, order: Condition) -> str | None:
    target = fighter_named(state, order.target)
    has_it = find(order.condition, target.conditions)
    if order.do == "end condition":
        return None if has_it else f"{target.name} does not have that condition."
    if has_it:
        return f"{target.name} already has that condition."
    if len(target.conditions) >= MOST_CONDITIONS:
        return f"Nobody has more than {MOST_CONDITIONS} conditions at once."
    return None


def mark(state: Battlefield, order: Condition, fate: Fate) -> None:
    target = fighter_named(state, order.target)
    if order.do == "condition":
        afflict(target, order.condition, fate)
    else:
        target.conditions.remove(find(order.condition, target.conditions) or order.condition)
        fate.tell("{}: no longer {}.", target.name, order.condition)
