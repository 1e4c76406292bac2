"""Tells from a request's key who is asking, and keeps them to their own pages."""

import secrets
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.responses import RedirectResponse

from wartable.files.tickets import Ticket
from wartable.web.site import Site, TheSite
from wartable.web.visitor import GM_COOKIE, SEAT_COOKIE, Visitor

NO_KEY = "This table needs a key. Open the link that Wartable printed, or ask your GM for a new one."


class KeyInLink(Exception):
    """A link carried a good key, which is now to be swapped for a cookie and taken out of the address bar."""

    def __init__(self, request: Request, visitor: Visitor, key: str) -> None:
        address = request.url.remove_query_params("key")
        path = seat_path(visitor.ticket) if visitor.ticket else "/" + address.path.lstrip("/\\")
        self.reply = RedirectResponse(f"{path}?{address.query}".rstrip("?"), 303)
        # Lax, not strict: a link opened from a phone's camera counts as coming from another site.
        self.reply.set_cookie(visitor.cookie, key, max_age=60 * 86400, httponly=True, samesite="lax")


def seat_path(ticket: Ticket) -> str:
    return f"/battles/{ticket.battle}/seats/{ticket.number}/"


def seat_link(request: Request, site: Site, ticket: Ticket) -> str:
    """The link for a phone, at an address that a phone can reach if there is one."""
    url = request.base_url
    if site.lan and url.hostname not in site.lan:
        url = url.replace(hostname=site.lan[0])
    return str(url.replace(path=seat_path(ticket), query=f"key={ticket.key}"))


def _holder(site: Site, key: str) -> Visitor | None:
    if secrets.compare_digest(key.encode(), site.key.encode()):
        return Visitor(None)
    ticket = site.saves.ticket(key)
    return Visitor(ticket) if ticket else None


def _keys(request: Request) -> list[str]:
    """The keys that a request carries, the one that counts first."""
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [bearer.strip()]
    battle, number = request.path_params.get("battle", ""), request.path_params.get("number")
    if number is not None:
        return [request.cookies.get(f"{SEAT_COOKIE}{battle}-{number}", "")]
    seats = [key for name, key in reversed(request.cookies.items()) if name.startswith(SEAT_COOKIE)]
    return [request.cookies.get(GM_COOKIE, ""), *sorted(seats, key=lambda key: not key.startswith(battle))[:20]]


def any_visitor(request: Request, site: TheSite) -> Visitor:
    if (key := request.query_params.get("key")) and request.method == "GET" and (linked := _holder(site, key)):
        raise KeyInLink(request, linked, key)
    visitor = next(filter(None, (_holder(site, key) for key in _keys(request))), None)
    if visitor is None:
        raise HTTPException(401, NO_KEY, {"WWW-Authenticate": "Bearer"})
    return visitor


def seated_visitor(battle: str, visitor: Annotated[Visitor, Depends(any_visitor)]) -> Visitor:
    if visitor.ticket and visitor.ticket.battle != battle:
        raise HTTPException(403, "Your seat is at another battle.")
    return visitor


async def the_gm(visitor: Annotated[Visitor, Depends(any_visitor)]) -> None:
    if visitor.ticket:
        raise HTTPException(403, "Only the GM can do that.")


Seated = Annotated[Visitor, Depends(seated_visitor)]
GM_ONLY = [Depends(the_gm)]
