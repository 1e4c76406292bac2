"""What heroes, sorcerers and commanders do with their own attacks, Charms and spells."""

from wartable.kit import aims_of
from wartable.rulesets.exalted2e.model.charms import Charm
from wartable.rulesets.exalted2e.model.orders import AnyOrder, Challenge, Done, OwnAttack, Snipe, Use
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.characters.duels import why_not_reach_each_other
from wartable.rulesets.exalted2e.rules.characters.own_attacks import bow_reach
from wartable.rulesets.exalted2e.rules.characters.sniping import by_sniper
from wartable.rulesets.exalted2e.rules.charms.using import (
    can_pay,
    charm_reach,
    hostile_charms,
    struck_by,
    why_not_order,
)
from wartable.rulesets.exalted2e.rules.combat.attacks import by_character, by_charm
from wartable.rulesets.exalted2e.rules.field import CONTACT, distance, point_from
from wartable.rulesets.exalted2e.rules.units.traits import Traits, traits
from wartable.rulesets.exalted2e.rules.units.wounds import levels_left
from wartable.rulesets.exalted2e.tactics.weighing import (
    PRIZE,
    SURE_TO_WIN,
    WORTH_A_ROLL,
    WORTH_A_SPELL,
    Plan,
    duel_edge,
    first_missiles,
    is_ward,
    prefers_to_shoot,
    rout_risk,
    targets_of,
    worth,
)

NO_ATTACK: Plan = WORTH_A_ROLL, Done(unit="")  # what a character's own attack has to beat


def _harm_to(state: Battlefield, unit: Unit, person: Person, charm: Charm, target: Unit) -> float:
    dread = state.numbers.rout_spell * charm.circle
    if charm.kind != "damage":
        return rout_risk(state, target, dread + charm.amount)
    value = by_charm(state, unit, person, charm, target).levels * worth(state, target)
    if charm.circle and ("a spell", unit.origin) not in target.shocks:
        value += rout_risk(state, target, dread)
    return value


def with_magic(state: Battlefield, unit: Unit, person: Person, targets: list[Unit], plan: Plan) -> Plan:
    for charm in hostile_charms(state, unit, person):
        for target in targets:
            yards = distance(unit, target)
            if yards > charm_reach(state, charm):
                continue
            if yards > charm.range and target.heading and not charm.area:  # it is coming closer, and motes are few
                continue
            struck = struck_by(state, unit, charm, target)
            if charm.area and any(other.side == unit.side for other in struck):
                continue
            value = sum(_harm_to(state, unit, person, charm, enemy) for enemy in struck)
            if value > WORTH_A_SPELL and value > plan[0]:
                plan = value, Use(unit=unit.name, character=person.name, charm=charm.name, target=target.name)
    return plan


def _marks(state: Battlefield, unit: Unit, target: Unit) -> list[tuple[str, float]]:
    """Who is worth a snipe, in health levels: a commander whom no hero can succeed, and anyone an objective names."""
    marks = [] if traits(state, target).heroes else [(target.commander, levels_left(state, target) * 0.6)]
    if state.story and (aims := aims_of(state, unit.side)):
        named = [name for name in (target.commander, *target.specials) if name in aims.targets]
        marks += [(name, levels_left(state, target) * PRIZE * aims.targets[name]) for name in named]
    return marks


def with_sniping(state: Battlefield, unit: Unit, person: Person, target: Unit, plan: Plan) -> Plan:
    marks = _marks(state, unit, target)
    if not marks or target.alone or distance(unit, target) > bow_reach(state, unit, person):
        return plan
    for name, prize in marks:
        victim = state.people[name]
        value = by_sniper(state, unit, person, victim).working.levels * prize / (victim.health - victim.wounds)
        if value > plan[0]:
            plan = value, Snipe(unit=unit.name, character=person.name, victim=name)
    return plan


def _dares(state: Battlefield, hero: Person, rival: Person) -> bool:
    if why_not_reach_each_other(state, hero, rival):
        return False
    return duel_edge(state, hero, rival) > (SURE_TO_WIN if is_ward(state, hero) else 1.15)


def follow_up(state: Battlefield, unit: Unit, now: Traits, turn: Turn, person: Person) -> AnyOrder | None:
    name, reach = unit.name, now.fighters[person.name].reach
    best, is_hero = NO_ATTACK, person.role == "hero"
    if is_hero:
        targets = [state.units[turn.target or ""]]
        for rival in traits(state, targets[0]).heroes:
            if rival not in person.challenged and _dares(state, person, state.people[rival]):
                return Challenge(unit=name, character=person.name, rival=rival)
    else:
        targets = targets_of(state, unit)[:2]
    for target in targets:
        in_close = is_hero and target.name in unit.engaged
        if in_close or distance(unit, target) <= reach:
            value = by_character(state, unit, person, target).levels
            value += 0 if in_close else first_missiles(state, unit, target)
            if value > best[0]:
                best = value, OwnAttack(unit=name, character=person.name, target=target.name)
    if not is_hero:
        best = with_sniping(state, unit, person, targets[0], best)
    if person.name in now.attack_with_charms:
        best = with_magic(state, unit, person, targets, best)
    return None if best is NO_ATTACK else best[1]


def carrying(state: Battlefield, unit: Unit, turn: Turn) -> Use | None:
    """A Charm or spell that moves the unit: archers out of a fight, or others onto those who are shooting at them."""
    shoots = prefers_to_shoot(traits(state, unit))
    for name in (*unit.specials, unit.commander):
        for charm in state.people[name].charms:
            if charm.kind != "move unit" or name in turn.spent or not (targets := targets_of(state, unit)):
                continue
            if unit.engaged and shoots:
                x, y = point_from(state, unit, state.units[unit.engaged[0]], charm.range - 2)
            elif unit.attacked and not unit.engaged and not shoots:
                x, y = point_from(state, unit, targets[0], CONTACT - 2)
            else:
                return None
            order = Use(unit=unit.name, character=name, charm=charm.name, x=x, y=y)
            if why_not(state, order) is None:
                return order
    return None


def raising(state: Battlefield, unit: Unit, *, ranged: bool) -> Use | None:
    """A raised rating, where the War cap leaves room for it to count."""
    now, commander = traits(state, unit), state.people[unit.commander]
    rating = now.ranged_rating if ranged else now.close_rating
    if rating is None or (rating.counts >= commander.card.war and state.options.cap_lent_rating):
        return None
    person = state.people[rating.lender] if rating.lender else commander
    in_vain = person.raised or (ranged and rating.lender and person.role == "hero")
    for charm in () if in_vain else person.charms:
        if (
            charm.kind == "raise rating"
            and not (charm.circle or charm.lasts)
            and can_pay(state, person, charm)
            and not why_not_order(state, unit, person, charm)
        ):
            return Use(unit=unit.name, character=person.name, charm=charm.name)
    return None
