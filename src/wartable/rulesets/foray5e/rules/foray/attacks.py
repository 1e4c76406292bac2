"""Attack rolls in the foray."""

from dataclasses import replace

from wartable.kit import Check, Dice, Fate, Total, named
from wartable.rulesets.foray5e.model.foray_orders import Strike
from wartable.rulesets.foray5e.model.stat_block import UNNAMED_ATTACK, DamageType, Weapon
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import has_the_turn, is_limited, take, why_not_take
from wartable.rulesets.foray5e.rules.foray.conditions import edges, is_charmed_by, is_helpless
from wartable.rulesets.foray5e.rules.foray.damage import after_defences, harm_one, needs_concentration, share_taken
from wartable.rulesets.foray5e.rules.foray.durations import concentrate
from wartable.rulesets.foray5e.rules.foray.fighters import at_strength, fighter_named, fighters, why_not_target
from wartable.rulesets.foray5e.rules.foray.hit_points import DAMAGE, wound
from wartable.rulesets.foray5e.rules.foray.minions import each_minion, kill_minions, yet_to_attack

MISS, HIT, CRITICAL = range(3)
_OUTCOMES = ("A miss.", "A hit.", "A critical hit!")


def attack_outcome(face: int, total: int, ac: int) -> int:
    if face == 20:
        return CRITICAL
    return face > 1 and total >= ac


ATTACK_ALONE = Check("Attack roll", "AC", ("misses", "hits", "critical hit"), attack_outcome, opposed=True)
ATTACK_ROLL = replace(ATTACK_ALONE, then=DAMAGE.name)


def _weapon(fighter: Fighter, name: str | None) -> Weapon:
    attacks = fighter.block.attacks
    if name is None or (len(attacks) == 1 and name == attacks[0].name):
        return attacks[0]
    return named("attack", name, {weapon.name: weapon for weapon in attacks})


def _attackers(foray: Foray, fighter: Fighter, times: int, on_turn: bool) -> list[Fighter]:
    """Who makes each of the attacks."""
    if fighter is not foray.minions:
        return [fighter] * times
    return yet_to_attack(foray, len(foray.attacks_made) if on_turn else 0)[:times]


def why_not_strike(state: Battlefield, foray: Foray, fighter: Fighter, order: Strike) -> str | None:
    weapon, target = _weapon(fighter, order.attack), named("fighter", order.target, fighters(state, foray))
    if reason := why_not_target(state, target):
        return reason
    if target.side == fighter.side:
        return "An attack is made against the other side."
    attackers = _attackers(foray, fighter, order.times, has_the_turn(state, foray, fighter))
    if len(attackers) < order.times:
        return "Each minion attacks once a turn, if it can act."
    if any(is_charmed_by(attacker, target) for attacker in attackers):
        return f"One who is Charmed by {target.name} cannot attack them."
    if order.times > 1 and (weapon.action == "legendary action" or is_limited(fighter, weapon)):
        return f"{weapon.name} is limited, so its attacks are made one at a time."
    return why_not_take(state, foray, fighter, weapon, order.slot)


def _roll_to_hit(attacker: Fighter, weapon: Weapon, target: Fighter, order: Strike, kind: Check, fate: Fate) -> int:
    bonus, ac = ((weapon.name, weapon.bonus),), (("AC", target.block.ac),)
    if not (order.edge or attacker.conditions or target.conditions) and target.hp:
        return fate.check(kind, attacker, bonus, ac, (), (), target)
    advantage, disadvantage = edges(attacker, target, bool(order.afar))
    if order.edge:
        (advantage if order.edge == "advantage" else disadvantage).append("called at the table")
    hit = fate.check(kind, attacker, bonus, ac, advantage, disadvantage, target)
    return CRITICAL if hit and not order.afar and is_helpless(target) else hit


