"""The troops that Wartable offers by itself: to raise an army, to balance a battle, and in a war's market."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal

from wartable.core.troops.catalogue import Kind, People, Troop, troop_catalogue
from wartable.core.troops.scale import USUAL_SCALE, Detachment, headcount_at
from wartable.core.words import fold, titled, unused

Branch = Literal["foot", "bows", "horse", "rabble"]


def _branch(kind: Kind) -> Branch:
    if kind.arm == "horse":
        return "horse"
    return "bows" if kind.shoots else "rabble" if Troop.of(kind).is_rabble else "foot"


def next_for_hire(branch: Branch, people: People | None, scale: int | None, taken: Sequence[str]) -> Detachment:
    """A usual unit of the first kind whose name is free. Once all are taken, it is the one with the lowest number."""
    adjective = people.adjective or people.name if people and people.name != "human" else ""
    kinds = [kind for kind in troop_catalogue().kinds if kind.hired and _branch(kind) == branch]
    offers = {titled(f"{adjective} {kind.name}"): Troop.of(kind, people) for kind in kinds}
    stems = Counter(fold(name).rstrip("0123456789") for name in taken)
    name = min(offers, key=lambda name: stems[fold(name)])
    return Detachment(unused(name, taken), offers[name], max(2, headcount_at(offers[name], scale or USUAL_SCALE)), 1)
