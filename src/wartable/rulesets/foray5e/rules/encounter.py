"""A turn in the foray: attacks and save effects. It is tracked, not refereed, so an extra attack is never refused."""

from functools import cache

from wartable.core.dice import Check, Dice, Total
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.words import counted
from wartable.rulesets.foray5e.prepare.scenario import SaveEffect, Weapon
from wartable.rulesets.foray5e.rules.foray import acting, fighters, leave, minion_cap, raiders, summon
from wartable.rulesets.foray5e.rules.orders import EndTurn, ForceSave, Strike, Summon, TurnOrder, Withdraw
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Foray, Hero
from wartable.rulesets.foray5e.rules.wounds import afflict, kills_minion, wound


def _hits(face: int, total: int, ac: int) -> int:
    return 2 if face == 20 else face > 1 and total >= ac


ATTACK_ROLL = Check("Attack roll", "AC", ("misses", "hits", "critical hit"), _hits, opposed=True)
DAMAGE = Total("Damage")
ALL_MINIONS = 20


@cache
def _faces_that_hit(bonus: int, ac: int) -> int:
    return sum(bool(_hits(face, face + bonus, ac)) for face in range(1, 21))


def hit_chance(weapon: Weapon, ac: int) -> float:
    return _faces_that_hit(weapon.bonus, ac) / 20


def foes(state: Battlefield, foray: Foray, fighter: Fighter) -> list[Fighter]:
    others = (foray.commander, foray.minions) if fighter.side == foray.side else raiders(state, foray)
    return [foe for foe in others if foe.hp]


def attacks_left(foray: Foray, fighter: Fighter, weapon: Weapon) -> int:
    """How many more of one attack the stat block gives this turn."""
    made = foray.attacks_made
    if fighter is foray.minions:
        return max(0, fighter.hp - len(made))
    if not weapon.count:
        return int(not made)
    routine = [each.name for each in fighter.block.attacks if each.count]
    return max(0, weapon.count - made.count(weapon.name)) if all(name in routine for name in made) else 0


def has_turn(state: Battlefield, foray: Foray) -> bool:
    """Whether there is anything to decide at the count that is due."""
    fighter = acting(state, foray)
    if fighter is None:
        return foray.minions.hp < minion_cap(state, state.units[foray.unit])
    return fighter.hp > (len(foray.attacks_made) if fighter is foray.minions else 0)


def next_count(foray: Foray) -> None:
    foray.due += 1
    foray.attacks_made.clear()


def aimed(effect: SaveEffect, foray: Foray, targets: list[Fighter], minions: int = ALL_MINIONS) -> ForceSave:
    names = [target.name for target in targets if target is not foray.minions]
    caught = minions if len(names) < len(targets) else 0
    return ForceSave(effect.dc, effect.name, effect.save, names, caught, effect.damage, effect.half, effect.condition)


def orders(state: Battlefield, foray: Foray) -> list[TurnOrder]:
    fighter = acting(state, foray)
    if fighter is None:
        return [Summon(), EndTurn()]
    enemies = foes(state, foray, fighter)
    listed: list[TurnOrder] = [
        Strike(foe.name, weapon.name)
        for weapon in fighter.block.attacks
        if attacks_left(foray, fighter, weapon)
        for foe in enemies
    ]
    if not foray.attacks_made:
        listed += [aimed(effect, foray, enemies) for effect in fighter.block.effects]
    if isinstance(fighter, Hero) and state.options.foray_pace == "whole":
        listed.append(Withdraw())
    return [*listed, EndTurn()]


def _weapon(fighter: Fighter, name: str | None) -> Weapon:
    attacks = fighter.block.attacks
    return attacks[0] if name is None else named("attack", name, {weapon.name: weapon for weapon in attacks})


def _standing(state: Battlefield, foray: Foray, name: str) -> Fighter:
    target = named("fighter", name, fighters(state, foray))
    if not target.hp:
        raise Forbidden("No minion is left." if target is foray.minions else f"{target.name} is already down.")
    return target


def _caught(state: Battlefield, foray: Foray, order: ForceSave) -> tuple[list[Fighter], int]:
    """The named targets, each once, and how many minions. Naming the minions without a number catches them all."""
    targets = {target.name: target for target in (_standing(state, foray, name) for name in order.targets)}
    named_too = targets.pop(foray.minions.name, None)
    return list(targets.values()), min(order.minions or (ALL_MINIONS if named_too else 0), foray.minions.hp)


