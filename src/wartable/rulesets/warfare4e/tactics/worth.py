"""What an attack or a power is worth to the tactics, counted in hit points of an ordinary enemy."""

from collections.abc import Iterator

from wartable.core.dice import added
from wartable.rulesets.warfare4e.rules.attacks import attack_bonus, combat_advantage, defence, is_ranged, range_of
from wartable.rulesets.warfare4e.rules.companies import amount
from wartable.rulesets.warfare4e.rules.effects import after_resistance
from wartable.rulesets.warfare4e.rules.grid import squares_of
from wartable.rulesets.warfare4e.rules.opportunity import would_react
from wartable.rulesets.warfare4e.rules.orders import UsePower
from wartable.rulesets.warfare4e.rules.powers import ESCALADE, Power, Result
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.targets import aim_range, area_of, can_aim, caught, targets_of
from wartable.rulesets.warfare4e.rules.turns import SIEGE_DAMAGE
from wartable.rulesets.warfare4e.rules.using_powers import allies_near, granted_attacks

USUAL_CHANCE = 0.55
_SHELTER = {"none": 0.02, "cover": 0.15, "superior": 0.5}
# How much of one of its attacks a condition costs its victim.
_COSTS = {
    "stunned": 1.3,
    "weakened": 0.6,
    "dazed": 0.5,
    "exposed": 0.3,
    "immobilized": 0.2,
    "marked": 0.15,
    "slowed": 0.1,
}


def blow(unit: Unit) -> float:
    """The damage of its usual turn."""
    return unit.card.average * USUAL_CHANCE if unit.card.fights else 0


def is_prize(state: Battlefield, unit: Unit) -> bool:
    return state.hold is not None and state.hold.fortification == unit.name


def appeal(state: Battlefield, target: Unit) -> float:
    """What one of its hit points is worth: more where few are left, and where it hits hard."""
    card = target.card
    if card.fights:
        return 0.2 + 3 * card.average / target.hp
    if is_prize(state, target):
        return 2
    # Those inside lose their cover with it, but a siege ends too.
    sheltered = sum(unit.hp for unit in state.occupants(target)) * _SHELTER[card.cover]
    return min(2, sheltered / target.hp) / (2 if state.besiegers(target) else 1)


def hit_chance(state: Battlefield, unit: Unit, power: Power, target: Unit) -> float:
    bonus = attack_bonus(state, unit, power, target, combat_advantage(state, unit, target, unit.at))
    return min(19, max(1, 21 + added(bonus) - added(defence(target, power.against)))) / 20


def _damage(unit: Unit, result: Result, target: Unit) -> int:
    return min(target.hp, after_resistance(target, amount(unit.card, result.damage), result.type))


def _harm(state: Battlefield, unit: Unit, result: Result, target: Unit) -> float:
    damage = _damage(unit, result, target)
    if result.extra_with_advantage and combat_advantage(state, unit, target, unit.at):
        damage += amount(unit.card, result.extra_with_advantage)
    worth = damage * appeal(state, target)
    if result.only_damage or damage >= target.hp or not target.card.fights:
        return worth
    if result.ongoing and not target.has("ongoing"):
        worth += 1.8 * amount(unit.card, result.ongoing)
    costs = sum(_COSTS[condition] for condition, _ in result.conditions if not target.has(condition))
    worth += blow(target) * (costs - 0.1 * result.bonus + 0.4 * bool(result.vulnerable))
    if result.push or result.pull or result.slide:
        lifts = (result.push or result.slide) and target.besieging
        worth += 2 * SIEGE_DAMAGE if lifts else -0.1 if unit.inside and not result.pull else 0.1
    return worth


def _help(state: Battlefield, unit: Unit, result: Result, friend: Unit) -> float:
    worth = -float(amount(unit.card, result.damage))
    if result.heal and friend.card.hp - friend.hp >= 0.75 * amount(unit.card, result.heal):
        worth += amount(unit.card, result.heal) * (1 + friend.bloodied / 2)
    if result.basic_attack and (attacks := granted_attacks(state, friend)):
        best = max(attack_worth(state, friend, power, target) for power, target in attacks)
        worth += best * (1 + 0.09 * result.bonus)
    elif result.temporary_hp or result.resist or (result.bonus and not result.heal):
        near = state.within(friend, 1)
        if any(enemy.card.fights and near & state.within(enemy, 0) for enemy in state.fighting(1 - friend.side)):
            worth += 0.7 * max(0, amount(unit.card, result.temporary_hp) - friend.temporary_hp)
            worth += 4 * bool(result.resist) + 0.1 * result.bonus * blow(friend)
    return worth + 0.1 * bool(result.shift)


