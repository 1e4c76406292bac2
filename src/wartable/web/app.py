"""Puts the table together."""

import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from pathlib import Path

from fastapi import FastAPI, Request
from fastapi.responses import FileResponse
from fastapi.staticfiles import StaticFiles

from wartable.campaign.store import Wars
from wartable.core.registry import rulesets
from wartable.core.seat import Seat
from wartable.files.disk import clear_leftovers
from wartable.files.library import Library
from wartable.files.pace import Pace
from wartable.files.press import EMBLEMS
from wartable.files.saves import SavedBattle, Saves
from wartable.web import printing
from wartable.web.addresses import Addresses
from wartable.web.builder import (
    collection_pages,
    creature_pages,
    draft_pages,
    import_pages,
    library_pages,
    line_up_pages,
    picture_pages,
    story_pages,
    unit_pages,
)
from wartable.web.discord.channels import Channels
from wartable.web.door import Door
from wartable.web.guard import Guard
from wartable.web.home import pages as home_pages
from wartable.web.jobs import Jobs
from wartable.web.live import Drawn, Live
from wartable.web.lost_seats import LostSeats
from wartable.web.manual import pages as manual_pages
from wartable.web.once import Once
from wartable.web.polls import Polls
from wartable.web.refusals import explain_refusals
from wartable.web.rendering import STATIC, TEMPLATES
from wartable.web.site import Site
from wartable.web.stage import pages as stage_pages
from wartable.web.studies import pace_pages
from wartable.web.studies import pages as study_pages
from wartable.web.table import (
    address_pages,
    aftermath_pages,
    api,
    autoplay_pages,
    battle_pages,
    discord_pages,
    forecast_pages,
    gm_pages,
    seating,
)
from wartable.web.table.screens import context
from wartable.web.wars.routers import WAR_ROUTERS
from wartable.web.wars.seat_pages import players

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
    aftermath_pages.router,
    api.router,
    home_pages.router,
    manual_pages.router,
    gm_pages.router,
    address_pages.router,
    discord_pages.router,
    seating.router,
    stage_pages.router,
    forecast_pages.router,
    autoplay_pages.router,
    study_pages.router,
    pace_pages.router,
    library_pages.router,
    library_pages.schemas,
    draft_pages.router,
    collection_pages.router,
    creature_pages.router,
    line_up_pages.router,
    picture_pages.router,
    unit_pages.router,
    story_pages.router,
    *WAR_ROUTERS,
)


def _serve(file: Path, _: Request) -> FileResponse:
    return FileResponse(file)


def create_app(
    folder: Path, key: str, lan: bool = False, public_url: str | None = None, webhook: str | None = None
) -> FastAPI:
    for suffix, media_type in MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    addresses = Addresses(folder, lan, public_url)
    saves, jobs = Saves(folder), Jobs()
    discord = Channels(folder, saves, webhook)

    def draw(saved: SavedBattle, seat: Seat, drawn: Drawn | None = None) -> str:
        if seat.only_watches:
            return TEMPLATES.get_template("stage/live.html").render(head=saved.referee.head)
        return TEMPLATES.get_template("table/live.html").render(context(saved, seat, {}, jobs, drawn))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        clear_leftovers(folder)
        yield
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
        Pace(folder),
        Wars(folder),
        discord,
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
    for ruleset in rulesets():
        for suffix in ("css", "js"):
            if file := ruleset.file(f"view/board.{suffix}"):
                app.add_route(f"/static/boards/{ruleset.name}.{suffix}", partial(_serve, file))
    app.add_route("/static/emblems.svg", partial(_serve, EMBLEMS))
    app.mount("/static", StaticFiles(directory=STATIC))
    return app
