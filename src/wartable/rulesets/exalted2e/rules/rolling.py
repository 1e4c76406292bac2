"""A roll that Charms and stunts can change: what is declared before it, a reroll, and a stunt's reward."""

from dataclasses import replace

from wartable.core.dice import Modifiers, Pool, added
from wartable.core.fate import Fate, Roller
from wartable.rulesets.exalted2e.chances import chance_of
from wartable.rulesets.exalted2e.prepare.grimoire import Moment
from wartable.rulesets.exalted2e.rules.charms import can_pay
from wartable.rulesets.exalted2e.rules.kinds import Charm
from wartable.rulesets.exalted2e.rules.offers import Attempt, Worth, charms_at, offer, use_charms
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.stunts import reward, spend_stunt
from wartable.rulesets.exalted2e.rules.wearing import traits

LEVELS_AN_ORDER = 3  # about what a wasted action costs
ORDERED_ROLLS = ("attack", "command", "disengage")  # a stunt that is told before an order waits for one of these


def staking(levels: float, dice: Modifiers, difficulty: Modifiers) -> Worth:
    """The worth of a roll whose failure costs about so many health levels."""
    return lambda more, successes: -levels * (1 - chance_of(added(dice) + more, added(difficulty) - successes))


def roller_of(state: Battlefield, attempt: Attempt) -> Person:
    return attempt.person or state.people[attempt.unit.commander]


def _anyone_can_pay(state: Battlefield, known: dict[str, list[Charm]]) -> bool:
    for name, charms in known.items():
        for charm in charms:
            if can_pay(state, state.people[name], charm):
                return True
    return False


def is_plain(state: Battlefield, unit: Unit, person: Person | None, moment: Moment, fate: Fate) -> bool:
    """Whether no Charm or stunt can touch a roll. At the table, a stunt may come while it waits."""
    if not fate.is_forecast or state.usual_stunts[unit.side] or (person or state.people[unit.commander]).stunt:
        return False
    now = traits(state, unit)
    if moment not in now.charm_moments or not (known := charms_at(now, person, moment)):
        return True
    return not now.keeps_up and not _anyone_can_pay(state, known)


def declare(state: Battlefield, attempt: Attempt, fate: Fate) -> bool:
    """Adds a stunt and Charms. Says whether a Charm makes the roll needless."""
    if attempt.moment in ORDERED_ROLLS and (dice := spend_stunt(state, roller_of(state, attempt), fate)):
        attempt.stunt, attempt.dice = dice, (*attempt.dice, ("stunt", dice))
    return use_charms(state, attempt, fate)


def _falls_short(attempt: Attempt, kind: Pool, successes: int) -> bool:
    """A roll with no number to reach falls short of its average."""
    if attempt.against:
        return successes < added(attempt.against) + kind.must_beat
    return successes - added(attempt.bonus) < added(attempt.dice) * sum(kind.worth) / len(kind.worth)


def throw(state: Battlefield, attempt: Attempt, kind: Pool, fate: Fate, target: Roller | None = None) -> int:
    """Rolls what has been declared, and gives the successes that count."""
    who = attempt.person or attempt.unit
    if attempt.stunt:
        kind = replace(kind, takes_stunt=False)
    successes = fate.pool(kind, who, attempt.dice, attempt.bonus, attempt.against, target)
    if fate.stunt_dice:
        attempt.stunt, attempt.dice = fate.stunt_dice, (*attempt.dice, ("stunt", fate.stunt_dice))
    may_reroll = "reroll" in traits(state, attempt.unit).charm_kinds and _falls_short(attempt, kind, successes)
    if may_reroll and offer(state, attempt, fate, again=True):
        again = replace(kind, takes_stunt=False)
        successes = max(successes, fate.pool(again, who, attempt.dice, attempt.bonus, attempt.against, target))
    if attempt.stunt and successes >= max(1, added(attempt.against) + kind.must_beat):
        reward(attempt.unit, roller_of(state, attempt), attempt.stunt, fate)
    return successes


def roll(state: Battlefield, attempt: Attempt, kind: Pool, fate: Fate, target: Roller | None = None) -> int:
    if declare(state, attempt, fate):
        return added(attempt.against)
    return throw(state, attempt, kind, fate, target)
