"""A sorcerer stays behind the lines. They can leave the unit, or go to the front as a hero, who can fall back again.

Their attacks are in `own_attacks.py`, and the rating that they lend and their War cap in `units/traits.py`.
"""

from wartable.kit import Fate
from wartable.rulesets.exalted2e.model.orders import ChangeRole, Leave
from wartable.rulesets.exalted2e.model.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.field import member_named
from wartable.rulesets.exalted2e.rules.turns import why_not_act_apart
from wartable.rulesets.exalted2e.rules.units.slots import resize, step_out

LEAVING_TICKS = 3


def why_not_change_role(state: Battlefield, turn: Turn, unit: Unit, order: ChangeRole) -> str | None:
    return why_not_act_apart(state, turn, unit, member_named(state, unit, order.character))


def change_role(state: Battlefield, turn: Turn, unit: Unit, order: ChangeRole, fate: Fate) -> None:
    person = member_named(state, unit, order.character)
    turn.spent += (person.name,)
    state.new_roles[person.name] = role = "hero" if person.role == "sorcerer" else "sorcerer"
    way = "went to the front" if role == "hero" else "fell back"
    fate.tell("{} {}, to be a {} from the next action of {}.", person.name, way, role, unit.name)


def take_up_new_roles(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """As the unit's next action comes. One who has meanwhile come to command it stays as they are."""
    state.new_roles.pop(unit.commander, None)
    for name in unit.specials:
        if role := state.new_roles.pop(name, None):
            state.people[name].role, state.people[name].raised = role, 0
            fate.tell("{} became a {}.", name, role)
            resize(state, unit, unit.members, fate)  # a Charm that they keep up may have been holding its formation


def why_not_leave(state: Battlefield, turn: Turn, unit: Unit, order: Leave) -> str | None:
    person = member_named(state, unit, order.character)
    if reason := why_not_act_apart(state, turn, unit, person):
        return reason
    return None if person.role == "sorcerer" else "A hero breaks away by the Split action."


def leave(state: Battlefield, turn: Turn, unit: Unit, order: Leave, fate: Fate) -> None:
    sorcerer = member_named(state, unit, order.character)
    turn.spent += (sorcerer.name,)
    fate.tell("{} left {}, alone.", sorcerer.name, unit.name)
    unit.let_go(sorcerer)
    step_out(state, unit, sorcerer, fate).next_tick = state.clock + LEAVING_TICKS
    unit.mustered -= 1
    resize(state, unit, unit.members - 1, fate)
