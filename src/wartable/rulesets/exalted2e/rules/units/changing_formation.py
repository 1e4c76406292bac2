"""The Change formation action."""

from wartable.kit import Fate, Modifier
from wartable.rulesets.exalted2e.model.orders import ChangeFormation
from wartable.rulesets.exalted2e.model.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.turns import take_action, why_not_act
from wartable.rulesets.exalted2e.rules.units.command import command_roll, own_difficulty
from wartable.rulesets.exalted2e.rules.units.formations import effects_of
from wartable.rulesets.exalted2e.rules.units.traits import traits

FORMATION_TICKS = 5


def why_not_change_formation(state: Battlefield, turn: Turn, unit: Unit, order: ChangeFormation) -> str | None:
    if reason := why_not_act(state, turn, unit, order):
        return reason
    if unit.alone:
        return "A character alone has no formation."
    if order.formation == unit.formation:
        return f"That is already the formation of {unit.name}."
    if order.formation not in traits(state, unit).formations:
        least = effects_of(order.formation, state.numbers).least_drill
        return f"{order.formation.capitalize()} formation needs an effective Drill of {least}."
    return None


def formation_difficulty(state: Battlefield, unit: Unit) -> list[Modifier]:
    return [*own_difficulty(state, unit), ("engaged", 2) if unit.engaged else ("under attack", int(unit.attacked))]


def change_formation(state: Battlefield, turn: Turn, unit: Unit, order: ChangeFormation, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Change formation", FORMATION_TICKS, 1)
    if command_roll(state, unit, fate, formation_difficulty(state, unit)):
        unit.formation = order.formation
        fate.tell("{} changed to {} formation.", unit.name, order.formation)
    else:
        fate.tell("{} failed to change to {} formation.", unit.name, order.formation)
