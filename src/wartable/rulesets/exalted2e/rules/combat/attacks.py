"""An attack: its working, its rolls and its damage."""

from dataclasses import dataclass, field, replace

from wartable.kit import MOST_DICE, Blow, Deed, Fate, Modifier, Modifiers, Pool, added, at_least, named, remembered
from wartable.rulesets.exalted2e.model.charms import Charm, Moment
from wartable.rulesets.exalted2e.model.orders import Aim, Attack
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.character_stats import AttackTerms, charm_strike, wound_penalty
from wartable.rulesets.exalted2e.rules.charms.offers import (
    DICE_A_SUCCESS,
    LEAST_DANGER,
    Attempt,
    add_lasting,
    declare,
    roll,
    roller_of,
    throw,
    use_charms,
)
from wartable.rulesets.exalted2e.rules.charms.using import kept_up, soaked_by
from wartable.rulesets.exalted2e.rules.dice import ATTACK, DAMAGE, chance_of, mean_levels, mean_of
from wartable.rulesets.exalted2e.rules.field import CONTACT, distance, enemy_named, why_not_reach
from wartable.rulesets.exalted2e.rules.turns import ENGAGED, take_action, why_not_act
from wartable.rulesets.exalted2e.rules.units.exhaustion import penalty, tire
from wartable.rulesets.exalted2e.rules.units.formations import magnitude_times
from wartable.rulesets.exalted2e.rules.units.rout import shock
from wartable.rulesets.exalted2e.rules.units.traits import Defence, Traits, traits
from wartable.rulesets.exalted2e.rules.units.wounds import wound_person, wound_unit

# The working of an attack: dice, extra successes, DV and soak.


MOST_SIZE_DIFFERENCE = 3
MOST_OUTNUMBERED = 2
AIM_DICE = 3


