"""Attack rolls in the foray. They are tracked, not refereed, so a PC's or commander's extra attack is never refused."""

from dataclasses import replace

from wartable.core.dice import Check, Dice, Total
from wartable.core.fate import Fate
from wartable.core.faults import named
from wartable.core.words import counted
from wartable.rulesets.foray5e.prepare.stat_block import Weapon
from wartable.rulesets.foray5e.rules.foray.fighters import fighter_named, fighters, why_not_target
from wartable.rulesets.foray5e.rules.foray.hit_points import wound
from wartable.rulesets.foray5e.rules.orders import Strike
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Foray


def attack_outcome(face: int, total: int, ac: int) -> int:
    if face == 20:
        return 2
    return face > 1 and total >= ac


DAMAGE = Total("Damage")
AGAINST_A_MINION = Check("Attack roll", "AC", ("misses", "hits", "critical hit"), attack_outcome, opposed=True)
ATTACK_ROLL = replace(AGAINST_A_MINION, then=DAMAGE.name)


def attacks_left(foray: Foray, fighter: Fighter, weapon: Weapon) -> int:
    """How many more of one attack the stat block gives this turn."""
    made = foray.attacks_made
    if fighter is foray.minions:
        return max(0, fighter.hp - len(made))
    if not weapon.count:
        return int(not made)
    routine = [each.name for each in fighter.block.attacks if each.count]
    if any(name not in routine for name in made):
        return 0
    return max(0, weapon.count - made.count(weapon.name))


def _weapon(fighter: Fighter, name: str | None) -> Weapon:
    attacks = fighter.block.attacks
    return attacks[0] if name is None else named("attack", name, {weapon.name: weapon for weapon in attacks})


def why_not_strike(state: Battlefield, foray: Foray, fighter: Fighter, order: Strike) -> str | None:
    weapon, target = _weapon(fighter, order.attack), named("fighter", order.target, fighters(state, foray))
    if reason := why_not_target(target):
        return reason
    if target.side == fighter.side:
        return "An attack is made against the other side."
    if fighter is foray.minions and order.times > attacks_left(foray, fighter, weapon):
        return "Each minion attacks once a turn."
    return None


def strike(state: Battlefield, foray: Foray, fighter: Fighter, order: Strike, fate: Fate) -> None:
    weapon, target = _weapon(fighter, order.attack), fighter_named(state, order.target)
    advantage = ("called at the table",) if order.edge == "advantage" else ()
    disadvantage = ("called at the table",) if order.edge == "disadvantage" else ()
    minions = "the minions" if order.times > 1 else "a minion"
    who = fighter.name if fighter is not foray.minions else minions.capitalize()
    text = "{} attack {}." if fighter is foray.minions and order.times > 1 else "{} attacks {}."
    fate.tell(text, who, minions if target is foray.minions else target.name)
    kind = AGAINST_A_MINION if target is foray.minions else ATTACK_ROLL
    hits = damage = 0
    for _ in range(order.times):
        foray.attacks_made.append(weapon.name)
        bonus, ac = ((weapon.name, weapon.bonus),), (("AC", target.block.ac),)
        if hit := fate.check(kind, fighter, bonus, ac, advantage, disadvantage, target):
            hits += 1
            if target is foray.minions:
                damage += 1
            else:
                dice = weapon.damage if hit == 1 else Dice(weapon.damage.sides * 2, weapon.damage.bonus)
                damage += max(0, fate.total(DAMAGE, fighter, dice, target=target))
        if damage >= target.hp:
            break
    if order.times > 1:
        fate.tell("{} home." if hits else "Every attack misses.", counted(hits, "attack strikes", "attacks strike"))
    else:
        fate.tell(("A miss.", "A hit.", "A critical hit!")[hit])
    if hits:
        wound(state, fighter, target, damage, fate)
