"""Who sits where, and which units are theirs."""

from wartable.core.faults import Forbidden
from wartable.core.overrides import side_named, standing_of
from wartable.files.tickets import Ticket
from wartable.web.changes import changing
from wartable.web.site import Site


def seat_player(site: Site, battle: str, side: str | None, character: str | None) -> Ticket:
    """A seat for a character, or else for a side, or else for a spectator."""
    with changing(site, battle, None) as saved:
        state = saved.referee.state
        number = side_named(state, side) if side else None
        if not character:
            return saved.tickets.add(number, None)
        standing = standing_of(saved.referee.ruleset, state, character)
        if not standing.character or number not in (None, standing.side):
            raise Forbidden(f"{standing.name} is not a character{f' of {side}' if side else ''}.")
        return saved.tickets.add(standing.side, standing.name)
