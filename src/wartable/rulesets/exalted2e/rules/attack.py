"""Every attack: the unit's own, a special character's, a snipe, a spell, and a blow in a duel."""

from dataclasses import dataclass
from functools import cache, lru_cache

from wartable.core.dice import Modifier, Modifiers, Pool, added, at_least
from wartable.core.fate import Fate
from wartable.core.ruleset import Blow
from wartable.core.standing import Deed
from wartable.rulesets.exalted2e.rules.characters import Strike, charm_strike, own_dv, war_cap, wound_penalty
from wartable.rulesets.exalted2e.rules.charms import BOOSTS, PERFECT_DEFENCES, PERFECT_SOAK, offer, usable
from wartable.rulesets.exalted2e.rules.formations import magnitude_times
from wartable.rulesets.exalted2e.rules.ground import distance
from wartable.rulesets.exalted2e.rules.rolls import ATTACK, DAMAGE, SNIPE, penalty
from wartable.rulesets.exalted2e.rules.state import Battlefield, Charm, Person, Unit
from wartable.rulesets.exalted2e.rules.traits import traits
from wartable.rulesets.exalted2e.rules.wounds import wound_person, wound_unit
from wartable.rulesets.exalted2e.tactics.chances import mean_levels, mean_of

MOST_SIZE_DIFFERENCE = 3
MOST_OUTNUMBERED = 2
AIM_DICE = 3
MISS = Blow(False, 0)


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

    @property
    def likely_levels(self) -> float:
        dice = lead = raw = soak = 0  # written out, as the tactics ask this more than anything else
        for _, amount in self.dice:
            dice += amount
        for _, amount in self.bonus:
            lead += amount
        for _, amount in self.dv:
            lead -= amount
        for _, amount in self.strike.harm:
            raw += amount
        for _, amount in self.soak:
            soak -= amount
        return mean_levels(dice, lead, raw, soak, self.hardness, self.strike.least)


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
    cover = (unit.formation, now.ranks.cover) if missile else None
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


def _aim(unit: Unit, target: Unit) -> Modifier:
    return "aim", AIM_DICE if unit.aim == target.name else 0


def by_unit(state: Battlefield, unit: Unit, target: Unit, *, ranged: bool) -> Assault:
    now = traits(state, unit)
    strike = now.ranged if ranged else now.close
    assert strike is not None
    counted = now.magnitude * magnitude_times(unit.formation, target.formation, ranged, state.numbers)
    return _on_unit(
        state, unit, None, target, strike, (*strike.dice, _aim(unit, target), penalty(state, unit)), counted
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
    return Assault(
        unit, person, target, victim, strike, dice, (), at_least(0, dv), (("soak", -card.soak),), card.hardness
    )


def by_sniper(state: Battlefield, unit: Unit, person: Person, victim: Person) -> Assault:
    target = state.units[victim.unit]
    strike = traits(state, unit).fighters[person.name].ranged
    assert strike is not None
    assault = on_person(state, person, victim, strike, list(own_dv(victim.card, war_cap(state, target, victim))))
    theirs = traits(state, target)
    screen = (min if target.formation == "unordered" else max)(theirs.drill, theirs.magnitude)
    assault.bonus = (
        ("screened by the unit", -(screen // state.numbers.snipe_divisor)),
        range_penalty(state, strike, unit, target),
    )
    if person.name == unit.commander:
        assault.dice += (_aim(unit, target),)
    assault.kind = SNIPE
    return assault


def _margin(assault: Assault, fate: Fate) -> int:
    roller = assault.striker or assault.unit
    return fate.pool(assault.kind, roller, assault.dice, assault.bonus, assault.dv) - added(assault.dv)


def _damage_dice(assault: Assault, margin: int) -> list[Modifier]:
    """Empty where the raw damage does not exceed Hardness."""
    strike = assault.strike
    if assault.hardness and added(strike.harm) + margin <= assault.hardness:
        return []
    return at_least(strike.least, [*strike.harm, ("margin", margin), *assault.soak])


def bare_blow(assault: Assault, fate: Fate) -> Blow:
    """The two rolls alone, with no Charm on either side, changing nothing."""
    if (margin := _margin(assault, fate)) <= 0:
        return MISS
    dice = _damage_dice(assault, margin)
    return Blow(True, fate.pool(DAMAGE, assault.striker or assault.unit, dice) if dice else 0)


def _boost(state: Battlefield, assault: Assault, subject: str, fate: Fate) -> None:
    skill = assault.strike.skill
    ready = usable(state, assault.unit, assault.striker, BOOSTS) if skill else None
    if ready and (charm := offer(ready, BOOSTS, subject, "", assault.likely_levels, fate)):
        if charm.kind == "add dice":
            assault.dice += ((charm.name, min(charm.amount, skill)),)
        else:
            assault.bonus += ((charm.name, min(charm.amount, skill // 2)),)


def _levels(state: Battlefield, assault: Assault, fate: Fate) -> int:
    """Charms are declared first, then perfect defences; a perfect soak waits for the hit."""
    target, victim = assault.target, assault.victim
    subject, attacker = (victim or target).name, (assault.striker or assault.unit).name
    _boost(state, assault, subject, fate)
    ready = usable(state, target, victim, PERFECT_DEFENCES)
    if ready and offer(ready, PERFECT_DEFENCES, subject, attacker, assault.likely_levels, fate):
        fate.tell("The attack is turned aside.")
        return 0
    if (margin := _margin(assault, fate)) <= 0:
        fate.tell("It misses.")
        return 0
    levels = 0
    if dice := _damage_dice(assault, margin):
        ready = usable(state, target, victim, PERFECT_SOAK)
        if not (ready and offer(ready, PERFECT_SOAK, subject, attacker, mean_of(added(dice)), fate)):
            levels = fate.pool(DAMAGE, assault.striker or assault.unit, dice)
    fate.tell("It hits." if levels else "It hits, but does no harm.")
    return levels


def resolve(state: Battlefield, assault: Assault, fate: Fate) -> None:
    assault.target.attacked = True
    if not (levels := _levels(state, assault, fate)):
        return
    striker, victim = assault.striker or state.people[assault.unit.commander], assault.victim
    striker.dealt += levels
    assault.unit.dealt += levels
    if victim:
        wound_person(state, victim, levels, fate)
    else:
        wound_unit(state, assault.target, levels, fate)
    hurt = victim or state.people[assault.target.commander]
    if hurt.out and not hurt.ordinary:
        striker.deeds += (Deed("felled", hurt.name),)
