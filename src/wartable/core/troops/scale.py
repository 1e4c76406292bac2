"""Cuts armies into units on one scale, which is how many foot soldiers a usual unit stands for.

The larger army always comes to the same number of usual units. So more troops either enlarge their own units or
shrink the enemy's, and never lose by it.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise

from wartable.core.troops.catalogue import Troop
from wartable.core.troops.reading import Body
from wartable.core.words import titled, unused

USUAL_SCALE = 100  # where a scenario has none
SMALLEST_SCALE = 6
THIRDS = 3  # a unit grows by a third of a usual one at a time: by a die, or by a level


@dataclass(frozen=True)
class Detachment:
    """What becomes one unit."""

    name: str
    troop: Troop
    troops: int
    size: float  # 1 is a usual unit


def _worth(body: Body) -> float:
    return 0 if body.troop.kind.arm in ("walls", "wagons") else (body.count or 0) * body.troop.worth


def worth_of(army: Iterable[Body]) -> float:
    return sum(map(_worth, army))


def scale_for(armies: Iterable[Sequence[Body]], usual_units: float) -> float:
    """At which the larger army comes to so many usual units. A body with no count is one of them."""
    scales = [worth_of(army) / max(1, usual_units - sum(body.count is None for body in army)) for army in armies]
    return max(SMALLEST_SCALE, *scales) if any(scales) else USUAL_SCALE


def headcount_at(troop: Troop, scale: float) -> int:
    """Of a usual unit, to two figures."""
    return max(1, round(float(f"{scale / troop.worth:.2g}")))


def _size(body: Body, scale: float) -> float:
    if body.count is None:
        return max(1, body.troop.worth / scale)
    size = body.count * body.troop.worth / scale
    return size if size < 1 else round(size * THIRDS) / THIRDS


def units_of(bodies: Sequence[Body], scale: float, fewest: int = 0) -> list[int]:
    """How many each body is cut into. To reach the `fewest` in all, the largest units are cut again."""
    counts = [body.count or 1 for body in bodies]
    sizes = [_size(body, scale) for body in bodies]
    units = [max(1, min(int(size), count)) for size, count in zip(sizes, counts, strict=True)]
    fighting = [place for place, body in enumerate(bodies) if body.troop.kind.arm not in ("walls", "wagons")]
    for place, body in enumerate(bodies):
        if place not in fighting:
            units[place] = counts[place] if body.troop.kind.arm == "walls" else 1
    while sum(units[place] for place in fighting) < fewest:
        if not (divisible := [place for place in fighting if counts[place] >= 2 * (units[place] + 1)]):
            break
        units[max(divisible, key=lambda place: sizes[place] / units[place])] += 1
    return units


def _shared_out(whole: int, weights: Sequence[int]) -> list[int]:
    """Large shares are round numbers, and the last takes what is over."""
    step = 10 if whole >= 100 * len(weights) else 5 if whole >= 50 * len(weights) else 1
    marks = [step * round(whole * so_far / sum(weights) / step) for so_far in accumulate(weights[:-1], initial=0)]
    return [high - low for low, high in pairwise([*marks, whole])]


def _parts(body: Body, units: int, scale: float) -> list[tuple[int, float]]:
    """The headcount and the size of each. Where they can be, sizes are whole thirds, and headcounts follow them."""
    count, size = body.count or headcount_at(body.troop, scale), _size(body, scale)
    if size >= units and count >= units * 2 * THIRDS:
        thirds = sorted(_shared_out(round(size * THIRDS), [1] * units), reverse=True)
        return [(troops, part / THIRDS) for troops, part in zip(_shared_out(count, thirds), thirds, strict=True)]
    return [(troops, size * troops / count) for troops in sorted(_shared_out(count, [1] * units), reverse=True)]


def cut(body: Body, units: int, scale: float, taken: list[str]) -> list[Detachment]:
    """Their names are added to those that are taken."""
    detachments = []
    for number, (troops, size) in enumerate(_parts(body, units, scale), 1):
        if troops == 1 < units and not body.has_own_name:
            body = replace(body, name=titled(body.troop.kind.creature or body.troop.kind.one))
        taken.append(unused(f"{body.name} {number}" if units > 1 else body.name, taken))
        detachments.append(Detachment(taken[-1], body.troop, troops, size))
    return detachments
