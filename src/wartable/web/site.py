"""What one running table holds."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

from fastapi import Depends, Request

from wartable.core.battle import Scenario
from wartable.files.library import Library
from wartable.files.saves import Saves
from wartable.web.jobs import Jobs
from wartable.web.live import Live


@dataclass(frozen=True)
class Site:
    folder: Path  # the data folder
    key: str  # the GM's
    lan: tuple[str, ...]  # this computer's addresses on the local network, if it listens there
    saves: Saves
    library: Library
    live: Live
    jobs: Jobs
    studies: dict[str, Scenario] = field(default_factory=dict)


async def site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


TheSite = Annotated[Site, Depends(site_of)]