def _damage_rolls(weapon: Weapon, target: Fighter) -> list[tuple[Total, Dice, DamageType | None]]:
    """Its two types of damage are rolled apart only where the target tells them apart."""
    if weapon.extra_damage:
        parts = ((weapon.main_damage, weapon.damage_type), (weapon.extra_damage, weapon.extra_type))
        shares = {share_taken(target, kind, weapon.magical) for _, kind in parts}
        if len(shares) > 1 or weapon.extra_type in target.block.regeneration_stopped_by:
            return [(Total(f"Damage ({kind or 'untyped'})"), dice, kind) for dice, kind in parts]
    return [(DAMAGE, weapon.damage, weapon.damage_type)]


def can_do_harm(foray: Foray, weapon: Weapon, target: Fighter) -> bool:
    """Any hit kills a minion, and a rider follows a hit whatever its damage."""
    if target is foray.minions or weapon.rider:
        return True
    return any(share_taken(target, kind, weapon.magical) for _, _, kind in _damage_rolls(weapon, target))


def _ride(state: Battlefield, fighter: Fighter, weapon: Weapon, target: Fighter, order: Strike, fate: Fate) -> None:
    """What a hit does besides its own damage, to a target who is still standing."""
    if (rider := weapon.rider) and target.hp:
        if needs_concentration(rider) and fighter.concentrating != weapon.name:
            concentrate(state, fighter, weapon.name, fate)
        rolled = fate.total(Total("Further damage"), fighter, rider.damage, target=target) if rider.damage else 0
        damage = rolled and at_strength(state, fighter, rolled, order.automatic, fate)
        harm_one(state, fighter, weapon.name, rider, damage, target, fate)


def _announce(foray: Foray, fighter: Fighter, weapon: Weapon, target: Fighter, times: int, fate: Fate) -> None:
    minions = "the minions" if times > 1 else "a minion"
    who = minions.capitalize() if fighter is foray.minions else fighter.name
    means = "" if weapon.name == UNNAMED_ATTACK else f" with {weapon.name}"
    fate.tell("{} attacked {}{}.", who, minions if target is foray.minions else target.name, means)


def _strike_a_minion(foray: Foray, fighter: Fighter, weapon: Weapon, order: Strike, fate: Fate) -> None:
    minion = each_minion(foray)[0]
    hit = _roll_to_hit(fighter, weapon, minion, order, ATTACK_ALONE, fate)
    fate.tell(_OUTCOMES[hit])
    if hit:
        kill_minions(foray, fighter, [minion], fate)


def _strike_once(
    state: Battlefield, fighter: Fighter, attacker: Fighter, weapon: Weapon, target: Fighter, order: Strike, fate: Fate
) -> None:
    """The attacker is the fighter, or one of the minions that the fighter stands for."""
    damage_rolls = _damage_rolls(weapon, target)
    hit = _roll_to_hit(attacker, weapon, target, order, ATTACK_ROLL if len(damage_rolls) == 1 else ATTACK_ALONE, fate)
    fate.tell(_OUTCOMES[hit])
    if hit == MISS:
        return
    damage = 0
    for roll, dice, kind in damage_rolls:
        rolled = fate.total(roll, fighter, dice if hit == HIT else Dice(dice.sides * 2, dice.bonus), (), target)
        rolled = at_strength(state, fighter, rolled, order.automatic, fate)
        damage += after_defences(target, rolled, kind, weapon.magical, fate)
    wound(state, fighter, target, damage, fate, hit == CRITICAL)
    _ride(state, fighter, weapon, target, order, fate)


def strike(state: Battlefield, foray: Foray, fighter: Fighter, order: Strike, fate: Fate) -> None:
    """Each attack is over before the next, which meets the target as it was left. They stop once it is down."""
    weapon, target = _weapon(fighter, order.attack), fighter_named(state, order.target)
    on_turn = has_the_turn(state, foray, fighter) if order.by else not foray.legendary_due
    _announce(foray, fighter, weapon, target, order.times, fate)
    was_standing = target.hp > 0
    for attacker in _attackers(foray, fighter, order.times, on_turn):
        as_made = take(foray, fighter, weapon, order.slot, on_turn, fate)
        if target is foray.minions:
            _strike_a_minion(foray, fighter, weapon, order, fate)
        else:
            _strike_once(state, fighter, attacker, as_made, target, order, fate)
        if not target.hp and (was_standing or why_not_target(state, target)):
            break
