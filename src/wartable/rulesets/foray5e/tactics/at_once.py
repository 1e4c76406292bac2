"""A foray that the tactics fight to its end: for real, or many times over to see how it is likely to go."""

from collections import Counter
from dataclasses import dataclass

from wartable.kit import Falls, Fate, QuickFate, Signal, copied, listed
from wartable.rulesets.foray5e.model.state import Battlefield, Foray, Hero, Unit
from wartable.rulesets.foray5e.rules import actions, rounds
from wartable.rulesets.foray5e.rules.foray import turns
from wartable.rulesets.foray5e.rules.foray.fighters import raiders
from wartable.rulesets.foray5e.rules.foray.opening import follow_declarations, roll_if_not_yet
from wartable.rulesets.foray5e.tactics.foray_tactics import foray_turn

# A foray that the tactics fight to its end, within the step that opens it or asks for it.


def fight_out(state: Battlefield, foray: Foray, fate: Fate) -> None:
    was_unattended, fate.unattended = fate.unattended, True
    roll_if_not_yet(state, foray, fate)
    if state.phase != "foray":
        turns.next_round(state, foray, fate)
    while not fate.decided() and state.foray:
        if turns.run_to_a_decision(state, foray, fate):
            actions.apply(state, foray_turn(state, foray), fate)
        elif state.foray and state.outcome is None:
            turns.fight_on(state, foray, fate)
    fate.unattended = was_unattended


def _sum_up(state: Battlefield, foray: Foray, party: list[Hero], fate: Fate) -> None:
    """Under a heading of its own, since the blows before it fill a page."""
    fate.heading("How the foray against {} went", foray.unit)
    slain = state.units[foray.unit].commander_slain
    fate.tell("The party won: {} fell." if slain else "The party did not win: {} survived.", foray.commander.name)
    if party:
        fate.tell_numbers(party[0].side, "Hit points left: {}.", listed(f"{hero.name} {hero.hp}" for hero in party))


def run_on(state: Battlefield, fate: Fate) -> None:
    """Also plays whatever of a foray the table has left to the opponent: all of it, or its legendary actions."""
    rounds.run_on(state, fate)
    while (foray := state.foray) and state.outcome is None:
        if state.options.foray_way == "at once":
            party = raiders(state, foray)
            fight_out(state, foray, fate)
            _sum_up(state, foray, party, fate)
        elif foray.legendary_due and state.options.legendary_by_opponent:
            actions.apply(state, foray_turn(state, foray), fate)
            fate.decided()
        else:
            return
        rounds.run_on(state, fate)


# How a foray is likely to go, found by fighting it many times as if at once. The armies take no part.


TRIALS = 100


@dataclass(frozen=True)
class Prospects:
    unit: str
    chance: float
    rounds: float
    risks: dict[str, float]  # each PC's, of falling


def _declared(state: Battlefield, heroes: list[Hero], unit: Unit) -> Battlefield:
    """The battle with no story, and with those heroes about to foray against the unit."""
    start = copied(state)
    start.options = start.options.model_copy(update={"foray_way": "at once", "victory_rush": False})
    start.story = None
    going = [hero.name for hero in heroes]
    for hero in start.heroes.values():
        start.post(hero, None)
        if hero.hp:
            hero.forays = unit.name if hero.name in going else None
    return start


def prospects(state: Battlefield, heroes: list[Hero], unit: Unit) -> Prospects:
    """The seed is fixed, so the same position gives the same figures."""
    start, fate = _declared(state, heroes, unit), QuickFate.seeded(1)
    rounds_so_far = state.foray.round if state.foray and state.foray.unit == unit.name else 0
    wins = rounds = 0
    falls: Counter[str] = Counter()
    signals: list[Signal] = []
    fate.listener = signals.append
    for _ in range(TRIALS):
        trial = copied(start)
        follow_declarations(trial, fate)
        foray = trial.foray
        assert foray is not None
        fight_out(trial, foray, fate)
        wins += trial.units[unit.name].commander_slain
        rounds += foray.round - rounds_so_far
        falls.update({signal.who for signal in signals if isinstance(signal, Falls)})
        signals.clear()
    return Prospects(
        unit.name, wins / TRIALS, rounds / TRIALS, {hero.name: falls[hero.name] / TRIALS for hero in heroes}
    )
