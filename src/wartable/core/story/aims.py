"""What a side should be trying to do, as far as it can know. The tactics of every ruleset go by this."""

from dataclasses import dataclass, field

from wartable.core.scenario.story import Objective, Place, When
from wartable.core.state.progress import Story
from wartable.core.state.state import State

SIDE_QUEST = 0.3  # what an optional objective is worth, where one that wins the battle is worth 1


@dataclass
class Aims:
    """A name is that of a unit or a character, who may be gone or not yet known. A number is how much it matters."""

    targets: dict[str, float] = field(default_factory=dict)  # enemies to bring down
    wards: dict[str, float] = field(default_factory=dict)  # its own, that must not be lost
    errands: dict[str, Place] = field(default_factory=dict)  # its own, each with somewhere to get to
    exits: list[tuple[Place, int]] = field(default_factory=list)  # that so many of its units must reach
    to_hold: list[Place] = field(default_factory=list)
    to_deny: list[Place] = field(default_factory=list)  # that the enemy wants to reach or hold
    stalls: bool = False  # time is on its side
    hurries: bool = False  # time is on the enemy's


def _note(aims: Aims, name: str, weight: float) -> None:
    """The weight is how much the side wants that one lost."""
    names = aims.targets if weight > 0 else aims.wards
    names[name] = max(names.get(name, 0.0), abs(weight))


def _read(aims: Aims, story: Story, side: str, when: When, weight: float, known: dict[str, Objective]) -> None:
    """The weight is how much the side wants the condition to be true, and below 0 if it wants it false."""
    wanted = weight > 0
    if when.unless:
        _read(aims, story, side, when.unless, -weight, known)
    for part in when.all or when.any or ():
        _read(aims, story, side, part, weight, known)
    if when.happened in known:
        _read(aims, story, side, known[when.happened].when, weight, known)
    if (when.at is not None or when.after is not None) and abs(weight) > SIDE_QUEST:
        aims.stalls, aims.hurries = aims.stalls or wanted, aims.hurries or not wanted
    if name := when.lost or when.hurt:
        _note(aims, story.bearer(name), weight)
    if (reaches := when.reaches) and reaches.unit:
        _note(aims, story.bearer(reaches.unit), -weight)
        if wanted:
            aims.errands[story.bearer(reaches.unit)] = story.plot.place(reaches.place)
    if goal := when.reaches or when.holds:
        place = story.plot.place(goal.place)
        if not wanted and goal.side != side:
            aims.to_deny.append(place)
        elif wanted and goal.side == side and when.reaches:
            aims.exits.append((place, when.reaches.count))
        elif wanted and goal.side == side:
            aims.to_hold.append(place)


def aims_of(state: State, side: int) -> Aims | None:
    """None where no objective that the side knows of is left. It knows no event, and no secret of its enemy's."""
    if (story := state.story) is None:
        return None
    key = ("aims", side, tuple(story.happened), tuple(story.merged.items()))
    if key not in story.plot.remembered:
        name, aims = story.sides[side], Aims()
        known = {
            objective.name: objective
            for objective in story.plot.objectives
            if objective.name not in story.happened and (objective.side == name or not objective.secret)
        }
        for objective in known.values():
            weight = SIDE_QUEST if objective.optional else 1.0
            _read(aims, story, name, objective.when, weight if objective.side == name else -weight, known)
        story.plot.remembered[key] = aims if aims != Aims() else None
    found: Aims | None = story.plot.remembered[key]
    return found
