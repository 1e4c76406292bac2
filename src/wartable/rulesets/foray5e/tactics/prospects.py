"""How a foray is likely to go, found by fighting it many times as if at once. The armies take no part."""

from collections import Counter
from dataclasses import dataclass

from wartable.core.quick_fate import QuickFate
from wartable.core.signals import Falls, Signal
from wartable.core.state import copied
from wartable.rulesets.foray5e.rules.foray.opening import follow_declarations
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero, Unit
from wartable.rulesets.foray5e.tactics.at_once import fight_out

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
