"""What a unit, an attack, or help for a friend is worth to the tactics."""

from wartable.kit import added, aims_of
from wartable.rulesets.warfare4e.model.catalogue import ESCALADE, MELEE, Power, Result
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.attacks import (
    CHARGE_BONUS,
    attack_bonus,
    defence,
    takes_damage_as_dealt,
    with_resistance,
)
from wartable.rulesets.warfare4e.rules.basic_attacks import granted_attacks
from wartable.rulesets.warfare4e.rules.combat_advantage import combat_advantage
from wartable.rulesets.warfare4e.rules.companies import amount
from wartable.rulesets.warfare4e.rules.fortifications import SIEGE_DAMAGE
from wartable.rulesets.warfare4e.rules.opportunity_attacks import provoked_by_power

# How much a side's objectives, or `hold`, make a unit matter to it.


DECISIVE = 1  # the weight of an aim that wins or loses the battle


def weight_among(names: dict[str, float], unit: Unit) -> float:
    """A commander or a crew is lost with the unit."""
    return max(names.get(name or "", 0) for name in (unit.name, unit.commander, unit.crew))


def stake(state: Battlefield, side: int, unit: Unit) -> float:
    """How much the side wants an enemy lost, or one of its own kept: 0 where no objective names it."""
    if state.story is None or (aims := aims_of(state, side)) is None:
        return 0
    return weight_among(aims.wards if unit.side == side else aims.targets, unit)


def is_prize(state: Battlefield, side: int, unit: Unit) -> bool:
    """Whether the side is to take it or to keep it."""
    return bool(state.hold and state.hold.fortification == unit.name) or stake(state, side, unit) > 0


def in_a_hurry(state: Battlefield, side: int) -> bool:
    aims = aims_of(state, side)
    return aims is not None and aims.hurries


# What an attack, or help for a friend, is worth, counted in hit points of an ordinary enemy.


USUAL_CHANCE = 0.55
_OBJECTIVE_WORTH = 4  # in ordinary enemies, besides its own worth
_SHELTER = {"none": 0.02, "cover": 0.15, "superior": 0.5}


def usual_damage(unit: Unit) -> float:
    """The damage of its usual turn."""
    return unit.card.damage.average * USUAL_CHANCE if unit.card.fights else 0


def hit_point_worth(state: Battlefield, unit: Unit, target: Unit) -> float:
    """What one of a target's hit points is worth: more where few are left, where it hits hard, and as an objective."""
    card = target.card
    named = 1 + _OBJECTIVE_WORTH * stake(state, unit.side, target) if state.story else 1
    if card.fights:
        return (0.2 + 3 * card.damage.average / target.hp) * named
    if is_prize(state, unit.side, target):
        return 2 * named
    # Those inside lose their cover with it, but a siege ends too.
    sheltered = sum(unit.hp for unit in state.occupants(target)) * _SHELTER[card.cover]
    return min(2, sheltered / target.hp) / (2 if state.besiegers(target) else 1)


def hit_chance(state: Battlefield, unit: Unit, power: Power, target: Unit, square: int, extra: int = 0) -> float:
    bonus = (
        added(attack_bonus(state, unit, square, power, target, combat_advantage(state, unit, target, square))) + extra
    )
    return min(19, max(1, 21 + bonus - added(defence(target, power.against)))) / 20


def _damage(unit: Unit, result: Result, target: Unit) -> int:
    damage = amount(unit.card, result.damage)
    if not takes_damage_as_dealt(target):
        damage = added(with_resistance(target, [("", damage)], result.damage_type))
    return min(target.hp, damage)


def _harm_worth(state: Battlefield, unit: Unit, result: Result, target: Unit) -> float:
    damage = _damage(unit, result, target)
    if result.extra_with_advantage and combat_advantage(state, unit, target, unit.at):
        damage += amount(unit.card, result.extra_with_advantage)
    worth = damage * hit_point_worth(state, unit, target)
    if result.only_damage or damage >= target.hp or not target.card.fights:
        return worth
    if result.ongoing and not target.has("ongoing"):
        worth += 1.8 * amount(unit.card, result.ongoing)
    costs = sum(CONDITIONS[condition].cost for condition, _ in result.conditions if not target.has(condition))
    worth += usual_damage(target) * (costs - 0.1 * result.bonus + 0.4 * bool(result.vulnerable))
    if result.push or result.pull or result.slide:
        lifts = (result.push or result.slide) and target.besieging
        worth += 2 * SIEGE_DAMAGE if lifts else -0.1 if unit.inside and not result.pull else 0.1
    return worth


def help_worth(state: Battlefield, unit: Unit, result: Result, friend: Unit) -> float:
    worth = -float(amount(unit.card, result.damage))
    if result.heal and friend.card.hp - friend.hp >= 0.75 * amount(unit.card, result.heal):
        worth += amount(unit.card, result.heal) * (1 + friend.bloodied / 2)
    if result.basic_attack and (attacks := granted_attacks(state, friend)):
        best = max(attack_worth(state, friend, power, target) for power, target in attacks)
        worth += best * (1 + 0.09 * result.bonus)
    elif result.temporary_hp or result.resist or (result.bonus and not result.heal):
        adjacent = state.fighting_in(state.within(friend, 1), 1 - friend.side)
        if any(enemy.card.fights for enemy in adjacent):
            worth += 0.7 * max(0, amount(unit.card, result.temporary_hp) - friend.temporary_hp)
            worth += 4 * bool(result.resist) + 0.1 * result.bonus * usual_damage(friend)
    return worth + 0.1 * bool(result.shift)


def attack_worth(state: Battlefield, unit: Unit, power: Power, target: Unit) -> float:
    """Of a power against one of its targets. Against a friend it is below 0, unless it is meant for friends."""
    worth = 0.0
    if power.hit:
        chance = hit_chance(state, unit, power, target, unit.at)
        worth = chance * _harm_worth(state, unit, power.hit, target)
        if power.half_on_miss:
            worth += (1 - chance) * _damage(unit, power.hit, target) / 2 * hit_point_worth(state, unit, target)
    if power.effect:
        worth += (help_worth if power.target == "ally" else _harm_worth)(state, unit, power.effect, target)
    return -1.5 * worth if target.side == unit.side and power.target == "enemy" else worth


def melee_worth(state: Battlefield, unit: Unit, target: Unit, square: int, *, charging: bool) -> float:
    """Of a basic attack from a square that it has yet to reach."""
    assert MELEE.hit
    chance = hit_chance(state, unit, MELEE, target, square, CHARGE_BONUS if charging else 0)
    damage = _damage(unit, MELEE.hit, target) + (unit.card.charge_damage if charging else 0)
    return chance * min(target.hp, damage) * hit_point_worth(state, unit, target)


def escalade_worth(state: Battlefield, unit: Unit, walls: Unit) -> float:
    """A siege is good for about three rounds of its damage, and for combat advantage."""
    if state.besiegers(walls):
        return 0
    return hit_chance(state, unit, ESCALADE, walls, unit.at) * 3.5 * SIEGE_DAMAGE * len(state.occupants(walls))


def cost_of_provoking(state: Battlefield, unit: Unit, power: Power) -> float:
    """What the opportunity attacks that a power provokes would cost."""
    return sum(map(usual_damage, provoked_by_power(state, unit, power)))
