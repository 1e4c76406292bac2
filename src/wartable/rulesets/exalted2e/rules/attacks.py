"""The working of an attack: dice, extra successes, DV and soak."""

from dataclasses import dataclass, field

from wartable.core.dice import Modifier, Modifiers, Pool, added, at_least
from wartable.rulesets.exalted2e.cache import remembered
from wartable.rulesets.exalted2e.chances import likely_levels
from wartable.rulesets.exalted2e.rules.characters import Strike, charm_strike, wound_penalty
from wartable.rulesets.exalted2e.rules.dice import ATTACK
from wartable.rulesets.exalted2e.rules.exhaustion import penalty
from wartable.rulesets.exalted2e.rules.formations import magnitude_times
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.kinds import Charm
from wartable.rulesets.exalted2e.rules.lasting import kept_up, soaked_by
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.wearing import Defence, traits

MOST_SIZE_DIFFERENCE = 3
MOST_OUTNUMBERED = 2
AIM_DICE = 3


@dataclass(slots=True, eq=False)
class Working:
    """Every term of an attack. Equal attacks share one, so it is never changed."""

    strike: Strike
    dice: Modifiers
    bonus: Modifiers
    dv: Modifiers
    soak: Modifiers
    hardness: int
    kind: Pool = ATTACK
    total_dv: int = field(init=False)
    levels: float = field(init=False)  # the health levels that it is likely to deal

    def __post_init__(self) -> None:
        self.total_dv = added(self.dv)
        self.levels = likely_levels(self)


_working_of = remembered(Working)


@dataclass(slots=True)
class Assault:
    """An attack. `striker` and `victim` are None where it is the whole unit."""

    unit: Unit
    striker: Person | None
    target: Unit
    victim: Person | None
    working: Working


def range_penalty(state: Battlefield, strike: Strike, unit: Unit, target: Unit) -> Modifier:
    """Beyond reach there is no attack to penalise, and the odds are quoted as if within range."""
    yards, numbers = distance(unit, target), state.numbers
    if not strike.range < yards <= strike.range * numbers.reach:
        return "range", 0
    return "long range", -(numbers.past_twice_range if yards > 2 * strike.range else numbers.past_range)


def _dv(defence: Defence, action: str, dv_penalty: int, enemies: int, *, missile: bool) -> Modifiers:
    dv = [*defence.dv, (action, -dv_penalty)]
    if missile:
        dv.append(defence.cover)
    if enemies > 1:
        dv.append(("outnumbered", -min(MOST_OUTNUMBERED, enemies - 1)))
    return tuple(at_least(0, dv))


def unit_dv(state: Battlefield, unit: Unit, *, missile: bool) -> Modifiers:
    return _dv(traits(state, unit).defence, unit.action, unit.dv_penalty, len(unit.engaged), missile=missile)


@remembered
def _on_unit(
    strike: Strike,
    aimed: bool | None,
    hindrance: Modifier | None,
    size: int | None,
    at_range: Modifier | None,
    theirs: Defence,
    action: str,
    dv_penalty: int,
    enemies: int,
) -> Working:
    """`size` is the Magnitude that the attacker counts as. What is None plays no part in this kind of attack."""
    dice, bonus = strike.dice, strike.bonus
    if aimed is not None:
        dice += (aim_bonus(aimed),)
    if hindrance:
        dice += (hindrance,)
    if size is not None:
        difference = max(-MOST_SIZE_DIFFERENCE, min(MOST_SIZE_DIFFERENCE, size - theirs.magnitude))
        bonus += (("size difference", difference),)
    if at_range:
        bonus += (at_range,)
    dv = _dv(theirs, action, dv_penalty, enemies, missile=at_range is not None)
    return Working(strike, dice, bonus, dv, theirs.soak, theirs.hardness)


def aim_bonus(aimed: bool) -> Modifier:
    return "aim", AIM_DICE if aimed else 0


def by_unit(state: Battlefield, unit: Unit, target: Unit, *, ranged: bool) -> Working:
    now, theirs = traits(state, unit), traits(state, target)
    strike = now.ranged if ranged else now.close
    assert strike is not None
    size = now.magnitude * magnitude_times(now.ranks, theirs.ranks, ranged, now.numbers)
    aimed, hindrance = unit.aim == target.name, penalty(state, unit)
    at_range = range_penalty(state, strike, unit, target) if strike.range else None
    return _on_unit(
        strike, aimed, hindrance, size, at_range, theirs.defence, target.action, target.dv_penalty, len(target.engaged)
    )


def by_character(state: Battlefield, unit: Unit, person: Person, target: Unit) -> Working:
    """As a unit of Magnitude 0. Only a hero is near enough the front to fight hand to hand."""
    own, in_close = traits(state, unit).fighters[person.name], target.name in unit.engaged and person.role == "hero"
    strike, theirs = own.close if in_close else own.ranged, traits(state, target).defence
    assert strike is not None
    wounds = "wounds", wound_penalty(person)
    at_range = range_penalty(state, strike, unit, target) if strike.range else None
    return _on_unit(strike, None, wounds, 0, at_range, theirs, target.action, target.dv_penalty, len(target.engaged))


def by_charm(state: Battlefield, unit: Unit, person: Person, charm: Charm, target: Unit) -> Working:
    strike, theirs = charm_strike(person.card.essence, charm), traits(state, target).defence
    at_range = range_penalty(state, strike, unit, target) if strike.range else None
    return _on_unit(strike, None, None, None, at_range, theirs, target.action, target.dv_penalty, len(target.engaged))


def on_person(
    person: Person,
    victim: Person,
    strike: Strike,
    bonus: Modifiers,
    dv: list[Modifier],
    aim: Modifiers = (),
    kind: Pool = ATTACK,
) -> Working:
    dice = (*strike.dice, ("wounds", wound_penalty(person)), *aim)
    soak = (("soak", -victim.card.soak), *(soaked_by(kept_up(victim)) if victim.lasting else ()))
    return _working_of(strike, dice, bonus, tuple(at_least(0, dv)), soak, victim.card.hardness, kind)
