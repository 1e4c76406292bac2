"""Cuts armies into units on one scale, which is how many foot soldiers a usual unit stands for.

The larger army always comes to the same number of usual units. So more troops either enlarge their own units or
shrink the enemy's.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import NamedTuple

from wartable.core.scenario.spec import MOST_UNITS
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
    return (body.count or 0) * body.troop.worth if body.troop.kind.fights else 0


def worth_of(army: Iterable[Body]) -> float:
    return sum(map(_worth, army))


def scale_for(armies: Iterable[Sequence[Body]], usual_units: float) -> float:
    """At which the larger army comes to so many usual units. A body with no count is one of them."""
    scales = [worth_of(army) / max(1, usual_units - sum(body.count is None for body in army)) for army in armies]
    return max(SMALLEST_SCALE, *scales) if any(scales) else USUAL_SCALE


def headcount_at(troop: Troop, scale: float) -> int:
    """Of a usual unit, to two figures."""
    return max(1, round(float(f"{scale / troop.worth:.2g}")))


class Share(NamedTuple):
    """A body's part of its army."""

    body: Body
    size: float
    units: int


def _next_in_line(places: Sequence[int], sizes: Sequence[float], dealt: Sequence[int]) -> int:
    """The body that is furthest short of its due. Dealt so, none gains when its army shrinks."""
    return max(places, key=lambda place: sizes[place] / (dealt[place] + 0.5))


def _size(body: Body, scale: float) -> float:
    return body.count * body.troop.worth / scale if body.count else max(1, body.troop.worth / scale)


def _sizes(bodies: Sequence[Body], scale: float) -> list[float]:
    """In whole thirds, from a usual unit up. It is the army that is rounded, so that the errors do not add up."""
    sizes = [_size(body, scale) for body in bodies]
    large = [place for place, body in enumerate(bodies) if sizes[place] >= 1 and _worth(body)]
    thirds = [max(THIRDS, int(size * THIRDS) - 1) for size in sizes]
    for _ in range(round(sum(sizes[place] * THIRDS - thirds[place] for place in large))):
        thirds[_next_in_line(large, sizes, thirds)] += 1
    return [thirds[place] / THIRDS if place in large else size for place, size in enumerate(sizes)]


def _most_units(body: Body) -> int:
    """One foot soldier is no unit, and one ogre is."""
    return (body.count or 1) // (1 if body.troop.worth > 1 else 2)


def shares_of(bodies: Sequence[Body], scale: float, fewest: int = 0) -> list[Share]:
    """Each body gets a unit, and the largest are cut again until the army has its due, or the `fewest`."""
    sizes = _sizes(bodies, scale)
    units = [body.count or 1 if body.troop.kind.arm == "walls" else 1 for body in bodies]
    fighting = [place for place, body in enumerate(bodies) if body.troop.kind.fights]
    # A lone monster is one unit, however great.
    due = round(sum(min(sizes[place], bodies[place].count or 1) for place in fighting) * THIRDS) // THIRDS
    for _ in range(min(max(due, fewest), MOST_UNITS) - len(fighting)):
        if divisible := [place for place in fighting if units[place] < _most_units(bodies[place])]:
            units[_next_in_line(divisible, sizes, units)] += 1
    return list(map(Share, bodies, sizes, units))


def _shared_out(whole: int, weights: Sequence[int]) -> list[int]:
    """Large shares are round numbers, and the last takes what is over."""
    step = 10 if whole >= 100 * len(weights) else 5 if whole >= 50 * len(weights) else 1
    marks = [step * round(whole * so_far / sum(weights) / step) for so_far in accumulate(weights[:-1], initial=0)]
    return [high - low for low, high in pairwise([*marks, whole])]


def _parts(share: Share, scale: float) -> list[tuple[int, float]]:
    """The headcount and the size of each. Where they can be, sizes are whole thirds, and headcounts follow them."""
    body, size, units = share
    count = body.count or headcount_at(body.troop, scale)
    if size >= max(1, units * 2 / THIRDS) and count >= units * 2 * THIRDS:
        thirds = sorted(_shared_out(round(size * THIRDS), [1] * units), reverse=True)
        return [(troops, part / THIRDS) for troops, part in zip(_shared_out(count, thirds), thirds, strict=True)]
    return [(troops, size * troops / count) for troops in sorted(_shared_out(count, [1] * units), reverse=True)]


def cut(share: Share, scale: float, taken: list[str]) -> list[Detachment]:
    """Their names are added to those that are taken."""
    body, units, detachments = share.body, share.units, []
    for number, (troops, size) in enumerate(_parts(share, scale), 1):
        if troops == 1 < units and not body.has_own_name:
            body = replace(body, name=titled(body.troop.kind.creature or body.troop.kind.one))
        taken.append(unused(f"{body.name} {number}" if units > 1 else body.name, taken))
        detachments.append(Detachment(taken[-1], body.troop, troops, size))
    return detachments
