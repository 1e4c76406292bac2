"""Damage, falling at 0 hit points, and healing."""

from wartable.core.dice import Total
from wartable.core.fate import Fate
from wartable.core.signals import Falls
from wartable.core.standing import Deed
from wartable.core.words import counted
from wartable.rulesets.foray5e.rules.foray.commanders import commander_title
from wartable.rulesets.foray5e.rules.foray.fighters import acting, fighter_named, fighters, why_not_target
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS, kills_minion
from wartable.rulesets.foray5e.rules.orders import Enter, Heal
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Hero

HEALING = Total("Healing")


def fall(state: Battlefield, hero: Hero, fate: Fate) -> None:
    """A PC who falls in the foray stays in it, and can be healed there."""
    if hero.leads:
        fate.tell("{} no longer leads {}.", hero.name, hero.leads.unit)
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
            fall(state, target, fate)
            fate.signal(Falls(target.name, "falls", by.name if by else None))
        elif isinstance(by, Hero) and state.foray:
            state.foray.slayer = by.name
            by.deeds.append(Deed("struck down", commander_title(state.units[state.foray.unit])))


def why_not_enter(state: Battlefield, order: Enter) -> str | None:
    target = fighter_named(state, order.target)
    return why_not_target(target) if state.phase == "foray" else "Wounds are entered during the foray."


def enter(state: Battlefield, order: Enter, fate: Fate) -> None:
    target = fighter_named(state, order.target)
    by = acting(state, state.foray) if state.foray else None
    if target.name != MINIONS:
        fate.tell("{} is hurt." if order.damage else "{} is unhurt.", target.name)
        wound(state, by, target, order.damage, fate)
    elif kills_minion(order.cause, order.damage):
        wound(state, by, target, order.minions, fate)
    else:
        fate.tell("The minions shrug it off: only a hit, or damage on a failed save, kills one.")


def why_not_heal(state: Battlefield, order: Heal) -> str | None:
    target = fighter_named(state, order.target)
    return "A minion has only 1 hit point, and cannot be healed." if target.name == MINIONS else None


def restore(target: Fighter, amount: int, fate: Fate) -> None:
    """Nobody is healed past their maximum."""
    gained = min(max(0, amount), target.block.hp - target.hp)
    target.hp += gained
    share = f"{gained} of the {amount}" if gained < amount else gained
    fate.tell_numbers(
        target.side, "{} regains {}, and has {} of {} hit points.", target.name, share, target.hp, target.block.hp
    )


def heal(state: Battlefield, order: Heal, fate: Fate) -> None:
    target = fighter_named(state, order.target)
    amount = fate.total(HEALING, target, order.amount) if order.amount.sides else order.amount.bonus
    fate.tell("{} is healed.", target.name)
    restore(target, amount, fate)