def attack_worth(state: Battlefield, unit: Unit, power: Power, target: Unit) -> float:
    """Of a power against one of its targets. Against a friend it is below 0, unless it is meant for friends."""
    worth = 0.0
    if power.hit:
        chance = hit_chance(state, unit, power, target)
        worth = chance * _harm(state, unit, power.hit, target)
        if power.half_on_miss:
            worth += (1 - chance) * _damage(unit, power.hit, target) / 2 * appeal(state, target)
    if power.effect:
        worth += (_help if power.target == "ally" else _harm)(state, unit, power.effect, target)
    return -1.5 * worth if target.side == unit.side and power.target == "enemy" else worth


def escalade_worth(state: Battlefield, unit: Unit, walls: Unit) -> float:
    """A siege is good for about three rounds of its damage, and for combat advantage."""
    if state.besiegers(walls):
        return 0
    return hit_chance(state, unit, ESCALADE, walls) * 3.5 * SIEGE_DAMAGE * len(state.occupants(walls))


def exposure(state: Battlefield, unit: Unit, power: Power) -> float:
    """What the opportunity attacks that a power provokes would cost."""
    return sum(map(blow, would_react(state, unit))) if power.hit and is_ranged(unit.card, power) else 0


def _too_soon(state: Battlefield, unit: Unit, power: Power, struck: list[Unit]) -> bool:
    """An encounter area is not spent on one enemy while there is an army to catch, and time to wait for it."""
    if power.usage != "encounter" or not power.hit or unit.bloodied:
        return False
    army = sum(enemy.card.fights for enemy in state.fighting(1 - unit.side))
    return sum(other.side != unit.side for other in struck) < 2 < army


def _best_aim(state: Battlefield, unit: Unit, power: Power) -> Iterator[tuple[float, UsePower]]:
    spread = power.burst or power.blast // 2
    reach = state.within(unit, power.blast or range_of(unit.card, power) + spread)
    near = [other for side in (0, 1) for other in state.fighting(side) if reach & state.within(other, 0)]
    wanted, candidates = unit.side if power.target == "ally" else 1 - unit.side, 0
    for other in near:
        if other.side == wanted and other.card.fights:
            candidates |= state.within(other, spread)
    if not (candidates := candidates & aim_range(state, unit, power)):
        return
    stakes = [
        (state.within(other, 0), attack_worth(state, unit, power, other))
        for other in near
        if other.card.fights and (power.hit or other.side == wanted)
    ]
    ranked = []
    for aim in squares_of(candidates):
        area = area_of(state, unit, power, aim)
        ranked.append((sum([worth for squares, worth in stakes if squares & area]), aim))
    for worth, aim in sorted(ranked, reverse=True):
        if worth > 0 and can_aim(state, unit, power, aim) and (struck := caught(state, unit, power, aim)):
            if _too_soon(state, unit, power, struck):
                return
            worth = sum(attack_worth(state, unit, power, other) for other in struck)
            yield worth, UsePower(unit.name, power.name, at=state.grid.point(aim))
            return


def _on_targets(state: Battlefield, unit: Unit, power: Power) -> Iterator[tuple[float, UsePower]]:
    if power.aimed == "square":
        yield from _best_aim(state, unit, power)
    elif power.aimed == "unit":
        for target in targets_of(state, unit, power):
            yield attack_worth(state, unit, power, target), UsePower(unit.name, power.name, target.name)
    elif (struck := caught(state, unit, power, unit.at) if power.area else []) or power.itself or power.allies:
        yield sum(attack_worth(state, unit, power, other) for other in struck), UsePower(unit.name, power.name)


def power_uses(state: Battlefield, unit: Unit, power: Power) -> list[tuple[float, UsePower]]:
    """The ways to use a power from here. An encounter power is kept until it does clearly more than another would."""
    if not (uses := list(_on_targets(state, unit, power))):
        return []
    besides = -exposure(state, unit, power) - (0.3 * blow(unit) if power.usage == "encounter" else 0)
    if power.itself:
        besides += _help(state, unit, power.itself, unit)
    if power.allies:
        besides += sum(_help(state, unit, power.allies, ally) for ally in allies_near(state, unit, power))
    return [(worth + besides, order) for worth, order in uses]


def worth_taking(company: Unit, engine: Unit) -> bool:
    """Whether the equipment, whole, would do more than what is left of the company."""
    return engine.card.hp * engine.card.average > 1.3 * company.hp * company.card.average
