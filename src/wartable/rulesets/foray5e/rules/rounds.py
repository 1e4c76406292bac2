"""The round: declarations, then the armies' orders, then a round of the foray."""

from dataclasses import dataclass

from wartable.kit import Deed, Fate, Total
from wartable.rulesets.foray5e.model.state import Battlefield
from wartable.rulesets.foray5e.rules.custom_orders import roll_to_recharge
from wartable.rulesets.foray5e.rules.foray import turns
from wartable.rulesets.foray5e.rules.foray.fighters import acting
from wartable.rulesets.foray5e.rules.foray.opening import D20, follow_declarations
from wartable.rulesets.foray5e.rules.leadership import undeclared
from wartable.rulesets.foray5e.rules.reserves import arrivals
from wartable.rulesets.foray5e.rules.traits import between_blows
from wartable.rulesets.foray5e.rules.unit_orders import can_order
from wartable.rulesets.foray5e.rules.victory import is_stalemate

FIRST_ORDER = Total("Roll for the first order")


@dataclass(frozen=True)
class _Side:
    name: str
    side: int


def begin(state: Battlefield, fate: Fate) -> None:
    rolls = [0, 0]
    while rolls[0] == rolls[1]:
        rolls = [fate.total(FIRST_ORDER, _Side(name, side), D20) for side, name in enumerate(state.sides)]
    state.first = int(rolls[1] > rolls[0])
    fate.tell("The first order of each round went to {}.", state.sides[state.first])
    if not fate.decided():
        _next_round(state, fate)


def _next_round(state: Battlefield, fate: Fate) -> None:
    if not state.end_round(fate, state.options.round_limit):
        return
    if state.clock and is_stalemate(state):
        state.end(None, "Neither side could hurt the other any more.", fate)
        return
    state.phase = "declarations"
    for hero in state.heroes.values():
        hero.declared = False
    state.begin_round(fate, arrivals)
    if state.outcome is None:
        for side in (0, 1):
            between_blows(state, side, "round begins", fate)
            for unit in state.army(side):
                if unit.recharging:
                    roll_to_recharge(unit, fate)


def _note_who_leads(state: Battlefield) -> None:
    for hero in state.heroes.values():
        if hero.leads and hero.leads.unit not in [deed.whom for deed in hero.deeds if deed.verb == "led"]:
            hero.deeds.append(Deed("led", hero.leads.unit))


def _declarations(state: Battlefield, fate: Fate) -> bool:
    if state.heroes:
        for side in (state.first, 1 - state.first):
            if undeclared(state, side):
                state.turn = side
                return True
        follow_declarations(state, fate)
        _note_who_leads(state)
    state.phase = "orders"
    state.turn = None if state.options.turn_order == "free" else state.first
    state.refreshed = [False, False]
    state.orders_left = [state.orders_a_round or len(troops) for troops in state.lines.troops]
    return False


def _orders(state: Battlefield, fate: Fate) -> bool:
    if state.turn is None and can_order(state, 0, fate) and can_order(state, 1, fate):
        return True
    for side in (1, 0) if state.turn == 1 else (0, 1):
        if can_order(state, side, fate):
            state.turn = side
            return True
    state.phase = "foray"
    if state.foray:
        turns.next_round(state, state.foray, fate)
    return False


def _foray(state: Battlefield, fate: Fate) -> bool:
    while (foray := state.foray) and state.outcome is None:
        if state.options.foray_way != "tracked":
            if foray.due < len(foray.initiative):
                state.turn = None
                return True
        elif turns.run_to_a_decision(state, foray, fate):
            state.turn = (acting(state, foray) or foray.commander).side
            return True
        if state.options.foray_pace == "round":
            break
        if state.foray and state.outcome is None:
            turns.fight_on(state, foray, fate)
    state.phase = "victory rush"
    return False


def _victory_rush(state: Battlefield, fate: Fate) -> bool:
    if state.rushing:
        state.turn = state.heroes[state.rushing[0]].side
        return True
    _next_round(state, fate)
    return False


# Each says whether it is waiting for someone, and otherwise moves on to the next.
_PHASES = {"declarations": _declarations, "orders": _orders, "foray": _foray, "victory rush": _victory_rush}


def run_on(state: Battlefield, fate: Fate) -> None:
    while state.outcome is None and not _PHASES[state.phase](state, fate):
        pass
