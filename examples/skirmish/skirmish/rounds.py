from skirmish.state import Skirmish
from wartable.kit import Arrives, Fate, Outcome


def defeat(state: Skirmish) -> Outcome | None:
    fighting = [unit for unit in state.units.values() if unit.hits and not unit.left and not unit.on_cue]
    for side in (0, 1):
        if not any(unit.side == side for unit in fighting):
            return Outcome(winner=1 - side, reason=f"The last unit of {state.sides[side]} is gone.")
    return None


def arrive(state: Skirmish, name: str, fate: Fate) -> None:
    state.units[name].reserve = False
    fate.tell("{} took the field.", name)
    fate.signal(Arrives(name))


def withdraw(state: Skirmish, name: str, fate: Fate) -> None:
    unit = state.units[name]
    if not unit.reserve:
        fate.tell("{} withdrew.", name)
    unit.left = True


def arrivals(state: Skirmish, fate: Fate) -> None:
    for unit in state.units.values():
        if unit.reserve and unit.hits and not unit.left and (unit.card.arrives or 1) <= state.clock:
            arrive(state, unit.name, fate)


def run_on(state: Skirmish, fate: Fate) -> None:
    state.to_act = [name for name in state.to_act if state.units[name].on_field]
    while not state.to_act:
        if not state.end_round(fate, state.rounds):
            return
        state.begin_round(fate, arrivals)
        if state.outcome:
            return
        fastest_first = sorted(state.units.values(), key=lambda unit: -unit.card.speed)
        state.to_act = [unit.name for unit in fastest_first if unit.on_field]
    state.turn = state.acting.side
