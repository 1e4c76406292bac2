"""The Rally action: for a relay, a scattered dot or Endurance, or to reform a unit that has disbanded."""

from wartable.kit import Arrives, Deed, Fate, Modifiers
from wartable.rulesets.exalted2e.model.orders import Rally, Reform
from wartable.rulesets.exalted2e.model.state import Battlefield, Turn, Unit
from wartable.rulesets.exalted2e.rules.turns import take_action, why_not_act
from wartable.rulesets.exalted2e.rules.units.command import command_difficulty, command_roll
from wartable.rulesets.exalted2e.rules.units.magnitude import band, magnitude_of, middle
from wartable.rulesets.exalted2e.rules.units.merging_and_splitting import absorb
from wartable.rulesets.exalted2e.rules.units.relays import add_relay, effective_drill
from wartable.rulesets.exalted2e.rules.units.slots import resize, room, tell_of_drill, tell_of_size, thinned_to
from wartable.rulesets.exalted2e.rules.units.traits import traits


def why_not_rally(state: Battlefield, turn: Turn, unit: Unit, order: Rally) -> str | None:
    if reason := why_not_act(state, turn, unit, order):
        return reason
    if unit.alone:
        return "A character alone has no troops to rally."
    if order.what == "relay" and room(state, unit) <= 0:
        return "A new relay needs a free slot: a unit has two for each dot of Magnitude."
    if order.what == "troops" and not unit.scattered:
        return "A Rally restores only a dot that a rout check scattered."
    if order.what == "endurance" and unit.endurance >= unit.troops.endurance:
        return f"The Endurance of {unit.name} is full."
    return None


def restored_members(state: Battlefield, unit: Unit) -> int:
    """With one more dot: the middle of that band, but no more than it ever had."""
    dot = magnitude_of(unit.members, state.numbers) + 1
    return max(band(dot, state.numbers)[0], min(middle(dot, state.numbers), unit.mustered))


def rally(state: Battlefield, turn: Turn, unit: Unit, order: Rally, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Rally", state.numbers.rally_speed, state.numbers.rally_dv)
    drill = traits(state, unit).drill
    if not command_roll(state, unit, fate):
        fate.tell("{} failed to rally.", unit.name)
    elif order.what == "relay":
        add_relay(state, unit)
        fate.tell("{} rallied, and a soldier stepped up as a relay.", unit.name)
        tell_of_drill(state, unit, drill, fate)
    elif order.what == "troops":
        unit.scattered -= 1
        fate.tell("{} rallied the scattered troops.", unit.name)
        members = restored_members(state, unit)
        unit.mustered = max(unit.mustered, members)
        tell_of_size(state, unit, members, fate)
        resize(state, unit, members, fate)
    else:
        unit.endurance = min(unit.troops.endurance, unit.endurance + max(1, drill))
        fate.tell("{} rallied, and found a second wind.", unit.name)
        fate.tell_numbers(unit.side, "Endurance rose to {}.", unit.endurance)


def able_to_reform(state: Battlefield, troops: Unit) -> list[str]:
    """Those of its reformers who are still on the field."""
    people = [state.people[name] for name in troops.reformers] if troops.status == "scattered" else []
    return [person.name for person in people if not person.out and person.unit in state.units]


def why_not_reform(state: Battlefield, turn: Turn, unit: Unit, order: Reform) -> str | None:
    if reason := why_not_act(state, turn, unit, order):
        return reason
    troops = state.away.get(order.troops)
    if troops is None or troops.side != unit.side or troops.status != "scattered":
        return "Only a unit of this side that lies scattered can be reformed, and only once."
    if unit.commander not in troops.reformers:
        return "Only a unit's own sorcerers, or its commander, can reform it."
    return None if unit.alone else "Troops are reformed by a character who has no other unit to lead."


def _reformed_magnitude(state: Battlefield, troops: Unit) -> int:
    return max(1, magnitude_of(troops.members, state.numbers) - 1)


def reform_difficulty(state: Battlefield, troops: Unit) -> Modifiers:
    magnitude = _reformed_magnitude(state, troops)
    return command_difficulty(magnitude, effective_drill(troops.troops.drill, magnitude, len(troops.specials)))


def reform(state: Battlefield, turn: Turn, unit: Unit, order: Reform, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Rally", state.numbers.rally_speed, state.numbers.rally_dv)
    leader, troops = state.people[unit.commander], state.away[order.troops]
    if not command_roll(state, unit, fate, reform_difficulty(state, troops)):
        fate.tell("{} failed to reform {}.", leader.name, troops.name)
        return
    fate.tell("{} reformed {}, and took command.", leader.name, troops.name)
    leader.deeds += (Deed("reformed", troops.name),)
    state.units[troops.name] = state.away.pop(troops.name)
    troops.status, troops.reformed, troops.reformers, troops.formation = "fighting", True, (), "unordered"
    troops.commander, troops.x, troops.y = leader.name, unit.x, unit.y
    troops.wounds = troops.scattered = troops.next_tick = troops.dv_penalty = 0
    troops.attacked = False
    heading = unit.heading
    fate.signal(Arrives(troops.name))
    absorb(state, troops, unit, fate)
    members = min(troops.members, thinned_to(state, troops, _reformed_magnitude(state, troops)))
    tell_of_size(state, troops, members, fate)
    resize(state, troops, members, fate)
    if troops.status == "fighting":
        troops.heading = heading
