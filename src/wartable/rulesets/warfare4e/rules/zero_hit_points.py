"""What becomes of each kind of unit at 0 hit points."""

from collections.abc import Iterable

from wartable.core.fate import Choice, Fate
from wartable.rulesets.warfare4e.rules.casualties import fall, take_off_field
from wartable.rulesets.warfare4e.rules.fortifications import raze, rubble_for
from wartable.rulesets.warfare4e.rules.reminders import remind
from wartable.rulesets.warfare4e.rules.siege_equipment import offer_wreck
from wartable.rulesets.warfare4e.rules.squares import free_squares, move_at_once
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.transports import shore_for


def see_to_the_fallen(state: Battlefield, units: Iterable[Unit], by: Unit | None, fate: Fate) -> None:
    """Those inside come first, so that only the living are turned out."""
    fallen = [unit for unit in units if not unit.hp and unit.status == "fighting"]
    if not fallen:
        return
    for unit in sorted(fallen, key=lambda unit: unit.card.capacity):
        remind(state, unit, "0 hit points", fate)
        if unit.card.capacity:
            fate.tell("{} is destroyed.", unit.name)
            fall(state, unit, "destroyed", by, fate)
            turn_out(state, unit, by, fate)
        elif unit.card.kind == "siege":
            _wreck(state, unit, by, fate)
        else:
            _wipe_out(state, unit, by, fate)
    for unit in fallen:
        if unit.status == "wreck":
            offer_wreck(state, unit, by.side if by else 1 - unit.side, fate)


def _wipe_out(state: Battlefield, unit: Unit, by: Unit | None, fate: Fate) -> None:
    fate.tell("{} is wiped out.", unit.name)
    choice = Choice("lost", None, f"What became of {unit.name}?", ("Dead", "Taken prisoner"), reaction=True)
    prisoners = fate.choose(choice)
    if prisoners:
        fate.tell("The survivors are taken prisoner.")
    fall(state, unit, "captured" if prisoners else "dead", by, fate)


def _wreck(state: Battlefield, engine: Unit, by: Unit | None, fate: Fate) -> None:
    fate.tell("{} is put out of action.", engine.name)
    inside = engine.inside
    fall(state, engine, "wreck", by, fate)
    engine.inside = inside
    if not inside:  # it may have been stopped while passing through an ally
        set_down(state, engine, state.grid.everywhere, by, fate)


def set_down(state: Battlefield, unit: Unit, area: int, by: Unit | None, fate: Fate) -> None:
    """On the nearest free square of an area."""
    if free := free_squares(state, unit) & area:
        square = state.grid.nearest(free, unit.at)
        if unit.inside or square != unit.at:
            fate.tell("{} ends up at {}, {}.", unit.name, *state.grid.point(square))
        move_at_once(state, unit, square, fate)
        return
    fate.tell("{} has nowhere to stand, and is lost.", unit.name)
    unit.hp = 0
    if unit.status == "wreck":  # it has fallen already
        take_off_field(state, unit, "destroyed", fate)
    else:
        fall(state, unit, "dead" if unit.card.kind == "company" else "destroyed", by, fate)


def turn_out(state: Battlefield, host: Unit, by: Unit | None, fate: Fate) -> None:
    """Sets down those who were inside a fortification or transport that is gone, the living before the wrecks."""
    walled = host.card.kind == "fortification"
    if walled:
        raze(state, host, fate)
    inside = [unit for unit in state.units.values() if unit.inside == host.name and unit.on_field]
    for unit in sorted(inside, key=lambda unit: unit.status == "wreck"):
        area = rubble_for(state, unit, host) if walled else shore_for(state, unit, host)
        set_down(state, unit, area, by, fate)
