"""Damage and healing, and what becomes of each kind of unit at 0 hit points."""

from collections.abc import Iterable

from wartable.core.fate import Choice, Fate
from wartable.core.standing import Deed
from wartable.rulesets.warfare4e.rules.capture import offer_wreck, record_deed, take_off_field
from wartable.rulesets.warfare4e.rules.grid import DIFFICULT
from wartable.rulesets.warfare4e.rules.positions import free_squares, put
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def hurt(state: Battlefield, unit: Unit, damage: int, by: Unit | None, fate: Fate) -> None:
    """Temporary hit points go first. The caller sees to the fallen, once all of an attack's damage is dealt."""
    was_bloodied = unit.bloodied
    absorbed = min(damage, unit.temporary_hp)
    lost = min(damage - absorbed, unit.hp)
    unit.temporary_hp -= absorbed
    unit.hp -= lost
    fate.tell_numbers(unit.side, "{} takes {} damage, and has {} HP left.", unit.name, damage, unit.hp)
    if unit.hp and unit.bloodied and not was_bloodied:
        fate.tell("{} is bloodied.", unit.name)
    if by and by.side != unit.side:
        by.dealt += lost
        if by.commander:
            state.commanders[by.commander].dealt += lost
            if lost and not unit.hp:
                record_deed(state, by, Deed("brought down", unit.name))


def heal(unit: Unit, points: int, fate: Fate) -> None:
    unit.hp = min(unit.card.hp, unit.hp + points)
    fate.tell("{} recovers.", unit.name)
    fate.tell_numbers(unit.side, "It has {} HP.", unit.hp)


def gain_temporary(unit: Unit, points: int, fate: Fate) -> None:
    if points > unit.temporary_hp:
        unit.temporary_hp = points
        fate.tell_numbers(unit.side, "{} has {} temporary HP.", unit.name, points)


def see_to_the_fallen(state: Battlefield, units: Iterable[Unit], enemy: int, fate: Fate) -> None:
    """`enemy` is the side that brought them down. Those inside come first, so that only the living are turned out."""
    fallen = [unit for unit in units if not unit.hp and unit.status == "fighting"]
    for unit in sorted(fallen, key=lambda unit: unit.card.capacity):
        if unit.card.capacity:
            fate.tell("{} is destroyed.", unit.name)
            break_up(state, unit, fate)
        elif unit.card.kind == "siege":
            _wreck(state, unit, fate)
        else:
            _wipe_out(state, unit, fate)
    for unit in fallen:
        if unit.status == "wreck":
            offer_wreck(state, unit, enemy, fate)


def _wipe_out(state: Battlefield, unit: Unit, fate: Fate) -> None:
    fate.tell("{} is wiped out.", unit.name)
    choice = Choice("lost", None, f"What became of {unit.name}?", ("Dead", "Taken prisoner"), reaction=True)
    prisoners = fate.choose(choice)
    if prisoners:
        fate.tell("The survivors are taken prisoner.")
    take_off_field(state, unit, "captured" if prisoners else "dead", fate)


def _wreck(state: Battlefield, engine: Unit, fate: Fate) -> None:
    fate.tell("{} is put out of action.", engine.name)
    inside = engine.inside
    take_off_field(state, engine, "wreck", fate)
    engine.inside = inside
    if not inside:  # it may have been stopped while passing through an ally
        _set_down(state, engine, state.grid.everywhere, fate)


def _set_down(state: Battlefield, unit: Unit, area: int, fate: Fate) -> None:
    if free := free_squares(state, unit) & area:
        put(state, unit, state.grid.nearest(free, unit.at), fate)
        return
    fate.tell("{} has nowhere to stand, and is lost.", unit.name)
    unit.hp = 0
    take_off_field(state, unit, "dead" if unit.card.kind == "company" else "destroyed", fate)


def break_up(state: Battlefield, host: Unit, fate: Fate) -> None:
    """A garrison stands on the rubble. Passengers land on the nearest free squares, if there is land within 1."""
    grid, ground, shore = state.grid, state.within(host, 0), state.within(host, 1)
    take_off_field(state, host, "destroyed", fate)
    for besieger in state.besiegers(host):
        besieger.besieging = tuple(name for name in besieger.besieging if name != host.name)
    if host.card.kind == "fortification":
        state.grid = grid.painted(ground, DIFFICULT)
    inside = [unit for unit in state.units.values() if unit.inside == host.name and unit.status != "reserve"]
    for unit in sorted(inside, key=lambda unit: unit.status == "wreck"):
        if host.card.kind == "fortification":
            area = free_squares(state, unit) & ground or grid.everywhere
        else:
            area = grid.everywhere if state.going(unit).stands & shore else 0
        _set_down(state, unit, area, fate)