@dataclass(slots=True, eq=False)
class Working:
    """Every term of an attack. It is never changed."""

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
        self.levels = self.likely_levels()

    def likely_levels(self, dice: int = 0, lead: int = 0) -> float:
        """With so many more dice, and so many more successes over the DV."""
        dice += added(self.dice)
        lead += added(self.bonus) - self.total_dv
        return mean_levels(dice, lead, added(self.strike.harm), -added(self.soak), self.hardness, self.strike.least)

    def worth_to_defender(self, dice: int, successes: int) -> float:
        """With so many more dice and successes in the DV."""
        return -self.likely_levels(0, -(dice // DICE_A_SUCCESS) - successes)

    @property
    def chance_to_hit(self) -> float:
        return chance_of(added(self.dice), self.total_dv - added(self.bonus) + 1)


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


def _attack(state: Battlefield, assault: Assault) -> Attempt:
    unit, striker, working = assault.unit, assault.striker, assault.working
    known, cap, worth = traits(state, unit).charms_for("attack", striker), working.strike.skill, working.likely_levels
    return Attempt(
        "attack",
        unit,
        striker,
        known,
        cap,
        worth,
        (assault.victim or assault.target).name,
        "",
        working.dice,
        working.bonus,
    )


def _dangerous_blow(state: Battlefield, target: Unit, victim: Person | None) -> float:
    """For a unit, it costs a dot of Magnitude, and is no scratch. For a character, a quarter of what is left."""
    if victim is None and not target.alone:
        return max(traits(state, target).track - target.wounds, LEAST_DANGER)
    person = victim or state.people[target.commander]
    return (person.health - person.wounds) / 4


def _defence(state: Battlefield, assault: Assault, moment: Moment = "dv") -> Attempt:
    target, victim = assault.target, assault.victim
    card, known = (victim or state.people[target.commander]).card, traits(state, target).charms_for(moment, victim)
    cap, worth = card.dexterity + max(card.melee, card.dodge), assault.working.worth_to_defender
    return Attempt(
        moment,
        target,
        victim,
        known,
        cap,
        worth,
        (assault.victim or assault.target).name,
        (assault.striker or assault.unit).name,
        danger=_dangerous_blow(state, target, victim),
    )


def _raised_dv(assault: Assault, defence: Attempt) -> Modifiers:
    return (*assault.working.dv, *defence.bonus, *[(name, dice // DICE_A_SUCCESS) for name, dice in defence.dice])


def _damage(state: Battlefield, assault: Assault, dice: Modifiers) -> Attempt:
    def worth(more: int, successes: int) -> float:
        return mean_of(added(dice) + more) + successes

    known, cap = traits(state, assault.unit).charms_for("damage", assault.striker), assault.working.strike.skill
    return Attempt(
        "damage", assault.unit, assault.striker, known, cap, worth, (assault.victim or assault.target).name, "", dice
    )


@remembered
def damage_dice(working: Working, margin: int) -> Modifiers:
    """Empty where the raw damage does not exceed Hardness."""
    harm = working.strike.harm
    if working.hardness and added(harm) + margin <= working.hardness:
        return ()
    dice = at_least(working.strike.least, [*harm, ("margin", margin), *working.soak])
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
    attack, defence = _attack(state, assault), _defence(state, assault)
    add_lasting(state, attack)
    add_lasting(state, defence)
    dice = (*attack.dice, ("stunt", roller_of(state, attack).stunt))
    return replace(assault.working, dice=dice, bonus=attack.bonus, dv=_raised_dv(assault, defence))


def bare_blow(state: Battlefield, assault: Assault, fate: Fate) -> Blow:
    """The two rolls alone, with no Charm offered on either side, changing nothing."""
    working = assault.working
    successes = fate.pool(
        working.kind,
        assault.striker or assault.unit,
        working.dice,
        working.bonus,
        working.dv,
        assault.victim or assault.target,
    )
    if (margin := successes - working.total_dv) <= 0:
        return MISS
    if not (dice := damage_dice(working, margin)):
        return Blow(True, 0)
    damage = _damage(state, assault, dice)
    add_lasting(state, damage)
    return Blow(
        True,
        fate.pool(
            DAMAGE, assault.striker or assault.unit, damage.dice, damage.bonus, target=assault.victim or assault.target
        ),
    )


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

    return use_charms(state, replace(_defence(state, assault, "hit"), worth=worth), fate)


def _roll_damage(state: Battlefield, assault: Assault, dice: Modifiers, fate: Fate) -> int:
    """It takes no stunt, so only a Charm can change it."""
    if traits(state, assault.unit).charms_for("damage", assault.striker):
        return roll(state, _damage(state, assault, dice), DAMAGE, fate, assault.victim or assault.target)
    return fate.pool(DAMAGE, assault.striker or assault.unit, dice, (), (), assault.victim or assault.target)


def _margin(state: Battlefield, assault: Assault, theirs: Traits, fate: Fate) -> int | None:
    """Charms and stunts are declared first, and then defences. None if one of those is perfect."""
    attack = _attack(state, assault)
    declare(state, attack, fate)
    if attack.stunt or attack.known:
        assault.working = _strengthened(assault.working, attack.dice, attack.bonus)
    if theirs.charms_for("dv", assault.victim) and _is_turned_aside(state, assault, fate):
        return None
    working = assault.working
    attack.against, attack.worth = working.dv, working.likely_levels
    return throw(state, attack, working.kind, fate, assault.victim or assault.target) - working.total_dv


def _levels(state: Battlefield, assault: Assault, fate: Fate) -> int:
    theirs = traits(state, assault.target)
    if (margin := _margin(state, assault, theirs, fate)) is None:
        fate.tell("The attack was turned aside.")
        return 0
    if margin <= 0:
        fate.tell("It missed.")
        return 0
    levels, dice = 0, damage_dice(assault.working, margin)
    if dice and not (theirs.charms_for("hit", assault.victim) and _is_soaked(state, assault, dice, fate)):
        levels = _roll_damage(state, assault, dice, fate)
    fate.tell("It hit." if levels else "It hit, but did no harm.")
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
            return f"There are no ranged weapons in {unit.name}."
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
    fate.tell("{} shot at {}." if missile else "{} attacked {}.", who.name, assault.target.name)
    resolve(state, assault, fate)
    if missile:
        shock(state, assault.target, assault.unit, ("missiles", state.numbers.rout_missiles), fate, who.name)


def why_not_aim(state: Battlefield, turn: Turn, unit: Unit, order: Aim) -> str | None:
    target = enemy_named(state, unit, order.target)
    if reason := why_not_act(state, turn, unit, order):
        return reason
    return f"{unit.name} already aimed at {target.name}." if unit.aim == target.name else None


def aim(state: Battlefield, turn: Turn, unit: Unit, order: Aim, fate: Fate) -> None:
    take_action(state, turn, unit, order, "Aim", 3, 1)
    unit.aim = named("unit", order.target, state.units).name
    fate.tell("{} aimed at {}.", unit.name, unit.aim)
