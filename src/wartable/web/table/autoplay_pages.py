"""Watching and stopping the opponent while it plays in the background."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.web.access import GM_ONLY
from wartable.web.autoplay import autoplay_of
from wartable.web.forms import ONCE
from wartable.web.rendering import page, see
from wartable.web.site import TheSite

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


@router.get("/autoplay")
def panel(site: TheSite, battle: str) -> Response:
    return page("table/autoplay.html", autoplay=autoplay_of(site, battle))


@router.post("/autoplay", dependencies=ONCE)
def stop(site: TheSite, battle: str) -> Response:
    site.jobs.stop(autoplay_of(site, battle))
    return see("./")
