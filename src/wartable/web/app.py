"""Puts the table together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from fastapi import FastAPI

from wartable.campaign.store import Wars
from wartable.core.state.seats import Seat
from wartable.drafts.library import Library
from wartable.storage.battles import SavedBattle, Saves
from wartable.storage.disk import clear_leftovers
from wartable.storage.invitations import Invitations
from wartable.storage.pace import Pace
from wartable.web.builder import (
    collection_pages,
    creature_pages,
    draft_pages,
    import_pages,
    library_pages,
    picture_pages,
    printing,
    story_pages,
    unit_pages,
)
from wartable.web.discord.channels import Channels
from wartable.web.forecast import live_odds, pace_pages, study_pages
from wartable.web.frame.forms import Once
from wartable.web.frame.rendering import TEMPLATES, Static
from wartable.web.home import pages as home_pages
from wartable.web.inviting import inviting, joining
from wartable.web.manual import pages as manual_pages
from wartable.web.server.addresses import Addresses
from wartable.web.server.guard import Door, Guard
from wartable.web.server.jobs import Jobs
from wartable.web.server.live import Drawn, Live, Polls
from wartable.web.server.refusals import explain_refusals
from wartable.web.server.site import Edition, LostSeats, Site
from wartable.web.server.watching import Watches
from wartable.web.stage import pages as stage_pages
from wartable.web.table import api, battle_pages, forecast_pages, gm_pages, seating
from wartable.web.table.screens import context
from wartable.web.wars.routers import WAR_ROUTERS
from wartable.web.wars.seat_pages import players
from wartable.web.words import adding, new_battle

# Windows takes these from its registry, where any program may have changed them, and browsers refuse a wrong one.
MEDIA_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".webp": "image/webp",
}
ROUTERS = (
    import_pages.router,
    printing.router,
    gm_pages.router,
    api.router,
    home_pages.router,
    manual_pages.router,
    seating.router,
    inviting.router,
    joining.router,
    stage_pages.router,
    forecast_pages.router,
    study_pages.router,
    live_odds.router,
    pace_pages.router,
    library_pages.router,
    library_pages.schemas,
    draft_pages.router,
    collection_pages.router,
    creature_pages.router,
    picture_pages.router,
    unit_pages.router,
    story_pages.router,
    new_battle.router,
    adding.router,
    *WAR_ROUTERS,
)


def create_app(
    folder: Path, key: str, lan: bool = False, public_url: str | None = None, webhook: str | None = None
) -> FastAPI:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    addresses = Addresses(folder, lan, public_url)
    saves, wars, jobs = Saves(folder), Wars(folder), Jobs()
    discord = Channels(folder, saves, webhook)

    def draw(saved: SavedBattle, seat: Seat, drawn: Drawn | None = None) -> str:
        if seat.only_watches:
            return TEMPLATES.get_template("stage/live.html").render(head=saved.referee.head)
        return TEMPLATES.get_template("table/live.html").render(context(saved, seat, {}, jobs, wars, drawn))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        clear_leftovers(folder)
        yield
        addresses.tunnel.stop()
        discord.close()
        jobs.close()

    app = FastAPI(lifespan=lifespan, openapi_url=None)
    live = Live(saves, draw)
    app.state.site = Site(
        folder,
        key,
        addresses,
        LostSeats(folder),
        saves,
        Library(folder),
        live,
        Polls(live),
        jobs,
        Watches(jobs),
        Pace(folder),
        Edition(folder),
        wars,
        discord,
        Invitations(folder),
    )
    app.add_middleware(Once)
    app.add_middleware(Door, site=app.state.site)
    app.add_middleware(Guard, addresses=addresses)  # added last, so it comes first
    explain_refusals(app)
    app.include_router(battle_pages.router, prefix="/battles/{battle}")
    app.include_router(battle_pages.router, prefix="/battles/{battle}/seats/{number}")
    app.include_router(players)
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/static", Static())
    return app
