"""What one running table holds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from wartable.campaign.moving import Mover
from wartable.campaign.store import Wars
from wartable.core.battle import Scenario
from wartable.files.library import Library
from wartable.files.pace import Pace
from wartable.files.pictures import Pictures
from wartable.files.saves import Saves
from wartable.web.addresses import Addresses
from wartable.web.discord.channels import Channels
from wartable.web.jobs import Jobs
from wartable.web.live import Live
from wartable.web.lost_seats import LostSeats
from wartable.web.polls import Polls


@dataclass(frozen=True)
class Study:
    scenario: Scenario
    source: str  # the id of the battle or the draft that it was made from, or else empty


@dataclass(frozen=True)
class Site:
    folder: Path  # the data folder
    key: str  # the GM's
    addresses: Addresses
    lost_seats: LostSeats
    saves: Saves
    library: Library
    live: Live
    polls: Polls
    jobs: Jobs
    pace: Pace
    wars: Wars
    discord: Channels
    studies: dict[str, Study] = field(default_factory=dict)

    @property
    def mover(self) -> Mover:
        return Mover(self.wars, self.saves, self.library, Pictures(self.folder))


async def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]
