"""Tells from a request's key who is asking, and keeps them to their own pages."""

import re
import secrets
from hashlib import sha256
from typing import Annotated

from fastapi import Depends, HTTPException, Request
from fastapi.responses import RedirectResponse
from starlette.datastructures import URL

from wartable.storage.tickets import Ticket
from wartable.web.server.live import Visitor
from wartable.web.server.site import Site, TheSite

NO_KEY = "This table needs a key. A player can ask the GM for a new link. The GM’s is the one that Wartable printed."
GM_COOKIE = "wartable-gm"
SEAT_COOKIE = "wartable-seat-"
_SAVE_AND_SEAT = re.compile(r"(?:/api)?/(?:battles|wars)/([^/]+)(?:/seats/([^/]+)/)?")
_INVITATION = re.compile(r"/join/([^/]+)")


class NoKey(HTTPException):
    def __init__(self, reason: str) -> None:
        super().__init__(401, reason, {"WWW-Authenticate": "Bearer"})


class WrongSeat(HTTPException):
    def __init__(self, reason: str, ticket: Ticket) -> None:
        super().__init__(403, reason)
        self.own_seat = seat_path(ticket)


class KeyInLink(Exception):
    """A link carried a good key, which is now to be swapped for a cookie."""

    def __init__(self, request: Request, visitor: Visitor, key: str) -> None:
        address = request.url.remove_query_params("key")
        if ticket := visitor.ticket:
            # Each seat has its own cookie, so that the GM's browser can show the TV's screen in another window.
            cookie = f"{SEAT_COOKIE}{ticket.save}-{ticket.number}"
            page = URL(seat_path(ticket)).replace(fragment=f"seat={ticket.secret}")  # see keep-seat.js
        else:
            cookie = _gm_cookie(key)
            page = URL().replace(path="/" + address.path.lstrip("/\\"))
        self.reply = RedirectResponse(page.replace(query=address.query), 303)
        # Lax, not strict: a link opened from a phone's camera counts as coming from another site.
        secure = address.scheme == "https"
        self.reply.set_cookie(cookie, key, max_age=60 * 86400, httponly=True, samesite="lax", secure=secure)


def _gm_cookie(key: str) -> str:
    """Cookies ignore the port, so two tables on one computer must not share a name."""
    return f"{GM_COOKIE}-{sha256(key.encode()).hexdigest()[:8]}"


def seat_path(ticket: Ticket) -> str:
    return f"/{'wars' if ticket.army else 'battles'}/{ticket.save}/seats/{ticket.number}/"


def own_port(request: Request) -> int:
    """The one that the table listens on, whichever a proxy was asked at."""
    port: int = request.scope["server"][1]
    return port


def _origin(request: Request, address: str) -> str:
    """`address` is from `Addresses.for_seats`."""
    if not address:
        return str(request.base_url).rstrip("/")
    return address if address.startswith("https://") else f"http://{address}:{own_port(request)}"


def seat_link(request: Request, site: Site, ticket: Ticket) -> str:
    return f"{_origin(request, site.addresses.for_seats(request.url.hostname))}{seat_path(ticket)}?key={ticket.key}"


def invitation_link(request: Request, site: Site, save: str) -> str:
    """Empty while there is no invitation, or no way in from another device."""
    secret, address = site.invitations.of(save).secret, site.addresses.for_seats(request.url.hostname)
    return f"{_origin(request, address)}/join/{secret}/" if secret and address else ""


def is_invited(request: Request, site: Site) -> bool:
    found = _INVITATION.match(request.scope["path"])
    return bool(found and site.invitations.save_behind(found[1]))


def _holder(site: Site, key: str) -> Visitor | None:
    if secrets.compare_digest(key.encode(), site.key.encode()):
        return Visitor(None)
    ticket = site.saves.ticket(key) or site.wars.ticket(key)
    return Visitor(ticket) if ticket else None


def seats_keys(request: Request) -> list[str]:
    """The newest comes first."""
    return [key for name, key in reversed(request.cookies.items()) if name.startswith(SEAT_COOKIE)]


def _keys(request: Request, site: Site) -> list[str]:
    """The keys in a request's headers, the one that counts first."""
    scheme, _, bearer = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer":
        return [bearer.strip()]
    found = _SAVE_AND_SEAT.match(request.scope["path"])
    save, number = found.groups("") if found else ("", "")
    if number:
        return [request.cookies.get(f"{SEAT_COOKIE}{save}-{number}", "")]
    gms = request.cookies.get(_gm_cookie(site.key), "")
    return [gms, *sorted(seats_keys(request), key=lambda key: not key.startswith(save))[:20]]


def any_visitor(request: Request, site: TheSite) -> Visitor:
    in_link = request.query_params.get("key", "") if request.method == "GET" else ""
    if in_link and (visitor := _holder(site, in_link)):
        raise KeyInLink(request, visitor, in_link)
    keys = _keys(request, site)
    for key in keys:
        if visitor := _holder(site, key):
            return visitor
    reasons = filter(None, map(site.lost_seats.explain, [in_link, *keys]))
    raise NoKey(next(reasons, NO_KEY))


async def seated_visitor(battle: str, visitor: Annotated[Visitor, Depends(any_visitor)]) -> Visitor:
    if visitor.ticket and visitor.ticket.army:
        raise WrongSeat("Your seat in the war takes you to each of your battles.", visitor.ticket)
    if visitor.ticket and visitor.ticket.save != battle:
        raise WrongSeat("Your seat is at another battle.", visitor.ticket)
    return visitor


def seated_in_war(war: str, visitor: Annotated[Visitor, Depends(any_visitor)]) -> Ticket:
    if visitor.ticket is None:
        raise HTTPException(403, "This is a player's page. Open it from the war's Invite players page.")
    if not visitor.ticket.army or visitor.ticket.save != war:
        raise WrongSeat("Your seat is not in this war.", visitor.ticket)
    return visitor.ticket


async def the_gm(visitor: Annotated[Visitor, Depends(any_visitor)]) -> None:
    if visitor.ticket:
        raise WrongSeat("Only the GM can do that.", visitor.ticket)


Seated = Annotated[Visitor, Depends(seated_visitor)]
SeatedInWar = Annotated[Ticket, Depends(seated_in_war)]
GM_ONLY = [Depends(the_gm)]
