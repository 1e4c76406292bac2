"""Standard, move, minor and free actions: what each order costs, and when a unit may take it."""

from wartable.rulesets.warfare4e.model.catalogue import ESCALADE, MELEE, RANGED
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.targets import why_not_armed

ACTIONS = ("standard", "move", "minor")
_PAID_WITH = {"standard": ("standard",), "move": ("move", "standard"), "minor": ("minor", "move", "standard")}
COSTS = {
    "attack": "standard",
    "shoot": "standard",
    "charge": "standard",
    "escalade": "standard",
    "march": "move",
    "double-time": "move",
    "shift": "move",
    "fortify": "minor",
    "disembark": "free",
    "take control": "free",
}
ATTACKS = {"attack": MELEE, "charge": MELEE, "shoot": RANGED, "escalade": ESCALADE}


def _payment(state: Battlefield, cost: str) -> str | None:
    """The least of the actions left that can be traded for one of this cost."""
    for action in _PAID_WITH[cost]:
        if action in state.now.actions:
            return action
    return None


def can_pay(state: Battlefield, lesser: str, keeping: str) -> bool:
    """Whether an action can be paid for without trading a greater one for it."""
    return _payment(state, lesser) not in (None, keeping)


def why_not_afford(state: Battlefield, unit: Unit, cost: str) -> str | None:
    if condition := unit.hindered("no actions"):
        return f"A unit that is {condition} takes no actions."
    if cost != "free" and state.now.acted and (condition := unit.hindered("one action")):
        return f"A unit that is {condition} has only one action."
    return None if cost == "free" or _payment(state, cost) else f"No {cost} action is left to {unit.name}."


def spend(state: Battlefield, cost: str) -> None:
    if cost != "free":
        now = state.now
        place = now.actions.index(_payment(state, cost))
        now.actions, now.acted = now.actions[:place] + now.actions[place + 1 :], True


def why_not_act(state: Battlefield, unit: Unit, verb: str) -> str | None:
    """Whatever the target or the square."""
    if reason := why_not_afford(state, unit, COSTS[verb]):
        return reason
    if verb in ATTACKS and (reason := why_not_armed(state, unit, ATTACKS[verb])):
        return reason
    if verb in ("attack", "shoot", "escalade", "take control"):
        return None
    if verb == "fortify" and not unit.card.fights:
        return "A transport cannot enter anything."
    if bool(unit.inside) != (verb == "disembark"):
        return (
            f"{unit.name} must disembark first."
            if unit.inside
            else "Only a unit that is inside something can disembark."
        )
    if condition := unit.hindered("cannot move"):
        return f"A unit that is {condition} cannot do that."
    return None
