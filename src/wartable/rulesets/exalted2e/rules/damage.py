"""An attack is rolled: Charms on either side, the hit, and the damage."""

from wartable.core.dice import MOST_DICE, Modifier, Modifiers, added, at_least
from wartable.core.fate import Fate
from wartable.core.ruleset import Blow
from wartable.core.standing import Deed
from wartable.rulesets.exalted2e.chances import likely_levels, mean_of
from wartable.rulesets.exalted2e.rules.attacks import Assault
from wartable.rulesets.exalted2e.rules.charms import BOOSTS, PERFECT_DEFENCES, PERFECT_SOAK, offer, usable
from wartable.rulesets.exalted2e.rules.dice import DAMAGE
from wartable.rulesets.exalted2e.rules.state import Battlefield
from wartable.rulesets.exalted2e.rules.wounds import wound_person, wound_unit

MISS = Blow(False, 0)


def _margin(assault: Assault, fate: Fate) -> int:
    roller, target = assault.striker or assault.unit, assault.victim or assault.target
    return fate.pool(assault.kind, roller, assault.dice, assault.bonus, assault.dv, target) - added(assault.dv)


def _damage_dice(assault: Assault, margin: int) -> list[Modifier]:
    """Empty where the raw damage does not exceed Hardness."""
    strike = assault.strike
    if assault.hardness and added(strike.harm) + margin <= assault.hardness:
        return []
    dice = at_least(strike.least, [*strike.harm, ("margin", margin), *assault.soak])
    spare = added(dice) - MOST_DICE
    return [*dice, ("more than can be rolled", -spare)] if spare > 0 else dice


def _roll_damage(assault: Assault, dice: Modifiers, fate: Fate) -> int:
    return fate.pool(DAMAGE, assault.striker or assault.unit, dice, target=assault.victim or assault.target)


def bare_blow(assault: Assault, fate: Fate) -> Blow:
    """The two rolls alone, with no Charm on either side, changing nothing."""
    if (margin := _margin(assault, fate)) <= 0:
        return MISS
    dice = _damage_dice(assault, margin)
    return Blow(True, _roll_damage(assault, dice, fate) if dice else 0)


def _boost(state: Battlefield, assault: Assault, subject: str, fate: Fate) -> None:
    skill = assault.strike.skill
    ready = usable(state, assault.unit, assault.striker, BOOSTS) if skill else None
    if ready and (charm := offer(ready, BOOSTS, subject, "", likely_levels(assault), fate)):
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
    if ready and offer(ready, PERFECT_DEFENCES, subject, attacker, likely_levels(assault), fate):
        fate.tell("The attack is turned aside.")
        return 0
    if (margin := _margin(assault, fate)) <= 0:
        fate.tell("It misses.")
        return 0
    levels = 0
    if dice := _damage_dice(assault, margin):
        ready = usable(state, target, victim, PERFECT_SOAK)
        if not (ready and offer(ready, PERFECT_SOAK, subject, attacker, mean_of(added(dice)), fate)):
            levels = _roll_damage(assault, dice, fate)
    fate.tell("It hits." if levels else "It hits, but does no harm.")
    return levels


def resolve(state: Battlefield, assault: Assault, fate: Fate) -> None:
    assault.target.attacked = True
    if not (levels := _levels(state, assault, fate)):
        return
    striker, victim = assault.striker or state.people[assault.unit.commander], assault.victim
    striker.dealt += levels
    assault.unit.dealt += levels
    by = (assault.striker or assault.unit).name
    if victim:
        wound_person(state, victim, levels, fate, by)
    else:
        wound_unit(state, assault.target, levels, fate, by)
    hurt = victim or state.people[assault.target.commander]
    if hurt.out and not hurt.ordinary:
        striker.deeds += (Deed("felled", hurt.name),)
