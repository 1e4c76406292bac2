"""Units that take the field after the battle opens."""

from wartable.core.fate import Fate
from wartable.core.signals import Arrives
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit


def take_the_field(state: Battlefield, unit: Unit, fate: Fate) -> None:
    unit.arrives = None
    state.place(unit, True)
    if state.phase == "orders" and state.orders_a_round is None:
        state.orders_left[unit.side] += 1
    fate.signal(Arrives(unit.name))


def arrive(state: Battlefield, unit: Unit, fate: Fate) -> None:
    fate.tell("{} takes the field for {}.", unit.name, state.sides[unit.side])
    take_the_field(state, unit, fate)


def arrivals(state: Battlefield, fate: Fate) -> None:
    for unit in state.units.values():
        if unit.arrives is not None and unit.arrives <= state.clock and unit.remaining:
            arrive(state, unit, fate)
