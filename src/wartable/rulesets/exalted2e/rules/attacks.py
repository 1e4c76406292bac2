"""The working of an attack: dice, extra successes, DV and soak."""

from dataclasses import dataclass
from functools import cache, lru_cache

from wartable.core.dice import Modifier, Modifiers, Pool, at_least
from wartable.rulesets.exalted2e.rules.characters import Strike, charm_strike, wound_penalty
from wartable.rulesets.exalted2e.rules.dice import ATTACK
from wartable.rulesets.exalted2e.rules.exhaustion import penalty
from wartable.rulesets.exalted2e.rules.formations import magnitude_times
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.kinds import Charm
from wartable.rulesets.exalted2e.rules.lasting import kept_up, soaked_by
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits

MOST_SIZE_DIFFERENCE = 3
MOST_OUTNUMBERED = 2
AIM_DICE = 3


@dataclass(slots=True)
class Assault:
    """An attack with all of its working. `striker` and `victim` are None where it is the whole unit."""

    unit: Unit
    striker: Person | None
    target: Unit
    victim: Person | None
    strike: Strike
    dice: tuple[Modifier, ...]
    bonus: tuple[Modifier, ...]
    dv: Modifiers
    soak: tuple[Modifier, ...]
    hardness: int
    kind: Pool = ATTACK


def range_penalty(state: Battlefield, strike: Strike, unit: Unit, target: Unit) -> Modifier:
    """Beyond reach there is no attack to penalise, and the odds are quoted as if within range."""
    yards, numbers = distance(unit, target), state.numbers
    if not strike.range < yards <= strike.range * numbers.reach:
        return "range", 0
    return "long range", -(numbers.past_twice_range if yards > 2 * strike.range else numbers.past_range)


@lru_cache(4096)
def _dv(own: tuple[Modifier, ...], action: str, dv_penalty: int, cover: Modifier | None, enemies: int) -> Modifiers:
    dv = [*own, (action, -dv_penalty)]
    if cover:
        dv.append(cover)
    if enemies > 1:
        dv.append(("outnumbered", -min(MOST_OUTNUMBERED, enemies - 1)))
    return tuple(at_least(0, dv))


def unit_dv(state: Battlefield, unit: Unit, *, missile: bool) -> Modifiers:
    now = traits(state, unit)
    cover = (unit.formation, now.formation.cover) if missile else None
    return _dv(now.dv, unit.action, unit.dv_penalty, cover, len(unit.engaged))


@cache
def _size(difference: int) -> Modifier:
    return "size difference", max(-MOST_SIZE_DIFFERENCE, min(MOST_SIZE_DIFFERENCE, difference))


def _on_unit(
    state: Battlefield,
    unit: Unit,
    striker: Person | None,
    target: Unit,
    strike: Strike,
    dice: tuple[Modifier, ...],
    size: int | None,
) -> Assault:
    """`size` is the Magnitude that the attacker counts as, where size counts at all."""
    theirs, bonus, missile = traits(state, target), strike.bonus, strike.range > 0
    if size is not None:
        bonus += (_size(size - theirs.magnitude),)
    if missile:
        bonus += (range_penalty(state, strike, unit, target),)
    dv = unit_dv(state, target, missile=missile)
    return Assault(unit, striker, target, None, strike, dice, bonus, dv, theirs.soak, theirs.hardness)


def aim_bonus(unit: Unit, target: Unit) -> Modifier:
    return "aim", AIM_DICE if unit.aim == target.name else 0


def by_unit(state: Battlefield, unit: Unit, target: Unit, *, ranged: bool) -> Assault:
    now = traits(state, unit)
    strike = now.ranged if ranged else now.close
    assert strike is not None
    counted = now.magnitude * magnitude_times(unit.formation, target.formation, ranged, state.numbers)
    return _on_unit(
        state, unit, None, target, strike, (*strike.dice, aim_bonus(unit, target), penalty(state, unit)), counted
    )


def by_character(state: Battlefield, unit: Unit, person: Person, target: Unit) -> Assault:
    """As a unit of Magnitude 0. Only a hero is near enough the front to fight hand to hand."""
    own, in_close = traits(state, unit).fighters[person.name], person.role == "hero" and target.name in unit.engaged
    strike = own.close if in_close else own.ranged
    assert strike is not None
    return _on_unit(state, unit, person, target, strike, (*strike.dice, ("wounds", wound_penalty(person))), 0)


def by_charm(state: Battlefield, unit: Unit, person: Person, charm: Charm, target: Unit) -> Assault:
    strike = charm_strike(person.card, charm)
    return _on_unit(state, unit, person, target, strike, strike.dice, None)


def on_person(state: Battlefield, person: Person, victim: Person, strike: Strike, dv: list[Modifier]) -> Assault:
    unit, target, card = state.units[person.unit], state.units[victim.unit], victim.card
    dice = (*strike.dice, ("wounds", wound_penalty(person)))
    soak = (("soak", -card.soak), *(soaked_by(kept_up(victim)) if victim.lasting else ()))
    return Assault(unit, person, target, victim, strike, dice, (), at_least(0, dv), soak, card.hardness)
