"""The GM's side: Invite players, on a battle and on a war, and the notices that follow the GM to other pages."""

import sys

from anyio import from_thread
from fastapi import APIRouter, Request
from fastapi.responses import Response
from starlette.datastructures import FormData

from wartable.core.faults import BadInput
from wartable.core.orders.overrides import forces
from wartable.storage.tickets import Ticket
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY, invitation_link, own_port, seat_link
from wartable.web.server.changes import changing
from wartable.web.server.hosts import Host, WarHost, host_for_battle, host_of
from wartable.web.server.live import USUAL_WAIT, Wait
from wartable.web.server.site import Site, TheSite
from wartable.web.wars.seat_pages import holder_name, revoke_in_war
from wartable.web.wars.views import WarView

router = APIRouter(dependencies=GM_ONLY)


class Inviting:
    """What the templates ask. `battle` is empty on a war's own page."""

    def __init__(self, request: Request, host: Host, battle: str = "") -> None:
        self._request, self._host, self.battle = request, host, battle
        site, addresses = host.site, host.site.addresses
        self.lan, self.networks = addresses.lan, addresses.networks()
        self.own, self.public = addresses.own, addresses.public
        self.tunnel, self.last_words = addresses.tunnel.state, addresses.tunnel.last_words
        self.address = addresses.for_seats(request.url.hostname)
        self.port, self.system = own_port(request), sys.platform
        self.link = invitation_link(request, site, host.save)
        self.is_for_a_war = isinstance(host, WarHost)
        self.is_on_stage = False
        self.is_a_stage_open = any(each.shows and each.save == battle for each in site.polls.connected())
        self.knocks = site.knocks.waiting()
        offered = host.offered()
        self.places = [(place, place in offered) for place in host.places()]
        self._tickets = host.tickets()

    def link_to(self, ticket: Ticket) -> str:
        return seat_link(self._request, self._host.site, ticket)

    def in_war(self, ticket: Ticket) -> Ticket | None:
        """The seat in the war that this is, or that it goes with."""
        same = (each for each in self._tickets if each == ticket or each.leads_to(ticket) or ticket.leads_to(each))
        return next(same, None) if self.is_for_a_war else None

    def player(self, ticket: Ticket) -> str:
        """Their name, if they came by the invitation."""
        ticket = self.in_war(ticket) or ticket
        return self._host.site.invitations.of(ticket.save).players.get(ticket.number, "")

    def others_in_war(self, tickets: list[Ticket]) -> list[Ticket]:
        """The war's seats that have none of these in a battle."""
        seated = [self.in_war(ticket) for ticket in tickets]
        return [each for each in self._tickets if self.is_for_a_war and each not in seated]

    def is_connected(self, ticket: Ticket) -> bool:
        """A seat in a war is also connected by its seat in a battle."""
        return any(each == ticket or ticket.leads_to(each) for each in self._host.site.polls.connected())


@router.get("/battles/{battle}/seating")
def battles_page(request: Request, site: TheSite, battle: str) -> Response:
    inviting = Inviting(request, host_for_battle(site, battle), battle)
    with site.saves.read(battle) as saved:
        referee = saved.referee
        standings = referee.ruleset.standings(referee.state)
        inviting.is_on_stage = site.codes_on_stage.get(battle, ("", -1))[1] == referee.head.at
        return page(
            "inviting/battle.html",
            name=saved.name,
            page=inviting,
            discord=site.discord.posting(battle),
            sides=referee.state.sides,
            characters=[standing for standing in standings if standing.character],
            units=[standing for standing in standings if standing.alive and not standing.character],
            forces=forces(referee.ruleset, referee.state),
            given=referee.head.given,
            tickets=saved.tickets.all(),
        )


@router.get("/wars/{war}/seating")
def wars_page(request: Request, site: TheSite, war: str) -> Response:
    with site.wars.read(war) as saved:
        view, tickets = WarView(site, saved), saved.tickets.all()
    holders = {ticket.number: holder_name(view, ticket) for ticket in tickets}
    inviting = Inviting(request, WarHost(site, war))
    return page("inviting/war.html", view=view, tickets=tickets, holders=holders, page=inviting)


def _put_on_stage(site: Site, battle: str, save: str | None) -> None:
    """With no battle or war named, it takes the code down."""
    with changing(site, battle, None) as saved:
        site.codes_on_stage.pop(battle, None)
        if save:
            site.codes_on_stage[battle] = save, saved.referee.head.at
        saved.referee.head.revision += 1  # so that the stage draws itself again


