"""A hero fights in the front rank: they follow up the unit's attack, and can usurp its command."""

from wartable.kit import Fate
from wartable.rulesets.exalted2e.model.orders import Usurp
from wartable.rulesets.exalted2e.model.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.field import member_named
from wartable.rulesets.exalted2e.rules.turns import take_action, why_not_act
from wartable.rulesets.exalted2e.rules.units.slots import resize
from wartable.rulesets.exalted2e.rules.units.succession import take_command


def why_not_follow_up(turn: Turn, target: Unit) -> str | None:
    if turn.target is None:
        return "A hero strikes only after the unit attacks, and at the same target."
    if turn.target != target.name:
        return "A hero attacks only the unit's target. For another, they must break away."
    return None


def why_not_usurp(state: Battlefield, turn: Turn, unit: Unit, order: Usurp) -> str | None:
    person = member_named(state, unit, order.character)
    if person.name == unit.commander:
        return f"{person.name} is already in command."
    if person.role != "hero":
        return "Only a hero can take command in battle."
    return why_not_act(state, turn, unit, order)


def usurp(state: Battlefield, turn: Turn, unit: Unit, order: Usurp, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Usurp", 3, 1)
    deposed = state.people[unit.commander]
    take_command(unit, member_named(state, unit, order.character), fate)
    deposed.role, deposed.raised = "hero", 0
    unit.take_in(deposed)
    fate.tell("{} became one of the unit's heroes.", deposed.name)
    resize(state, unit, unit.members, fate)
