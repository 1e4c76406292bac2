"""The cards of a ruleset that draws no board of its own."""

from dataclasses import dataclass

from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.state.seats import Seat
from wartable.core.state.state import State

_SHOWN_ELSEWHERE = ("name", "side", "status", "strength", "full")


@dataclass(frozen=True)
class PlainCard:
    name: str
    side: int
    status: str
    on_field: bool
    strength: tuple[int, int] | None  # what is left and the whole, if the seat may know
    stats: dict[str, object]
    tags: list[str]


def plain_cards(ruleset: AnyRuleset, state: State, seat: Seat) -> list[PlainCard]:
    """One for each standing. What `units` tells this seat besides is a stat or, where it is just true, a tag."""
    told = {unit["name"]: unit for unit in ruleset.units(state, seat)}
    cards = []
    for unit in ruleset.standings(state):
        if not seat.sees(unit.side, reserve=unit.reserve, on_cue=unit.on_cue):
            continue
        facts = {key: value for key, value in told.get(unit.name, {}).items() if key not in _SHOWN_ELSEWHERE}
        card = PlainCard(
            name=unit.name,
            side=unit.side,
            status=unit.status or ("lost" if not unit.alive else "in reserve" if unit.reserve else ""),
            on_field=unit.alive and not unit.reserve,
            strength=(unit.strength, unit.full) if seat.knows_numbers(unit.side) else None,
            stats={key: value for key, value in facts.items() if type(value) in (int, float, str)},
            tags=[key for key, value in facts.items() if value is True],
        )
        cards.append(card)
    return cards
