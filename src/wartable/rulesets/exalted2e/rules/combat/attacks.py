"""An attack: its working, its rolls and its damage."""

from dataclasses import dataclass, field, replace
from functools import partial

from wartable.kit import MOST_DICE, Blow, Deed, Fate, Modifier, Modifiers, Pool, added, at_least, named, remembered
from wartable.rulesets.exalted2e.model.charms import Charm
from wartable.rulesets.exalted2e.model.orders import Aim, Attack
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.charms.offers import (
    DICE_A_SUCCESS,
    Attempt,
    Worth,
    add_lasting,
    charms_at,
    declare,
    is_plain,
    roll,
    roller_of,
    throw,
    use_charms,
)
from wartable.rulesets.exalted2e.rules.charms.using import kept_up, soaked_by
from wartable.rulesets.exalted2e.rules.dice import ATTACK, DAMAGE, _mean_levels, chance_of, mean_of
from wartable.rulesets.exalted2e.rules.field import CONTACT, distance, enemy_named, why_not_reach
from wartable.rulesets.exalted2e.rules.personal_combat import AttackTerms, charm_strike, wound_penalty
from wartable.rulesets.exalted2e.rules.turns import ENGAGED, take_action, why_not_act
from wartable.rulesets.exalted2e.rules.units.exhaustion import penalty, tire
from wartable.rulesets.exalted2e.rules.units.formations import magnitude_times
from wartable.rulesets.exalted2e.rules.units.rout import shock
from wartable.rulesets.exalted2e.rules.units.traits import Defence, traits
from wartable.rulesets.exalted2e.rules.units.wounds import wound_person, wound_unit

# Quick expectations of a roll, for the board, the tactics, and what is at stake when a Charm is offered.


@remembered
def chance_to_hit(attack: "Working") -> float:
    return chance_of(added(attack.dice), attack.total_dv - added(attack.bonus) + 1)


def likely_levels(attack: "Working", dice: int = 0, lead: int = 0) -> float:
    """With so many more dice, and so many more successes over the DV."""
    dice += added(attack.dice)
    lead += added(attack.bonus) - attack.total_dv
    strike = attack.strike
    return _mean_levels(dice, lead, added(strike.harm), -added(attack.soak), attack.hardness, strike.least)


# The working of an attack: dice, extra successes, DV and soak.


MOST_SIZE_DIFFERENCE = 3
MOST_OUTNUMBERED = 2
AIM_DICE = 3


@dataclass(slots=True, eq=False)
class Working:
    """Every term of an attack. Equal attacks share one, so it is never changed."""

    strike: AttackTerms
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


def range_penalty(state: Battlefield, strike: AttackTerms, unit: Unit, target: Unit) -> Modifier:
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
    strike: AttackTerms,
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
    strike: AttackTerms,
    bonus: Modifiers,
    dv: list[Modifier],
    aim: Modifiers = (),
    kind: Pool = ATTACK,
) -> Working:
    dice = (*strike.dice, ("wounds", wound_penalty(person)), *aim)
    soak = (("soak", -victim.card.soak), *(soaked_by(kept_up(victim)) if victim.lasting else ()))
    return _working_of(strike, dice, bonus, tuple(at_least(0, dv)), soak, victim.card.hardness, kind)


# An attack is rolled: Charms on either side, the hit, and the damage.


MISS = Blow(False, 0)


@remembered
def _worth_of_attack(working: Working) -> Worth:
    return partial(likely_levels, working)


