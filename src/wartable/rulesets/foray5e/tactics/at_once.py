"""A foray that the tactics fight to its end, within the step that opens it or asks for it."""

from wartable.core.fate import Fate
from wartable.core.words import listed
from wartable.rulesets.foray5e.rules import actions, rounds
from wartable.rulesets.foray5e.rules.foray import turns
from wartable.rulesets.foray5e.rules.foray.fighters import raiders
from wartable.rulesets.foray5e.rules.foray.initiative import roll_if_not_yet
from wartable.rulesets.foray5e.rules.state import Battlefield, Foray, Hero
from wartable.rulesets.foray5e.tactics.foray_tactics import foray_turn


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
    fate.tell("The party won: {} has fallen." if slain else "The party did not win: {} lives.", foray.commander.name)
    if party:
        fate.tell_numbers(party[0].side, "Hit points left: {}.", listed(f"{hero.name} {hero.hp}" for hero in party))


def run_on(state: Battlefield, fate: Fate) -> None:
    rounds.run_on(state, fate)
    while state.foray and state.options.foray_way == "at once" and state.outcome is None:
        foray, party = state.foray, raiders(state, state.foray)
        fight_out(state, foray, fate)
        _sum_up(state, foray, party, fate)
        rounds.run_on(state, fate)
