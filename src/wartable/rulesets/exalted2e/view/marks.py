"""What the story puts on the field: a force's pennant, and a star on those whom an objective names."""

from wartable.core.seat import Seat
from wartable.core.story.plotting import ANYONE, mentions
from wartable.core.story.showing import known_objectives
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit


def pennant(unit: Unit) -> str:
    return "".join(word[0] for word in (unit.force or "").split()[:3]).upper()


def named_by_objectives(state: Battlefield, seat: Seat) -> set[str]:
    """The units on the field that an objective still to be met names, or that hold a character whom it names."""
    if (story := state.story) is None:
        return set()
    open_objectives = [each for each in known_objectives(story, seat) if each.name not in story.happened]
    names = {story.bearer(name) for each in open_objectives for _, kind, name in mentions(each) if kind == ANYONE}
    return {unit.name for unit in state.units.values() if names & {unit.name, unit.commander, *unit.specials}}
