"""A hero fights in the front rank: they follow up the unit's attack, and can usurp its command."""

from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.rules.names import member_named
from wartable.rulesets.exalted2e.rules.orders import Usurp
from wartable.rulesets.exalted2e.rules.slots import resize
from wartable.rulesets.exalted2e.rules.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.succession import take_command
from wartable.rulesets.exalted2e.rules.turns import take_action, why_not_act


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
    fate.tell("{} is now one of its heroes.", deposed.name)
    resize(state, unit, unit.members, fate)
