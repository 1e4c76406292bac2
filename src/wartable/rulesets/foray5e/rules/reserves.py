"""Units that take the field after the battle opens, and those that leave it before it ends."""

from wartable.kit import Arrives, Fate
from wartable.rulesets.foray5e.model.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.casualties import take_off
from wartable.rulesets.foray5e.rules.foray.ending import review


def tell_of(unit: Unit, fate: Fate, text: str, *facts: str | int) -> None:
    """Logs a unit's numbers for those who may know them, which for a reserve is fewer."""
    if unit.arrives is None:
        fate.tell_numbers(unit.side, text, *facts)
    else:
        unit.tell_secret(fate, text, *facts)


def arrive(state: Battlefield, name: str, fate: Fate) -> None:
    unit = state.units[name]
    fate.tell("{} took the field for {}.", name, state.sides[unit.side])
    unit.arrives = None
    state.place(unit, True)
    if state.phase == "orders" and state.orders_a_round is None:
        state.orders_left[unit.side] += 1
    fate.signal(Arrives(name))


def arrivals(state: Battlefield, fate: Fate) -> None:
    for unit in state.units.values():
        if unit.arrives is not None and unit.arrives <= state.clock and unit.in_reserve:
            arrive(state, unit.name, fate)


def withdraw(state: Battlefield, name: str, fate: Fate) -> None:
    """Its commander goes with it. The heroes who led it stay."""
    unit = state.units[name]
    if unit.on_field:
        fate.tell("{} withdrew from the field.", name)
    else:
        tell_of(unit, fate, "{} will not come.", name)
    unit.left = "withdrawn"
    take_off(state, unit, fate)
    review(state, fate)