def check(state: Battlefield, order: TurnOrder) -> None:
    foray = state.foray
    if foray is None or state.phase != "foray":
        raise Forbidden("That is done on a turn in the foray, which comes after the armies' orders.")
    fighter = acting(state, foray)
    if isinstance(order, Summon) and fighter:
        raise Forbidden("Reinforcements are summoned on initiative count 20.")
    if isinstance(order, Summon | EndTurn):
        return
    if fighter is None:
        raise Forbidden("It is initiative count 20: the commander summons reinforcements, or does not.")
    if isinstance(order, Strike):
        weapon = _weapon(fighter, order.attack)
        if _standing(state, foray, order.target).side == fighter.side:
            raise Forbidden("An attack is made against the other side.")
        if fighter is foray.minions and order.times > attacks_left(foray, fighter, weapon):
            raise Forbidden("Each minion attacks once a turn.")
    elif isinstance(order, ForceSave):
        if not any(_caught(state, foray, order)):
            raise Forbidden("Choose at least one target.")
    elif not isinstance(fighter, Hero) or state.options.foray_pace != "whole":
        raise Forbidden("A PC leaves the foray at the next declarations.")


def _strike(state: Battlefield, foray: Foray, fighter: Fighter, order: Strike, fate: Fate) -> None:
    weapon, target = _weapon(fighter, order.attack), _standing(state, foray, order.target)
    advantage = ("called at the table",) if order.edge == "advantage" else ()
    disadvantage = ("called at the table",) if order.edge == "disadvantage" else ()
    minions = "the minions" if order.times > 1 else "a minion"
    who = fighter.name if fighter is not foray.minions else minions.capitalize()
    text = "{} attack {}." if fighter is foray.minions and order.times > 1 else "{} attacks {}."
    fate.tell(text, who, minions if target is foray.minions else target.name)
    hits = damage = 0
    for _ in range(order.times):
        foray.attacks_made.append(weapon.name)
        bonus, ac = ((weapon.name, weapon.bonus),), (("AC", target.block.ac),)
        if hit := fate.check(ATTACK_ROLL, fighter, bonus, ac, advantage, disadvantage):
            hits += 1
            if target is foray.minions:
                damage += 1
            else:
                dice = weapon.damage if hit == 1 else Dice(weapon.damage.sides * 2, weapon.damage.bonus)
                damage += max(0, fate.total(DAMAGE, fighter, dice))
        if damage >= target.hp:
            break
    if order.times > 1:
        fate.tell("{} home." if hits else "Every attack misses.", counted(hits, "attack strikes", "attacks strike"))
    else:
        fate.tell(("A miss.", "A hit.", "A critical hit!")[hit])
    if hits:
        wound(state, fighter, target, damage, fate)


def _saves(target: Fighter, order: ForceSave, fate: Fate) -> bool:
    kind = Check(f"{order.save} save", opposed=True)
    return bool(fate.check(kind, target, ((order.save, target.block.save(order.save)),), (("DC", order.dc),)))


def _force_save(state: Battlefield, foray: Foray, fighter: Fighter, order: ForceSave, fate: Fate) -> None:
    targets, minions = _caught(state, foray, order)
    foray.attacks_made.append(order.name)
    if order.name not in fighter.effects_used:
        fighter.effects_used.append(order.name)
    fate.tell("{} uses {}.", fighter.name, order.name)
    damage = max(0, fate.total(DAMAGE, fighter, order.damage)) if order.damage else 0
    for target in targets:
        saved = _saves(target, order, fate)
        fate.tell("{} saves." if saved else "{} fails the save.", target.name)
        if taken := (damage // 2 if order.half else 0) if saved else damage:
            wound(state, fighter, target, taken, fate)
        if order.condition and target.hp and not saved:
            afflict(target, order.condition, fate)
    failed = sum(not _saves(foray.minions, order, fate) for _ in range(minions))
    if failed and kills_minion("failed save", damage):
        wound(state, fighter, foray.minions, failed, fate)
    elif failed and order.condition:
        afflict(foray.minions, order.condition, fate)
    elif minions:
        fate.tell("The minions come through unhurt.")


def take(state: Battlefield, order: TurnOrder, fate: Fate) -> None:
    foray = state.foray
    assert foray is not None
    fighter = acting(state, foray)
    if fighter and isinstance(order, Strike):
        _strike(state, foray, fighter, order, fate)
    elif fighter and isinstance(order, ForceSave):
        _force_save(state, foray, fighter, order, fate)
    elif isinstance(fighter, Hero) and isinstance(order, Withdraw):
        fighter.forays = None
        leave(foray, fighter, fate)
    else:
        if isinstance(order, Summon):
            summon(state, foray, fate)
        elif not foray.attacks_made:
            fate.tell("{}: the turn ends." if fighter else "{} calls up nobody.", (fighter or foray.commander).name)
        next_count(foray)
