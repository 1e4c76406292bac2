"""The changes to a battle that more than one page makes."""

from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import HTTPException
from fastapi.responses import Response

from wartable.core.battle import Scenario
from wartable.files.saves import SavedBattle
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


def open_battle(site: Site, scenario: Scenario) -> Response:
    """The battle waits to be begun, so that the GM can first say whose dice are real."""
    return see(f"/battles/{site.saves.create(scenario, begin=False)}/")