def _withdraw(host: Host) -> None:
    site = host.site
    with site.invitations.change(host.save) as invitation:
        invitation.secret = ""
    site.knocks.forget(host.save)
    for battle, (save, _) in list(site.codes_on_stage.items()):
        if save == host.save and battle in site.saves.ids():
            _put_on_stage(site, battle, None)


def _change_the_way_in(request: Request, site: Site, way: str) -> None:
    match way:
        case "room" | "closed":
            from_thread.run(site.addresses.open_to_the_room, way == "room")
        case "online":
            site.addresses.go_online(own_port(request))
        case "offline":
            site.addresses.set_own("")
        case _:
            raise BadInput("There is no such way in.")


def _answer_knock(site: Site, form: FormData) -> None:
    knock = site.knocks.with_token(text(form, "admit") or text(form, "turn_away"))
    if knock is None:
        raise BadInput("That player is no longer waiting. They can ask again.")
    if knock.is_waiting and text(form, "admit"):
        host_of(site, knock.save).admit(knock)
    elif knock.is_waiting:
        knock.is_turned_away = True


def _change(request: Request, host: Host, form: FormData) -> None:
    site, way = host.site, text(form, "way")
    host.tickets()  # which refuses a battle or a war that is gone
    if way:
        _change_the_way_in(request, site, way)
    elif public := text(form, "public"):
        site.addresses.set_own(public)
    elif chosen := text(form, "chosen"):
        site.addresses.choose(chosen)
    elif text(form, "revoke") and isinstance(host, WarHost):
        revoke_in_war(site, host.save, whole_number(form, "revoke"))
    elif text(form, "offering"):
        with site.invitations.change(host.save) as invitation:
            invitation.offered = [key for key in form.getlist("offer") if isinstance(key, str)]
    elif text(form, "invitation") == "withdraw":
        _withdraw(host)
    elif not text(form, "invitation"):
        _answer_knock(site, form)
    if way in ("room", "online") or text(form, "public") or text(form, "invitation") == "make":
        host.invite()


@router.post("/battles/{battle}/inviting")
def change_for_battle(request: Request, site: TheSite, battle: str, form: Form) -> Response:
    host = host_for_battle(site, battle)
    if stage := text(form, "stage"):
        _put_on_stage(site, battle, host.save if stage == "show" else None)
    else:
        _change(request, host, form)
    return see("seating")


@router.post("/wars/{war}/inviting")
def change_for_war(request: Request, site: TheSite, war: str, form: Form) -> Response:
    _change(request, WarHost(site, war), form)
    return see("seating")


@router.post("/battles/{battle}/discord")
def change_webhook(site: TheSite, battle: str, form: Form) -> Response:
    if text(form, "stop"):
        site.discord.disconnect(battle)
    else:
        site.discord.connect(battle, text(form, "webhook"))
    return see("seating")


@router.get("/notices")
async def next_notices(site: TheSite, battle: str = "", mark: str = "", wait: Wait = USUAL_WAIT) -> Response:
    def news() -> object:
        knocks = [knock.token for knock in site.knocks.waiting()]
        connected = [(ticket.save, ticket.number) for ticket in site.polls.connected()]
        return knocks, connected, site.addresses.lan, site.addresses.tunnel.state, site.discord.posting(battle).troubles

    return await site.polls.next_news(news, mark, wait)


def _are_shut_out(site: Site, battle: str) -> bool:
    """Whether players were invited to it before Wartable was last started, and have had no way in since."""
    addresses = site.addresses
    if addresses.has_been_opened or addresses.for_seats():
        return False
    return bool(site.invitations.of(host_for_battle(site, battle).save).players)


@router.get("/notices/now")
def notices(site: TheSite, battle: str = "") -> Response:
    return page(
        "inviting/notices.html",
        battle=battle,
        knocks=site.knocks.waiting(),
        tunnel=site.addresses.tunnel.state,
        are_shut_out=bool(battle) and _are_shut_out(site, battle),
        discord=site.discord.posting(battle),
    )


@router.post("/notices")
def answer_notice(request: Request, site: TheSite, form: Form) -> Response:
    if way := text(form, "way"):
        _change_the_way_in(request, site, way)
    else:
        _answer_knock(site, form)
    return Response(status_code=204)
