"""What each formation needs and gives."""

from typing import NamedTuple, get_args

from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.model.scenario import Formation

FORMATIONS: tuple[Formation, ...] = get_args(Formation)


class FormationEffects(NamedTuple):
    least_drill: int
    pace: int  # yards a tick for each point of Move
    rout: int
    cover: int  # DV against missiles


def effects_of(formation: Formation, numbers: Numbers) -> FormationEffects:
    if formation == "close":
        return FormationEffects(numbers.close_drill, numbers.close_move, numbers.close_rout, 0)
    if formation == "relaxed":
        return FormationEffects(
            numbers.relaxed_drill, numbers.relaxed_move, numbers.relaxed_rout, numbers.relaxed_cover
        )
    if formation == "skirmish":
        return FormationEffects(
            numbers.skirmish_drill, numbers.skirmish_move, numbers.skirmish_rout, numbers.skirmish_cover
        )
    return FormationEffects(0, numbers.unordered_move, numbers.unordered_rout, 0)


def can_hold(formation: Formation, drill: int, numbers: Numbers) -> bool:
    return drill >= effects_of(formation, numbers).least_drill


def magnitude_times(attacker: Formation, target: Formation, missile: bool, numbers: Numbers) -> int:
    """How many times the attacker's Magnitude counts in the size difference."""
    if missile:
        return numbers.missiles_against_close if target == "close" else 1
    if target == "skirmish":
        return numbers.close_against_skirmish if attacker == "close" else numbers.against_skirmish
    return 1
