"""What an attack is likely to do, by the rules' own rolls. It is remembered, since a forecast asks at every order."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from wartable.kit import added, edge, of_check, remembered
from wartable.rulesets.foray5e.cache import Leaders, leaders_of
from wartable.rulesets.foray5e.model.cards import Rule
from wartable.rulesets.foray5e.model.scenario import CustomOrder
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Unit
from wartable.rulesets.foray5e.rules.attack import attack_roll, casualties_inflicted, power_roll, skips_power
from wartable.rulesets.foray5e.rules.charge import why_not_charge
from wartable.rulesets.foray5e.rules.fortifications import BREACH_DIE, standing_behind
from wartable.rulesets.foray5e.rules.morale import morale_roll
from wartable.rulesets.foray5e.rules.rolls import UnitCheck
from wartable.rulesets.foray5e.rules.trait_rules import applies, is_spent
from wartable.rulesets.foray5e.rules.traits import check_against, dreads
from wartable.rulesets.foray5e.tactics.objectives import Bounties

_DECISIVE = 2.0  # how much more infantry matters where the battle is lost with it
_SHAKEN = 1.3  # how much more a Diminished unit suffers, as it may lose heart

Gains = list[list[float]]  # by whether the target has had its rally, and then by what its die shows
Reckoning = Callable[[Battlefield, Clash], Gains]
_NO_LEADERS: tuple[Leaders, Leaders] = {}, {}


@dataclass(slots=True)
class Outlook:
    """How a side judges its targets."""

    reckoning: Reckoning
    bounties: Bounties
    urgency: dict[str, float]  # by an enemy's name: what its gains are multiplied by, if anything


def stake(state: Battlefield, unit: Unit) -> float:
    """What it is worth to be rid of a unit."""
    decisive = unit.card.type == "Infantry" and state.options.victory == "infantry"
    return unit.card.threat * _DECISIVE if decisive else unit.card.threat


def _chances(roll: UnitCheck) -> dict[int, float]:
    return dict(of_check(roll.kind, added(roll.bonus), added(roll.against), edge(roll.advantage, roll.disadvantage)))


def succeeds(roll: UnitCheck) -> float:
    return 1 - _chances(roll).get(0, 0.0)


def likely_harm(state: Battlefield, clash: Clash) -> tuple[float, float]:
    """How many successes to expect, and the casualties of each."""
    skipping = skips_power(state, clash)
    if clash.target.card.type == "Fortification":
        return 1.0 if skipping else succeeds(power_roll(state, clash)), BREACH_DIE.average
    attack = attack_roll(state, clash)
    if skipping:
        return succeeds(attack), skipping.amount or 0
    power_checks = sum(checks * chance for checks, chance in _chances(attack).items())
    casualties, _ = casualties_inflicted(state, clash)
    return power_checks * succeeds(power_roll(state, clash)), casualties


def threat_removed(state: Battlefield, clash: Clash) -> Gains:
    """The share of the target that an attack is likely to take off the field, times what the target is worth."""
    card, worth = clash.target.card, stake(state, clash.target)
    successes, each = likely_harm(state, clash)
    shaken = 1.0 if card.rules.always("pass Morale") else _SHAKEN
    before_rally, after_rally = [0.0], [0.0]
    for left in range(1, card.size + 1):
        casualties = successes * min(each, left) * (shaken if left <= card.diminished_at else 1.0)
        before_rally.append(worth * casualties / (left + 0.5))
        after_rally.append(worth * casualties / left)
    return [before_rally, after_rally]


def _dares(state: Battlefield, clash: Clash) -> float:
    """The chance that the attack is made at all."""
    chance = 1.0
    for rule in dreads(state, clash):
        if not clash.unit.card.rules.always("pass Morale"):
            chance *= succeeds(morale_roll(state, clash.unit, check_against(rule), rule.dc or 0, clash))
    return chance


def _clash(state: Battlefield, unit: Unit, target: Unit, may_charge: bool, custom: CustomOrder | None) -> Clash:
    """Cavalry charges when it can."""
    return Clash(unit, target, may_charge and not why_not_charge(state, unit, target), custom)


def _footing(state: Battlefield, unit: Unit, leaders: Leaders) -> Hashable:
    """All that the rolls read of a unit, besides which of its rules apply. Each card has a rulebook of its own."""
    if unit.modifiers or unit.behind or unit.sapped or unit.name in leaders:
        walls = unit.behind and standing_behind(state, unit)
        return unit.card.rules, tuple(unit.modifiers), walls, unit.sapped, leaders.get(unit.name)
    return unit.card.rules


@remembered
def _known(
    reckoning: Reckoning, attacker: Hashable, may_charge: bool, custom: CustomOrder | None
) -> dict[Hashable, Gains]:
    return {}


def _gain(
    state: Battlefield, clash: Clash, leaders: Leaders, reckoning: Reckoning, known: dict[Hashable, Gains]
) -> float:
    unit, target = clash.unit, clash.target
    key = _footing(state, target, leaders)
    if target.card.rules.on_guard:
        key = (key, "on guard")  # so that `best_target` never takes its card alone to settle it
    for rule in unit.card.rules.changing_in_attack:
        key = (key, id(rule)) if applies(state, unit, rule, clash) else key
    for rule in target.card.rules.changing_in_defense:
        key = (key, id(rule)) if applies(state, target, rule, clash) else key
    if key not in known:
        known[key] = reckoning(state, clash)
    gain = known[key][target.rallied][target.remaining]
    return gain * _dares(state, clash) if "repel" in target.card.rules.at else gain


def _all_spent(state: Battlefield, unit: Unit, rules: list[Rule]) -> bool:
    """Apart from `best_target`, since a generator there would slow every use of its arguments."""
    return all(is_spent(state, unit, rule) for rule in rules)


def best_target(
    state: Battlefield,
    unit: Unit,
    enemies: list[Unit],
    may_charge: bool,
    custom: CustomOrder | None,
    outlook: Outlook,
) -> tuple[float, Unit | None]:
    """The most threat that an attack is likely to take off the field, and whose. It is a forecast's busiest loop."""
    attacking, defending = leaders_of(state) if state.heroes else _NO_LEADERS
    footing = _footing(state, unit, attacking) if unit.modifiers or unit.name in attacking else unit.card.rules
    known = _known(outlook.reckoning, footing, may_charge, custom)
    changing = unit.card.rules.changing_in_attack
    settled = not changing or _all_spent(state, unit, changing)
    most, victim = -1.0, None
    urgency = outlook.urgency
    for target in enemies:
        # Most have only their card to go by, which is quicker to ask than `_footing`.
        special = target.modifiers or target.behind or target.sapped or (defending and target.name in defending)
        gains = known.get(_footing(state, target, defending) if special else target.card.rules)
        if gains and settled:
            gain = gains[1 if target.rallied else 0][target.remaining]
        else:
            gain = _gain(state, _clash(state, unit, target, may_charge, custom), defending, outlook.reckoning, known)
        if urgency and target.name in urgency:
            gain *= urgency[target.name]
        if gain > most:
            most, victim = gain, target
    return most, victim
