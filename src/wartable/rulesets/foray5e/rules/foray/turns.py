"""A turn in the foray."""

from wartable.core.fate import Fate
from wartable.rulesets.foray5e.rules.foray.attacks import strike, why_not_strike
from wartable.rulesets.foray5e.rules.foray.fighters import acting
from wartable.rulesets.foray5e.rules.foray.minions import minion_cap, summon
from wartable.rulesets.foray5e.rules.foray.opening import leave
from wartable.rulesets.foray5e.rules.foray.saves import force_save, why_not_force_save
from wartable.rulesets.foray5e.rules.orders import EndTurn, ForceSave, Strike, Summon, TurnOrder, Withdraw
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Foray, Hero


def has_turn(state: Battlefield, foray: Foray) -> bool:
    """Whether there is anything to decide at the count that is due."""
    fighter = acting(state, foray)
    if fighter is None:
        return foray.minions.hp < minion_cap(state, state.units[foray.unit])
    return fighter.hp > (len(foray.attacks_made) if fighter is foray.minions else 0)


def next_count(foray: Foray) -> None:
    foray.due += 1
    foray.attacks_made.clear()


def may_withdraw(state: Battlefield, fighter: Fighter) -> bool:
    return isinstance(fighter, Hero) and state.options.foray_pace == "whole"


def why_not(state: Battlefield, order: TurnOrder) -> str | None:
    foray = state.foray
    if foray is None or state.phase != "foray":
        return "That is done on a turn in the foray, which comes after the armies' orders."
    fighter = acting(state, foray)
    if isinstance(order, EndTurn):
        return None
    if isinstance(order, Summon):
        return "Reinforcements are summoned on initiative count 20." if fighter else None
    if fighter is None:
        return "It is initiative count 20: the commander summons reinforcements, or does not."
    if isinstance(order, Strike):
        return why_not_strike(state, foray, fighter, order)
    if isinstance(order, ForceSave):
        return why_not_force_save(state, foray, order)
    return None if may_withdraw(state, fighter) else "A PC leaves the foray at the next declarations."


def take(state: Battlefield, order: TurnOrder, fate: Fate) -> None:
    foray = state.foray
    assert foray is not None
    fighter = acting(state, foray)
    if fighter and isinstance(order, Strike):
        strike(state, foray, fighter, order, fate)
    elif fighter and isinstance(order, ForceSave):
        force_save(state, foray, fighter, order, fate)
    elif isinstance(fighter, Hero) and isinstance(order, Withdraw):
        fighter.forays = None
        leave(foray, fighter, fate)
    else:
        if isinstance(order, Summon):
            summon(state, foray, fate)
        elif not foray.attacks_made:
            fate.tell("{}: the turn ends." if fighter else "{} calls up nobody.", (fighter or foray.commander).name)
        next_count(foray)
