"""The part of the Seats page that posts a battle to Discord."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.web.access import GM_ONLY
from wartable.web.forms import Form, text
from wartable.web.rendering import see
from wartable.web.site import TheSite

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


@router.post("/discord")
def change_webhook(site: TheSite, battle: str, form: Form) -> Response:
    if text(form, "stop"):
        site.discord.disconnect(battle)
    else:
        site.discord.connect(battle, text(form, "webhook"))
    return see("seating")


@router.get("/discord")
def troubles(site: TheSite, battle: str) -> list[str]:
    return site.discord.posting(battle).troubles
