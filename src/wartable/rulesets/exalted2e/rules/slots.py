"""A unit's size, and its slots. Special characters stay in a unit that shrinks, until the battle ends."""

from wartable.core.fate import Choice, Fate
from wartable.rulesets.exalted2e.rules.breaking_up import destroy, step_out
from wartable.rulesets.exalted2e.rules.magnitude import band, magnitude_of, middle, slots_of
from wartable.rulesets.exalted2e.rules.relays import rejoin_the_ranks, relays_needed
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits

DROP_A_RELAY = "Nobody: a relay rejoins the ranks"


def room(state: Battlefield, unit: Unit) -> int:
    """Its free slots, or below 0 if it has too many special characters."""
    return slots_of(unit.members, state.numbers) - len(unit.specials)


def thinned_to(state: Battlefield, unit: Unit, magnitude: int) -> int:
    """Its members at a lower Magnitude: the middle of that band, or as many more as its characters need."""
    characters = len(unit.specials) + 1
    return min(max(middle(magnitude, state.numbers), characters), band(magnitude, state.numbers)[1])


def _is_overfull(state: Battlefield, unit: Unit, new: bool) -> bool:
    """A `new` unit, from a merge or a split, keeps to its slots. Any other need only have the members."""
    return room(state, unit) < 0 if new else len(unit.specials) >= unit.members


def _shed_one(state: Battlefield, unit: Unit, fate: Fate) -> None:
    relays = state.specials(unit, "relay")
    others = [name for name in unit.specials if state.people[name].role != "relay"]
    if others and len(relays) <= relays_needed(magnitude_of(unit.members, state.numbers)):
        prompt = f"{unit.name} has no room for all its special characters. Who leaves?"
        options = (*others, DROP_A_RELAY) if relays else tuple(others)
        taken = fate.choose(Choice("leaver", unit.side, prompt, options, unit=unit.name))
        if taken < len(others):
            leaver = state.people[others[taken]]
            unit.let_go(leaver)
            unit.members -= 1
            fate.tell("{} leaves {}, to fight alone.", leaver.name, unit.name)
            step_out(state, unit, leaver, fate)
            return
    rejoin_the_ranks(state, unit, relays, fate)


def tell_of_size(state: Battlefield, unit: Unit, members: int, fate: Fate) -> None:
    if members > 1:  # with fewer it is destroyed, which is told in its turn
        magnitude = magnitude_of(members, state.numbers)
        fate.tell_numbers(unit.side, "{} now has {} members, and is Magnitude {}.", unit.name, members, magnitude)


def tell_of_drill(state: Battlefield, unit: Unit, before: int, fate: Fate) -> None:
    """Effective Drill follows from the relays that a unit has, and those that its size needs."""
    if (drill := traits(state, unit).drill) != before:
        fate.tell_numbers(unit.side, "The effective Drill of {} goes from {} to {}.", unit.name, before, drill)


def resize(
    state: Battlefield, unit: Unit, members: int, fate: Fate, by: str | None = None, *, new: bool = False
) -> None:
    """Sets the members of a unit of troops, and follows up all that depends on who is in it."""
    drill, unit.members = traits(state, unit).drill, members
    while unit.members > 1 and _is_overfull(state, unit, new):
        _shed_one(state, unit, fate)
    if unit.members <= 1:
        destroy(state, unit, fate, by)
        return
    now = traits(state, unit)
    tell_of_drill(state, unit, drill, fate)
    if unit.wounds >= now.track:
        unit.wounds = now.track - 1
        fate.tell_numbers(unit.side, "On its shorter track, {} has one health level left in this dot.", unit.name)
    if unit.formation not in now.formations:
        fate.tell("{} can no longer hold {} formation, and is unordered.", unit.name, unit.formation)
        unit.formation = "unordered"
