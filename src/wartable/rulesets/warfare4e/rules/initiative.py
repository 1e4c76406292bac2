"""The order in which units take their turns."""

from dataclasses import replace

from wartable.kit import Dice, Fate, Total
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.reminders import remind

INITIATIVE, TIE = Total("Initiative"), Total("Initiative tie")
_D20 = Dice((20,))


def rank(unit: Unit) -> tuple[int, int]:
    """Sorts units into initiative order."""
    return -(unit.initiative or 0), -unit.card.initiative


def roll_initiative(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """Among those with the same total and modifier, one more die picks its place."""
    if unit.card.kind == "fortification":
        return
    remind(state, unit, "initiative", fate)
    unit.initiative = fate.total(INITIATIVE, unit, _D20, (("initiative", unit.card.initiative),))
    own, ranks = rank(unit), [rank(state.units[name]) for name in state.order]
    place = sum(other < own for other in ranks)
    if tied := ranks.count(own):
        roll = fate.total(TIE, unit, Dice((tied + 1,)))
        place += sum(roll <= face for face in range(1, tied + 1))  # each that it fails to beat goes before it
    state.order.insert(place, unit.name)


def sort_by_initiative(state: Battlefield) -> None:
    """Those who have had their turn in this round stay put, so that nobody gains or loses one."""
    acted = state.order.index(state.now.unit) + 1 if state.now.unit else 0
    state.order[acted:] = sorted(state.order[acted:], key=lambda name: rank(state.units[name]))
    state.reordered = acted > 0


def set_initiative(state: Battlefield, unit: Unit, count: int) -> None:
    unit.initiative = count
    sort_by_initiative(state)


def swap_places(state: Battlefield, one: Unit, other: Unit) -> None:
    """An effect still ends at the place where it would have. If either is acting, its actions are over."""
    swap = {one.name: other.name, other.name: one.name}
    state.order = [swap.get(name, name) for name in state.order]
    other.initiative, one.initiative = one.initiative, other.initiative
    for unit in state.units.values():
        unit.effects = [replace(each, whose=swap[each.whose]) if each.whose in swap else each for each in unit.effects]
    if state.now.unit in swap:
        state.now.unit, state.now.actions = swap[state.now.unit], ()
