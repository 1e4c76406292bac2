"""A round of the foray, and the beginning and end of each turn."""

from wartable.kit import Fate, counted
from wartable.rulesets.foray5e.model.foray_orders import EndTurn, Summon, TurnOrder, Withdraw
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, Hero
from wartable.rulesets.foray5e.rules.foray.actions_in_a_turn import can_pay_for_a_legendary_action, roll_to_recharge
from wartable.rulesets.foray5e.rules.foray.conditions import is_incapacitated
from wartable.rulesets.foray5e.rules.foray.durations import at_end_of_turn, at_start_of_turn, stand_up
from wartable.rulesets.foray5e.rules.foray.effects import strike_again
from wartable.rulesets.foray5e.rules.foray.ending import lose, review_the_fight
from wartable.rulesets.foray5e.rules.foray.fighters import acting
from wartable.rulesets.foray5e.rules.foray.hit_points import regenerate, roll_death_save
from wartable.rulesets.foray5e.rules.foray.minions import minion_cap, summon, yet_to_attack
from wartable.rulesets.foray5e.rules.foray.opening import forget_the_turn, leave, put_in_order


def next_round(state: Battlefield, foray: Foray, fate: Fate) -> None:
    foray.round += 1
    foray.due, foray.summoned = 0, None
    fate.heading("Foray against {}, round {}", foray.unit, foray.round)


def fight_on(state: Battlefield, foray: Foray, fate: Fate) -> None:
    """For a foray that is fought to its end in one go. It has no more rounds than the battle."""
    if foray.round < state.options.round_limit:
        put_in_order(state, foray)
        next_round(state, foray, fate)
    else:
        lose(state, foray, fate)


def _tell_who_cannot_act(foray: Foray, fighter: Fighter, fate: Fate) -> None:
    if fighter is foray.minions:
        if idle := sum(map(is_incapacitated, foray.marked)):
            fate.tell("{} could not act.", counted(idle, "minion"))
    elif fighter.hp and is_incapacitated(fighter):
        fate.tell("{} could not act.", fighter.name)


def _begin_turn(state: Battlefield, foray: Foray, fighter: Fighter, fate: Fate) -> None:
    fighter.turn_began_in, fighter.legendary_actions_spent = foray.round, 0
    if not fighter.hp and isinstance(fighter, Hero):
        roll_death_save(state, fighter, fate)
    if fighter.block.regeneration:
        regenerate(fighter, fate)
    if fighter.recharging:
        roll_to_recharge(fighter, fate)
    at_start_of_turn(state, foray, fighter, fate)
    if fighter.conditions or foray.marked:
        stand_up(foray, fighter, fate)
        _tell_who_cannot_act(foray, fighter, fate)
    if foray.zones:
        strike_again(state, foray, fighter, fate)
        review_the_fight(state, foray, fate)
        fate.decided()


def _end_turn(state: Battlefield, foray: Foray, fighter: Fighter | None, fate: Fate) -> None:
    if fighter:
        at_end_of_turn(state, foray, fighter, fate)
    foray.due += 1
    forget_the_turn(foray)
    if foray.commander.block.legendary_actions and fighter and fighter is not foray.commander:
        foray.legendary_due = not fighter.dead if isinstance(fighter, Hero) else fighter.hp > 0


def _can_act(state: Battlefield, foray: Foray, fighter: Fighter | None) -> bool:
    if fighter is None:  # the count for reinforcements is nobody's turn
        return foray.minions.hp < minion_cap(state, state.units[foray.unit])
    if fighter is foray.minions:
        return bool(yet_to_attack(foray, len(foray.attacks_made)))
    return not is_incapacitated(fighter)


def run_to_a_decision(state: Battlefield, foray: Foray, fate: Fate) -> bool:
    """Says whether someone has something to decide, or else the round or the foray is over."""
    while state.foray and state.outcome is None:
        if foray.legendary_due:
            if can_pay_for_a_legendary_action(foray.commander) and not is_incapacitated(foray.commander):
                return True
            foray.legendary_due = False
        if foray.due >= len(foray.initiative):
            break
        fighter = acting(state, foray)
        if fighter and fighter.turn_began_in != foray.round:
            _begin_turn(state, foray, fighter, fate)
        elif _can_act(state, foray, fighter):
            return True
        else:
            _end_turn(state, foray, fighter, fate)
    return False


def may_withdraw(state: Battlefield, fighter: Fighter | None) -> bool:
    options = state.options
    return isinstance(fighter, Hero) and (options.foray_pace == "whole" or options.foray_way == "at once")


def why_no_turn(state: Battlefield) -> str | None:
    if state.foray is None or state.phase != "foray":
        return "That is done on a turn in the foray, which comes after the armies' orders."
    return "This foray is being fought on your own mat." if state.options.foray_way == "own mat" else None


def why_not(state: Battlefield, order: TurnOrder) -> str | None:
    if isinstance(order, Summon) and state.foray and state.foray.alone:
        return "A lone monster has no minions."
    on_the_mat = state.foray and state.phase == "foray" and state.options.foray_way == "own mat"
    if on_the_mat and not isinstance(order, Withdraw):
        return None
    if reason := why_no_turn(state):
        return reason
    assert state.foray is not None
    fighter = acting(state, state.foray)
    if isinstance(order, Summon):
        return "Reinforcements are summoned on initiative count 20." if fighter else None
    if isinstance(order, Withdraw) and not may_withdraw(state, fighter):
        return "A PC leaves the foray at the next declarations."
    return None


def _take_on_the_mat(state: Battlefield, foray: Foray, order: TurnOrder, fate: Fate) -> None:
    """The table keeps its own turns, so a summons ends none, and ending the turn ends the foray's round."""
    if isinstance(order, Summon):
        summon(state, foray, fate)
    else:
        fate.tell("The foray goes on.")
        foray.due = len(foray.initiative)
        forget_the_turn(foray)


def take(state: Battlefield, order: TurnOrder, fate: Fate) -> None:
    foray = state.foray
    assert foray is not None
    fighter = acting(state, foray)
    if state.options.foray_way == "own mat":
        _take_on_the_mat(state, foray, order, fate)
    elif isinstance(order, Withdraw) and isinstance(fighter, Hero):
        fighter.forays = None
        leave(state, foray, fighter, fate)
    elif foray.legendary_due:
        foray.legendary_due = False
        fate.tell("{} took no legendary action.", foray.commander.name)
    else:
        if not isinstance(order, EndTurn):
            summon(state, foray, fate)
        elif not foray.attacks_made:
            fate.tell("The turn of {} ended." if fighter else "{} called up nobody.", (fighter or foray.commander).name)
        _end_turn(state, foray, fighter, fate)
