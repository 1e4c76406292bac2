"""What an order is worth, in health levels: those likely to be dealt, or saved."""

from wartable.kit import Modifiers, added, aims_of, remembered
from wartable.rulesets.exalted2e.cache import kept_by_traits
from wartable.rulesets.exalted2e.model.orders import AnyOrder
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.characters.duels import blow_between
from wartable.rulesets.exalted2e.rules.dice import chance_of
from wartable.rulesets.exalted2e.rules.field import by_distance
from wartable.rulesets.exalted2e.rules.units.command import command_dice
from wartable.rulesets.exalted2e.rules.units.rout import rout_roll
from wartable.rulesets.exalted2e.rules.units.traits import Traits, traits

Plan = tuple[float, AnyOrder]
WORTH_A_ROLL = 0.02
WORTH_A_BLOW = 0.15
WORTH_A_SHOT = 0.3
WORTH_A_SPELL = 1.0
SURE_TO_WIN = 3  # the edge that a hero needs in order to duel, if an objective would be lost with them
WEIGHED = 3  # of the nearest enemies
PRIZE = 3  # how many times over a health level counts again, where losing them would decide the battle


def better(plan: Plan, other: Plan) -> Plan:
    return other if other[0] > plan[0] else plan


def command_chance(state: Battlefield, unit: Unit, difficulty: Modifiers) -> float:
    return chance_of(added(command_dice(state, unit)), added(difficulty))


def stake_in(unit: Unit, stakes: dict[str, float]) -> float:
    """The most that an objective stakes on the unit, or on anyone in it."""
    return max(stakes.get(name, 0) for name in (unit.name, unit.commander, *unit.specials)) if stakes else 0


def is_ward(state: Battlefield, person: Person) -> bool:
    aims = aims_of(state, person.side)
    return aims is not None and person.name in aims.wards


def worth(state: Battlefield, enemy: Unit) -> float:
    """What a health level of this enemy is worth. A stray character matters only if they can reform troops."""
    if state.story and (aims := aims_of(state, 1 - enemy.side)) and (stake := stake_in(enemy, aims.targets)):
        return 1 + PRIZE * stake
    if enemy.name != enemy.commander:
        return 1
    for troops in state.away.values():
        if enemy.name in troops.reformers:
            return 1.5
    return 0.4


@remembered
def _chance_to_break(now: Traits, modifier: int) -> float:
    if now.magnitude < 2 or now.troops.fearless:
        return 0
    dice, difficulty = rout_roll(now, ("", modifier))
    return 1 - chance_of(added(dice), added(difficulty))


def rout_risk(state: Battlefield, unit: Unit, modifier: int) -> float:
    """The health levels that a rout check is likely to cost, allowing for those that a Rally brings back."""
    now = traits(state, unit)
    return _chance_to_break(now, modifier) * (now.track - unit.wounds) * 0.6


def first_missiles(state: Battlefield, unit: Unit, target: Unit) -> float:
    return 0 if ("missiles", unit.origin) in target.shocks else rout_risk(state, target, state.numbers.rout_missiles)


def _duel_edge(state: Battlefield, hero: Person, rival: Person) -> float:
    """How many times as fast the hero would win as lose."""

    def rate(one: Person, other: Person) -> float:
        blow = blow_between(state, one, other, rival_has_struck=True).working
        return (blow.levels + 0.01) / blow.strike.speed / (other.health - other.wounds)

    return rate(hero, rival) / rate(rival, hero)


duel_edge = kept_by_traits(_duel_edge, traits)


def targets_of(state: Battlefield, unit: Unit) -> list[Unit]:
    """Nearest first. Troops win the battle, so lone characters are hunted only when they could bring troops back."""
    side = unit.side
    if troops := [other for other in state.units.values() if other.side != side and other.name != other.commander]:
        return by_distance(unit, troops) if troops[1:] else troops
    enemies = state.enemies(unit)
    return by_distance(unit, [enemy for enemy in enemies if worth(state, enemy) >= 1] or enemies)


@remembered
def prefers_to_shoot(now: Traits) -> bool:
    """Whether it would rather keep its distance than close."""
    if not now.magnitude:
        return now.ranged is not None and added(now.ranged.dice) > added(now.close.dice)
    close, ranged = now.close_rating, now.ranged_rating
    return ranged is not None and (now.troops.close is None or (close is not None and ranged.counts > close.counts))
