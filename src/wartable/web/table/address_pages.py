"""The part of the Seats page that brings players to the table: its addresses, the QR codes, and who is connected."""

import segno
from fastapi import APIRouter, Request
from fastapi.responses import Response

from wartable.campaign.seats import WarTicket
from wartable.files.tickets import Ticket
from wartable.web.access import GM_ONLY, own_port, seat_link
from wartable.web.forms import Form, text
from wartable.web.rendering import see
from wartable.web.site import Site, TheSite

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


class Invitations:
    """What the templates ask."""

    def __init__(self, request: Request, site: Site) -> None:
        self._request = request
        self.lan = site.addresses.lan
        self.networks = site.addresses.networks()
        self.public = site.addresses.public
        self.address = site.addresses.for_seats(request.url.hostname)
        self.port = own_port(request)
        self.is_connected = site.polls.is_connected

    def link(self, ticket: Ticket | WarTicket) -> str:
        return seat_link(self._request, self.address, ticket)

    def qr_code(self, ticket: Ticket | WarTicket) -> str:
        return segno.make(self.link(ticket)).svg_data_uri(border=3, light="white")


@router.post("/address")
def change_address(site: TheSite, form: Form) -> Response:
    if chosen := text(form, "chosen"):
        site.addresses.choose(chosen)
    else:
        site.addresses.set_public("" if text(form, "offline") else text(form, "public"))
    return see("seating")


@router.get("/connected")
def connected_seats(site: TheSite, battle: str) -> list[int]:
    with site.saves.read(battle) as saved:
        return [ticket.number for ticket in saved.tickets.all() if site.polls.is_connected(ticket)]
