"""Which player the battle waits for, as far as a seat may know."""

from wartable.core.referee import Referee
from wartable.core.seat import Seat


def _if_known(referee: Referee, seat: Seat, player: str | None) -> str | None:
    """Of an enemy's players, a seat is told only one whom it can see on the field."""
    if player is None or seat.commands(referee.due):
        return player
    on_field = (unit for unit in referee.owners.standings.values() if not unit.reserve)
    return player if any(player in (unit.name, unit.force) for unit in on_field) else None


def awaited_player(referee: Referee, seat: Seat) -> str | None:
    """Whose roll or choice is awaited."""
    return _if_known(referee, seat, referee.answerer)


def player_to_act(referee: Referee, seat: Seat) -> str | None:
    """The seated player to whom every order on offer belongs, if there is one."""
    ruleset, state = referee.ruleset, referee.state
    orders = (order for order in ruleset.orders(state) if not order.gm_only)
    owners = {referee.owners.of(ruleset.actor_of(state, order)) for order in orders}
    player = owners.pop() if len(owners) == 1 else None
    return _if_known(referee, seat, player) if player in referee.seated else None
