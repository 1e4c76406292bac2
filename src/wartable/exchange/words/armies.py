"""An army that has been read, as the units of a ruleset."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from wartable.core.contract.levy import Levy, Written
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.scenario.spec import AnySpec
from wartable.core.troops.reading import Body, Reading, read_army
from wartable.core.troops.scale import USUAL_SCALE, Detachment, cut, shares_of
from wartable.core.troops.vocabulary import Vocabulary
from wartable.core.words import counted

MANY_NEW_UNITS, MOST_NEW_UNITS = 8, 40


def levy_of(ruleset: AnyRuleset) -> Levy[AnySpec]:
    if ruleset.muster.levy is None:
        raise BadInput(f"{ruleset.title} does not take an army in plain words. Make its units in the builder.")
    return ruleset.muster.levy


def read_for(ruleset: AnyRuleset, spec: AnySpec, texts: Iterable[str]) -> list[Reading]:
    levy = levy_of(ruleset)
    vocabulary = Vocabulary(levy.creatures(spec))
    readings = [read_army(text, vocabulary) for text in texts]
    for reading in readings:
        if not levy.has_walls and (walls := [body for body in reading.bodies if body.troop.kind.arm == "walls"]):
            reading.faults.append(f"This game has no fortifications. Leave out '{walls[0].name}', and pick a siege.")
            reading.bodies = [body for body in reading.bodies if body not in walls]
    return readings


@dataclass
class Raised:
    """The units of one army. Those that could be made are here even if it has faults."""

    name: str = ""
    units: list[Written] = field(default_factory=list)
    detachments: list[Detachment] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)


def _add(raised: Raised, levy: Levy[AnySpec], spec: AnySpec, body: Body, detachments: Sequence[Detachment]) -> None:
    try:
        raised.units += [levy.unit(spec, detachment) for detachment in detachments]
    except BadInput as refusal:
        raised.faults.append(str(refusal))
        return
    raised.detachments += detachments
    if body.count is None:
        raised.notes.append(
            f"No number was given for the {body.name}, so they are one unit of {detachments[0].troops:,}."
        )


def raise_units(
    ruleset: AnyRuleset, spec: AnySpec, reading: Reading, scale: float, taken: list[str], fewest: int = 0
) -> Raised:
    """Their names are added to those that are taken."""
    raised = Raised(reading.name, notes=list(reading.notes), faults=list(reading.faults))
    shares = shares_of(reading.bodies, scale, fewest)
    if (units := sum(share.units for share in shares)) > MOST_NEW_UNITS:
        raised.faults.append(
            f"On this scale that is {units:,} units, and at most {MOST_NEW_UNITS} can be added at once. "
            f"{scale_in_words(ruleset, scale)}"
        )
        return raised
    for share in shares:
        _add(raised, levy_of(ruleset), spec, share.body, cut(share, scale, taken))
    return raised


def scale_in_words(ruleset: AnyRuleset, scale: float) -> str:
    return f"{levy_of(ruleset).usual_unit} stands for about {counted(round(float(f'{scale:.2g}')), 'foot soldier')}."


def scale_of(spec: AnySpec) -> int:
    """Its own or, for one that was built by hand, the middle headcount of its units."""
    counts = [getattr(unit, "members", unit.troops) for side in spec.sides for unit in side.units]
    troops = sorted(count for count in counts if count and count > 1)
    return spec.scale or (troops[len(troops) // 2] if troops else USUAL_SCALE)


def reinforcements(ruleset: AnyRuleset, spec: AnySpec, text: str, taken: Iterable[str]) -> Raised:
    """For a scenario, a battle or a war that has its scale."""
    (reading,) = read_for(ruleset, spec, [text])
    if reading.name:
        reading = replace(reading, faults=[f"They join an army that has its name. Leave out '{reading.name}:'."])
    raised = raise_units(ruleset, spec, reading, scale_of(spec), list(taken))
    if len(raised.units) > MANY_NEW_UNITS:
        raised.notes.append(f"On this scale that is {len(raised.units)} units, which makes a long battle.")
    return raised
