"""When a side is beaten, and when it has held out long enough."""

from wartable.kit import Fate, Outcome, RoundEnds
from wartable.rulesets.warfare4e.model.state import Battlefield, Stronghold


def _holds_field(state: Battlefield, side: int) -> bool:
    for unit in state.units.values():
        if unit.side == side and (unit.status == "fighting" or (unit.status == "reserve" and not unit.on_cue)):
            kind = unit.card.kind
            if kind == "company" or (kind == "siege" and (unit.crew or state.engines_only[side])):
                return True
    return False


def defeat(state: Battlefield) -> Outcome | None:
    first, second = _holds_field(state, 0), _holds_field(state, 1)
    if not first and not second:
        return Outcome(None, "Neither side had a company left.")
    if not first or not second:
        loser = 1 if first else 0
        return Outcome(1 - loser, f"No company was left to {state.sides[loser]}.")
    if hold := state.hold:
        prize = state.units[hold.fortification]
        if prize.status != "fighting" or prize.side != hold.side:
            return Outcome(1 - hold.side, f"{prize.name} fell.")
    return None


def end_last_round_of_hold(state: Battlefield, hold: Stronghold, fate: Fate) -> None:
    """The holder wins, even at the round limit, unless the end of the round decides the battle first."""
    fate.signal(RoundEnds(state.clock))
    if state.outcome is None:
        state.end(hold.side, f"{hold.fortification} held.", fate)
