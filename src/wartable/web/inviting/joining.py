"""The player's side of an invitation: a name, a seat, and the wait for the GM."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Request
from fastapi.responses import Response

from wartable.core.faults import BadInput
from wartable.web.frame.forms import Form, text
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import NO_KEY, NoKey, seat_path
from wartable.web.server.hosts import Host, host_of
from wartable.web.server.knocks import Knock
from wartable.web.server.live import USUAL_WAIT, Wait, mark_of
from wartable.web.server.site import TheSite

router = APIRouter(prefix="/join/{secret}")
LONGEST_NAME = 40
LARGEST_KNOCK = 2000  # bytes


async def _host(site: TheSite, secret: str) -> Host:
    if (save := site.invitations.save_behind(secret)) is None:
        raise NoKey(NO_KEY)
    return host_of(site, save)


Invited = Annotated[Host, Depends(_host)]


async def _is_cheap(request: Request, host: Invited) -> None:
    """Before the form or the save is read."""
    host.site.knocks.refuse_if_crowded(host.save)
    if int(request.headers.get("content-length", LARGEST_KNOCK + 1)) > LARGEST_KNOCK:
        raise HTTPException(413, "That is too long for a name.")


def _form_page(host: Host, secret: str, name: str = "", trouble: str = "", status: int = 200) -> Response:
    offered, tickets = host.offered(), host.tickets()
    taken = [place for place in offered if place.side_or_army is not None and any(map(place.is_held_by, tickets))]
    return page(
        "inviting/join.html",
        status,
        knock=None,
        address=f"/join/{secret}/",
        free=[place for place in offered if place not in taken],
        taken=taken,
        name=name,
        longest_name=LONGEST_NAME,
        trouble=trouble,
    )


@router.get("/")
def join_page(host: Invited, secret: str) -> Response:
    return _form_page(host, secret)


@router.post("/", dependencies=[Depends(_is_cheap)])
def knock(host: Invited, secret: str, form: Form) -> Response:
    name = " ".join(text(form, "name").split())
    try:
        if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
            raise BadInput(f"Type your name, in at most {LONGEST_NAME} letters.")
        return see(f"{host.knock(name, text(form, 'seat')).token}/")
    except BadInput as refusal:
        return _form_page(host, secret, name, str(refusal), 422)


def _knock(host: Host, token: str) -> Knock | None:
    knock = host.site.knocks.with_token(token)
    return knock if knock and knock.save == host.save else None


@router.get("/{token}/")
def waiting_page(host: Invited, secret: str, token: str) -> Response:
    if (knock := _knock(host, token)) is None:
        return _form_page(host, secret, trouble="The GM did not answer in time. Ask again.")
    if knock.ticket:
        return see(f"{seat_path(knock.ticket)}?key={knock.ticket.key}")
    if knock.is_turned_away:
        return _form_page(host, secret, knock.name, "The GM did not admit you to that seat.")
    return page("inviting/join.html", knock=knock, mark=mark_of(True))


@router.get("/{token}/news")
async def news(host: Invited, token: str, mark: str = "", wait: Wait = USUAL_WAIT) -> Response:
    def is_waiting() -> bool:
        knock = _knock(host, token)
        return knock is not None and knock.is_waiting

    return await host.site.polls.next_news(is_waiting, mark, wait)
