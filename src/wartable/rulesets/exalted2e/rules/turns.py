"""A unit's turn: its one action, with which it may move, and what each special character does apart from it."""

from wartable.kit import named
from wartable.rulesets.exalted2e.model.orders import Action
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.charms.using import CASTING_TICKS
from wartable.rulesets.exalted2e.rules.field import MARGIN, goal_named

ENGAGED = "An engaged unit can neither move nor shoot. It must disengage first."


def why_not_act_again(turn: Turn, unit: Unit) -> str | None:
    return f"{unit.name} already acted." if turn.acted else None


def why_not_act(state: Battlefield, turn: Turn, unit: Unit, order: Action) -> str | None:
    return why_not_act_again(turn, unit) or _why_not_move(state, unit, order)


def _why_not_move(state: Battlefield, unit: Unit, order: Action) -> str | None:
    names_a_point = order.x is not None or order.y is not None
    if order.toward is None and not names_a_point:
        return None
    if unit.engaged:
        return ENGAGED
    if unit.hesitating:
        return "A unit that is hesitating cannot move until its next action."
    if order.toward is None:
        if order.point is None:
            return "A point needs both x and y."
        return None if state.edges.hold(*order.point, MARGIN) else f"That is over {MARGIN} yards off the field."
    if names_a_point:
        return "A unit makes for a unit or a point, not both."
    goal_named(state, unit, order.toward)
    return None


def take_action(
    state: Battlefield, turn: Turn, unit: Unit, order: Action, name: str, speed: int, dv_penalty: int
) -> None:
    turn.acted = True
    unit.action, unit.next_tick, unit.dv_penalty = name, state.clock + speed, dv_penalty
    unit.heading = named("unit", order.toward, state.units).name if order.toward else order.point


def why_not_act_apart(state: Battlefield, turn: Turn, unit: Unit, person: Person) -> str | None:
    """For a special character's own attack, or what takes its place."""
    if person.name == unit.commander:
        return "A commander wears the unit, and acts through it."
    if person.role == "relay":
        return "A relay passes on orders, and has no attack or action of their own."
    if reason := why_not_while_casting(state, person):
        return reason
    return f"{person.name} acts once for each action of the unit." if person.name in turn.spent else None


def why_not_while_casting(state: Battlefield, person: Person) -> str | None:
    if state.clock < person.casting_until:
        return f"{person.name} is casting, and does nothing more for {CASTING_TICKS} ticks."
    return None


def why_not_move_apart(order: Action) -> str | None:
    return "Only the unit's own action can name somewhere to make for." if order.place else None
