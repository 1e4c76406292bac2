"""Hit points, minion resilience, healing, conditions and spent abilities."""

from wartable.core.dice import Total
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.standing import Deed
from wartable.core.words import counted, find
from wartable.rulesets.foray5e.rules.foray import acting, commander_title, fighters
from wartable.rulesets.foray5e.rules.orders import Cause, Condition, Enter, Heal, Record, Spend
from wartable.rulesets.foray5e.rules.stat_blocks import MINIONS
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Hero

HEALING = Total("Healing")
MOST_CONDITIONS = 20


def kills_minion(cause: Cause, damage: int) -> bool:
    return cause == "hit" or (cause == "failed save" and damage > 0)


def fall(state: Battlefield, hero: Hero) -> None:
    """A PC who falls in the foray stays in it, and can be healed there."""
    hero.leads = None
    if not (state.foray and hero.name in fighters(state, state.foray)):
        hero.forays = None


def wound(state: Battlefield, by: Fighter | None, target: Fighter, damage: int, fate: Fate) -> None:
    lost = min(max(0, damage), target.hp)
    target.hp -= lost
    if by and by.side != target.side:
        by.dealt += lost
    if target.name == MINIONS:
        fate.tell("{} down.", counted(lost, "minion goes", "minions go"))
        if not target.hp:
            target.conditions.clear()  # the next to be summoned come fresh
        return
    fate.tell_numbers(target.side, "{} takes {}, and has {} left.", target.name, max(0, damage), target.hp)
    if lost and not target.hp:
        fate.tell("{} falls.", target.name)
        if isinstance(target, Hero):
            fall(state, target)
        elif isinstance(by, Hero) and state.foray:
            by.deeds.append(Deed("struck down", commander_title(state.units[state.foray.unit])))


def fighter_named(state: Battlefield, name: str) -> Fighter:
    return named("fighter", name, {**state.heroes, **(fighters(state, state.foray) if state.foray else {})})


def check(state: Battlefield, order: Record) -> None:
    if isinstance(order, Spend):
        hero = state.hero(order.hero)
        if not find(order.ability, [ability for ability in hero.short_rest if ability not in hero.spent]):
            raise Forbidden(f"{hero.name} has no such ability left to use.")
        return
    target = fighter_named(state, order.target)
    match order:
        case Enter() if state.phase != "foray":
            raise Forbidden("Wounds are entered during the foray.")
        case Enter() if not target.hp:
            raise Forbidden("No minion is left." if target.name == MINIONS else f"{target.name} is already down.")
        case Heal() if target.name == MINIONS:
            raise Forbidden("A minion has only 1 hit point, and cannot be healed.")
        case Condition(do="end condition") if not find(order.condition, target.conditions):
            raise Forbidden(f"{target.name} does not have that condition.")
        case Condition(do="condition") if find(order.condition, target.conditions):
            raise Forbidden(f"{target.name} already has that condition.")
        case Condition(do="condition") if len(target.conditions) >= MOST_CONDITIONS:
            raise Forbidden(f"Nobody has more than {MOST_CONDITIONS} conditions at once.")


def afflict(target: Fighter, condition: str, fate: Fate) -> None:
    if not find(condition, target.conditions):
        target.conditions.append(condition)
    fate.tell("{}: {}.", target.name, condition)


def _enter(state: Battlefield, target: Fighter, order: Enter, fate: Fate) -> None:
    by = acting(state, state.foray) if state.foray else None
    if target.name != MINIONS:
        fate.tell("{} is hurt." if order.damage else "{} is unhurt.", target.name)
        wound(state, by, target, order.damage, fate)
    elif kills_minion(order.cause, order.damage):
        wound(state, by, target, order.minions, fate)
    else:
        fate.tell("The minions shrug it off: only a hit, or damage on a failed save, kills one.")


def record(state: Battlefield, order: Record, fate: Fate) -> None:
    if isinstance(order, Spend):
        hero = state.hero(order.hero)
        hero.spent.append(find(order.ability, hero.short_rest) or order.ability)
        fate.tell("{} uses {}.", hero.name, hero.spent[-1])
        return
    target = fighter_named(state, order.target)
    if isinstance(order, Enter):
        _enter(state, target, order, fate)
    elif isinstance(order, Heal):
        amount = fate.total(HEALING, target, order.amount) if order.amount.sides else order.amount.bonus
        target.hp = min(target.block.hp, target.hp + max(0, amount))
        fate.tell("{} is healed.", target.name)
        fate.tell_numbers(target.side, "That makes {} of {} hit points.", target.hp, target.block.hp)
    elif order.do == "condition":
        afflict(target, order.condition, fate)
    else:
        target.conditions.remove(find(order.condition, target.conditions) or order.condition)
        fate.tell("{}: no longer {}.", target.name, order.condition)