@remembered
def _worth_of_defence(working: Working) -> Worth:
    return lambda dice, successes: -likely_levels(working, 0, -(dice // DICE_A_SUCCESS) - successes)


def _attack(assault: Assault) -> Attempt:
    subject, working = (assault.victim or assault.target).name, assault.working
    cap, worth = working.strike.skill, _worth_of_attack(working)
    return Attempt("attack", assault.unit, assault.striker, cap, worth, subject, "", working.dice, working.bonus)


def _defence(state: Battlefield, assault: Assault) -> Attempt:
    target, victim, attacker = assault.target, assault.victim, assault.striker or assault.unit
    card = (victim or state.people[target.commander]).card
    cap, worth = card.dexterity + max(card.melee, card.dodge), _worth_of_defence(assault.working)
    return Attempt("dv", target, victim, cap, worth, (victim or target).name, attacker.name)


def _raised_dv(assault: Assault, defence: Attempt) -> Modifiers:
    return (*assault.working.dv, *defence.bonus, *[(name, dice // DICE_A_SUCCESS) for name, dice in defence.dice])


def _damage(assault: Assault, dice: Modifiers) -> Attempt:
    def worth(more: int, successes: int) -> float:
        return mean_of(added(dice) + more) + successes

    subject, cap = (assault.victim or assault.target).name, assault.working.strike.skill
    return Attempt("damage", assault.unit, assault.striker, cap, worth, subject, "", dice)


def damage_dice(working: Working, margin: int) -> Modifiers:
    """Empty where the raw damage does not exceed Hardness."""
    strike = working.strike
    return _damage_dice(strike.harm, margin, working.soak, working.hardness, strike.least)


@remembered
def _damage_dice(harm: Modifiers, margin: int, soak: Modifiers, hardness: int, least: int) -> Modifiers:
    if hardness and added(harm) + margin <= hardness:
        return ()
    dice = at_least(least, [*harm, ("margin", margin), *soak])
    spare = added(dice) - MOST_DICE
    return [*dice, ("more than can be rolled", -spare)] if spare > 0 else dice


@remembered
def _strengthened(working: Working, dice: Modifiers, bonus: Modifiers) -> Working:
    return replace(working, dice=dice, bonus=bonus)


@remembered
def _defended(working: Working, dv: Modifiers) -> Working:
    return replace(working, dv=dv)


def as_it_stands(state: Battlefield, assault: Assault) -> Working:
    """With the stunt that has been given, and the Charms that either side keeps up."""
    attack, defence = _attack(assault), _defence(state, assault)
    add_lasting(state, attack)
    add_lasting(state, defence)
    dice = (*attack.dice, ("stunt", roller_of(state, attack).stunt))
    return replace(assault.working, dice=dice, bonus=attack.bonus, dv=_raised_dv(assault, defence))


def _plain_margin(assault: Assault, fate: Fate) -> int:
    roller, target, working = assault.striker or assault.unit, assault.victim or assault.target, assault.working
    return fate.pool(working.kind, roller, working.dice, working.bonus, working.dv, target) - working.total_dv


def bare_blow(state: Battlefield, assault: Assault, fate: Fate) -> Blow:
    """The two rolls alone, with no Charm offered on either side, changing nothing."""
    if (margin := _plain_margin(assault, fate)) <= 0:
        return MISS
    if not (dice := damage_dice(assault.working, margin)):
        return Blow(True, 0)
    damage = _damage(assault, dice)
    add_lasting(state, damage)
    roller, target = assault.striker or assault.unit, assault.victim or assault.target
    return Blow(True, fate.pool(DAMAGE, roller, damage.dice, damage.bonus, target=target))


def _is_turned_aside(state: Battlefield, assault: Assault, fate: Fate) -> bool:
    """A Charm that is not perfect raises the DV instead."""
    defence = _defence(state, assault)
    turned_aside = use_charms(state, defence, fate)
    if defence.dice or defence.bonus:
        assault.working = _defended(assault.working, _raised_dv(assault, defence))
    return turned_aside


def _is_soaked(state: Battlefield, assault: Assault, dice: Modifiers, fate: Fate) -> bool:
    def worth(_: int, successes: int) -> float:
        return 0 if successes else -mean_of(added(dice))

    return use_charms(state, replace(_defence(state, assault), moment="hit", worth=worth), fate)


def _roll_damage(state: Battlefield, assault: Assault, dice: Modifiers, fate: Fate) -> int:
    target = assault.victim or assault.target
    now = traits(state, assault.unit)
    if "damage" in now.charm_moments and charms_at(now, assault.striker, "damage"):
        return roll(state, _damage(assault, dice), DAMAGE, fate, target)
    return fate.pool(DAMAGE, assault.striker or assault.unit, dice, (), (), target)


def _margin(state: Battlefield, assault: Assault, fate: Fate, may_defend: bool) -> int | None:
    """Charms and stunts are declared first, and then defences. None if one of those is perfect."""
    if is_plain(state, assault.unit, assault.striker, "attack", fate):
        return None if may_defend and _is_turned_aside(state, assault, fate) else _plain_margin(assault, fate)
    attack = _attack(assault)
    declare(state, attack, fate)
    assault.working = working = _strengthened(assault.working, attack.dice, attack.bonus)
    if may_defend and _is_turned_aside(state, assault, fate):
        return None
    attack.against, attack.worth = assault.working.dv, _worth_of_attack(assault.working)
    return throw(state, attack, working.kind, fate, assault.victim or assault.target) - added(attack.against)


def _levels(state: Battlefield, assault: Assault, fate: Fate) -> int:
    defences = traits(state, assault.target).charm_moments
    may_defend = "dv" in defences and not is_plain(state, assault.target, assault.victim, "dv", fate)
    if (margin := _margin(state, assault, fate, may_defend)) is None:
        fate.tell("The attack is turned aside.")
        return 0
    if margin <= 0:
        fate.tell("It misses.")
        return 0
    levels, dice = 0, damage_dice(assault.working, margin)
    if dice and not ("hit" in defences and _is_soaked(state, assault, dice, fate)):
        levels = _roll_damage(state, assault, dice, fate)
    fate.tell("It hits." if levels else "It hits, but does no harm.")
    return levels


def resolve(state: Battlefield, assault: Assault, fate: Fate) -> None:
    assault.target.attacked = True
    if not (levels := _levels(state, assault, fate)):
        return
    striker, victim = assault.striker or state.people[assault.unit.commander], assault.victim
    on_an_enemy = assault.target.side != striker.side  # an area strikes friends too, which is no credit to anyone
    if on_an_enemy:
        striker.dealt += levels
        assault.unit.dealt += levels
    by = (assault.striker or assault.unit).name
    if victim:
        wound_person(state, victim, levels, fate, by)
    else:
        wound_unit(state, assault.target, levels, fate, by)
    hurt = victim or state.people[assault.target.commander]
    if on_an_enemy and hurt.out and not hurt.ordinary:
        striker.deeds += (Deed("felled", hurt.name),)


# The Attack and Aim actions.


def why_not_attack(state: Battlefield, turn: Turn, unit: Unit, order: Attack) -> str | None:
    target = enemy_named(state, unit, order.target)
    if reason := why_not_act(state, turn, unit, order):
        return reason
    if order.ranged:
        now = traits(state, unit)
        if now.ranged is None:
            return f"{unit.name} has no ranged weapons."
        return ENGAGED if unit.engaged else why_not_reach(unit, target, now.reach)
    if target.name not in unit.engaged:
        return f"Close combat is only with an engaged enemy, within {CONTACT} yards."
    return None


def attack(state: Battlefield, turn: Turn, unit: Unit, order: Attack, fate: Fate) -> None:
    target = named("unit", order.target, state.units)
    working = by_unit(state, unit, target, ranged=order.ranged)
    take_action(state, turn, unit, order, "Attack", working.strike.speed, 1)
    turn.target = target.name
    if unit.aim == target.name:
        unit.aim = None
    attack_unit(state, Assault(unit, None, target, None, working), fate)
    tire(state, unit, fate)


def attack_unit(state: Battlefield, assault: Assault, fate: Fate) -> None:
    """An attack on a unit, with the rout check that an enemy's first missiles bring."""
    missile, who = assault.working.strike.range > 0, assault.striker or assault.unit
    fate.tell("{} shoots at {}." if missile else "{} attacks {}.", who.name, assault.target.name)
    resolve(state, assault, fate)
    if missile:
        shock(state, assault.target, assault.unit, ("missiles", state.numbers.rout_missiles), fate, who.name)


def why_not_aim(state: Battlefield, turn: Turn, unit: Unit, order: Aim) -> str | None:
    target = enemy_named(state, unit, order.target)
    if reason := why_not_act(state, turn, unit, order):
        return reason
    return f"{unit.name} has already aimed at {target.name}." if unit.aim == target.name else None


def aim(state: Battlefield, turn: Turn, unit: Unit, order: Aim, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Aim", 3, 1)
    unit.aim = named("unit", order.target, state.units).name
    fate.tell("{} aims at {}.", unit.name, unit.aim)
