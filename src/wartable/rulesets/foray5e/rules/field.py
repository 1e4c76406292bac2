"""Arriving, engaging, leaving the field, and the defeat that may follow."""

from wartable.core.fate import Fate
from wartable.core.state import Outcome
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit


def arrive(state: Battlefield, unit: Unit, fate: Fate) -> None:
    unit.arrives = None
    state.place(unit, True)
    if state.phase == "orders" and state.orders_a_round is None:
        state.orders_left[unit.side] += 1
    fate.tell("{} takes the field for {}.", unit.name, state.sides[unit.side])


def engage(charger: Unit, target: Unit, fate: Fate) -> None:
    charger.charged = target.name
    charger.engaged.append(target.name)
    target.engaged.append(charger.name)
    fate.tell("The two are engaged.")


def part(one: Unit, other: Unit) -> None:
    for unit, enemy in ((one, other), (other, one)):
        unit.engaged.remove(enemy.name)
        if unit.charged == enemy.name:
            unit.charged = None


def release(state: Battlefield, unit: Unit) -> None:
    """Ends every engagement of a unit."""
    for name in list(unit.engaged):
        part(unit, state.units[name])


def take_off(state: Battlefield, unit: Unit) -> None:
    unit.remaining = 0
    state.place(unit, False)
    release(state, unit)
    for hero in state.heroes.values():
        if hero.leads and unit.name in (hero.leads.unit, hero.leads.target):
            hero.leads, hero.declared = None, False
        if hero.forays == unit.name:
            hero.forays, hero.declared = None, False


def _defeat(state: Battlefield, side: int) -> str | None:
    if state.troops(side) and state.options.victory == "units":
        return None
    troops = [unit for unit in state.units.values() if unit.side == side and unit.card.type != "Fortification"]
    if not any(unit.remaining for unit in troops):
        return f"The last unit of {state.sides[side]} is gone."
    if state.options.victory == "infantry":
        infantry = [unit.remaining for unit in troops if unit.card.type == "Infantry"]
        if infantry and not any(infantry):
            return f"The last infantry of {state.sides[side]} is gone."
    return None


def defeat(state: Battlefield) -> Outcome | None:
    first, second = _defeat(state, 0), _defeat(state, 1)
    if first and second:
        return Outcome(None, "Both sides are beaten.")
    return Outcome(1 if first else 0, reason) if (reason := first or second) else None
