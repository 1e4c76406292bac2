"""Hit points: damage, healing, ongoing damage, and what happens at 0."""

from collections.abc import Iterable

from wartable.kit import Choice, Fate, Modifier, added, toll_in_words
from wartable.rulesets.warfare4e.model.catalogue import Power
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.attacks import strike, with_resistance
from wartable.rulesets.warfare4e.rules.casualties import credit_damage, fall, take_off_field
from wartable.rulesets.warfare4e.rules.fortifications import raze, rubble_for, siege_damage
from wartable.rulesets.warfare4e.rules.garrisons import shore_for
from wartable.rulesets.warfare4e.rules.reminders import remind
from wartable.rulesets.warfare4e.rules.siege_equipment import offer_wreck
from wartable.rulesets.warfare4e.rules.squares import free_squares, move_at_once


def _working(terms: list[Modifier]) -> str:
    """Such as " (12 + 3 for vulnerability)". A plain roll, which has no label, needs none."""
    label, first = terms[0]
    if len(terms) == 1 and not label:
        return ""
    words = [f"{first} {label}".strip()]
    words += [f"{'+' if amount > 0 else '−'} {abs(amount)} {why}" for why, amount in terms[1:] if amount]
    return f" ({' '.join(words)})"


def _tell_the_toll(unit: Unit, fate: Fate) -> None:
    if unit.card.troops and (toll := toll_in_words(unit.card.troops, unit.hp, unit.card.hp)):
        fate.tell_numbers(unit.side, "{}", toll)


def hurt(state: Battlefield, unit: Unit, terms: list[Modifier], by: Unit | None, fate: Fate) -> None:
    """Temporary hit points go first. The caller sees to the fallen, once all of an attack's damage is dealt."""
    damage, was_bloodied = added(terms), unit.bloodied
    absorbed = min(damage, unit.temporary_hp)
    lost = min(damage - absorbed, unit.hp)
    unit.temporary_hp -= absorbed
    unit.hp -= lost
    fate.tell_numbers(unit.side, "{} took {} damage{}, leaving {} HP.", unit.name, damage, _working(terms), unit.hp)
    if absorbed:
        fate.tell_numbers(unit.side, "That used up {} temporary HP.", absorbed)
    if unit.hp and unit.bloodied and not was_bloodied:
        fate.tell("That bloodied {}.", unit.name)
        _tell_the_toll(unit, fate)
    if by and by.side != unit.side:
        credit_damage(state, by, unit, lost)


def roll_and_hurt(
    state: Battlefield, unit: Unit, power: Power, target: Unit, fate: Fate, charged_to: int | None = None
) -> None:
    """A basic attack, as far as its damage."""
    (stroke,) = strike(state, unit, power, (target,), fate, charged_to)
    fate.tell("It hit." if stroke.hit else "It missed.")
    if stroke.hit:
        hurt(state, target, stroke.damage, unit, fate)


def heal(unit: Unit, points: int, fate: Fate) -> None:
    regained = min(points, unit.card.hp - unit.hp)
    unit.hp += regained
    fate.tell("{} recovered." if regained else "{} regained nothing.", unit.name)
    if regained:
        fate.tell_numbers(unit.side, "That restored {} HP, making {}.", regained, unit.hp)


def gain_temporary(unit: Unit, points: int, fate: Fate) -> None:
    if points > unit.temporary_hp:
        unit.temporary_hp = points
        fate.tell_numbers(unit.side, "{} gained {} temporary HP.", unit.name, points)
    elif points:
        fate.tell_numbers(unit.side, "{} kept the {} temporary HP from before.", unit.name, unit.temporary_hp)


# What becomes of each kind of unit at 0 hit points.


def see_to_the_fallen(state: Battlefield, units: Iterable[Unit], by: Unit | None, fate: Fate) -> None:
    """Those inside come first, so that only the living are turned out."""
    fallen = [unit for unit in units if not unit.hp and unit.status == "fighting"]
    if not fallen:
        return
    for unit in sorted(fallen, key=lambda unit: unit.card.capacity):
        remind(state, unit, "0 hit points", fate)
        if unit.card.capacity:
            fate.tell("That destroyed {}.", unit.name)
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
    fate.tell("That wiped out {}.", unit.name)
    _tell_the_toll(unit, fate)
    choice = Choice("lost", None, f"What became of {unit.name}?", ("Dead", "Taken prisoner"), reaction=True)
    prisoners = fate.choose(choice)
    if prisoners:
        fate.tell("The survivors were taken prisoner.")
    fall(state, unit, "captured" if prisoners else "dead", by, fate)


def _wreck(state: Battlefield, engine: Unit, by: Unit | None, fate: Fate) -> None:
    fate.tell("That put {} out of action.", engine.name)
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
            fate.tell("{} ended up at {}, {}.", unit.name, *state.grid.point(square))
        move_at_once(state, unit, square, fate)
        return
    fate.tell("{} had nowhere to stand, and perished.", unit.name)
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


# The damage that a unit takes at the start of its turn.


UNTYPED = ""


def take_ongoing_damage(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """A siege's is untyped, so only the larger of it and other untyped ongoing damage is taken."""
    due = {effect.type: (effect.amount, effect.by) for effect in unit.effects if effect.what == "ongoing"}
    if siege := siege_damage(state, unit):
        damage, besieger = siege
        due[UNTYPED] = max(due.get(UNTYPED, (0, "")), (damage, besieger.name))
    for damage_type, (damage, source) in due.items():
        by = state.units.get(source)
        fate.tell("{} suffered ongoing {}damage.", unit.name, damage_type and damage_type + " ")
        hurt(state, unit, with_resistance(unit, [("", damage)], damage_type), by, fate)
        if not unit.hp:
            see_to_the_fallen(state, (unit,), by, fate)
            break
    if due:
        fate.decided()
