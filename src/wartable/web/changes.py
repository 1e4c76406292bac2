"""The changes to a battle that more than one page makes."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import HTTPException
from fastapi.responses import Response

from wartable.core.battle import Scenario
from wartable.core.faults import Forbidden
from wartable.core.overrides import side_named, standing_of
from wartable.files.saves import SavedBattle, Ticket
from wartable.web.rendering import see
from wartable.web.site import Site


@contextmanager
def changing(site: Site, battle: str, revision: int | None) -> Iterator[SavedBattle]:
    """Of two changes made to one revision only the first counts. Nobody is told until it is on the disk."""
    with site.saves.change(battle) as saved:
        if revision not in (None, saved.referee.head.revision):
            raise HTTPException(409, "The battle has moved on since then, so that was not done. Look again.")
        yield saved
    site.jobs.drop(battle, unless_at=saved.referee.head.position)
    site.live.changed(battle)


def seat_player(site: Site, battle: str, side: str | None, character: str | None) -> Ticket:
    """A seat for a character, or else for a side, or else for a spectator."""
    with changing(site, battle, None) as saved:
        state = saved.referee.state
        number = side_named(state, side) if side else None
        if not character:
            return saved.add_ticket(number, None)
        standing = standing_of(saved.referee.ruleset, state, character)
        if not standing.character or number not in (None, standing.side):
            raise Forbidden(f"{standing.name} is not a character{f' of {side}' if side else ''}.")
        return saved.add_ticket(standing.side, standing.name)


def open_battle(site: Site, scenario: Scenario) -> Response:
    """The battle waits to be begun, so that the GM can first say whose dice are real."""
    return see(f"/battles/{site.saves.create(scenario, begin=False)}/")
