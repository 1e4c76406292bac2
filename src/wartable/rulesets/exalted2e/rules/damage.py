"""An attack is rolled: Charms on either side, the hit, and the damage."""

from dataclasses import replace
from functools import partial

from wartable.core.dice import MOST_DICE, Modifiers, added, at_least
from wartable.core.fate import Fate
from wartable.core.ruleset import Blow
from wartable.core.standing import Deed
from wartable.rulesets.exalted2e.cache import remembered
from wartable.rulesets.exalted2e.chances import likely_levels, mean_of
from wartable.rulesets.exalted2e.rules.attacks import Assault, Working
from wartable.rulesets.exalted2e.rules.dice import DAMAGE
from wartable.rulesets.exalted2e.rules.offers import DICE_A_SUCCESS, Attempt, Worth, add_lasting, charms_at, use_charms
from wartable.rulesets.exalted2e.rules.rolling import declare, is_plain, roll, roller_of, throw
from wartable.rulesets.exalted2e.rules.state import Battlefield
from wartable.rulesets.exalted2e.rules.wearing import traits
from wartable.rulesets.exalted2e.rules.wounds import wound_person, wound_unit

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
