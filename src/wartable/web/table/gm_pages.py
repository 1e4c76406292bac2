"""What only the GM does to a battle: its history, its settings, its seats and its file."""

from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import Response

from wartable.core.faults import BadInput
from wartable.core.referee import Referee
from wartable.files.pictures import Pictures
from wartable.files.save_format import SaveTrouble
from wartable.files.saves import SUFFIX
from wartable.web.access import GM_ONLY
from wartable.web.changes import changing
from wartable.web.forms import Form, text, whole_number
from wartable.web.rendering import download, page, see
from wartable.web.site import TheSite
from wartable.web.table.address_pages import Invitations
from wartable.web.table.seating import seat_player

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)
MOVES = {"undo": Referee.undo, "redo": Referee.redo, "reroll": Referee.reroll, "take back": Referee.take_back}


@router.post("/history")
def move_in_history(site: TheSite, battle: str, form: Form) -> Response:
    with changing(site, battle, whole_number(form, "revision")) as saved:
        if move := MOVES.get(text(form, "move")):
            move(saved.referee)
        else:
            saved.referee.go_to(whole_number(form, "step"))
    return see("./")


@router.post("/settings")
def change_settings(site: TheSite, battle: str, form: Form) -> Response:
    """One switch at a time, so that a page left open in another window cannot put the others back."""
    setting, on = text(form, "setting"), text(form, "on") == "true"
    with changing(site, battle, None) as saved:
        head = saved.referee.head
        if setting == "automatic reactions":
            head.automatic_reactions = on
        elif (sides := {"real dice": head.real_dice, "shared": head.shared}.get(setting)) is not None:
            side = whole_number(form, "side")
            sides[:] = [number for number in (0, 1) if (on if number == side else number in sides)]
        else:
            raise BadInput("There is no such setting.")
        head.revision += 1
    return see("./")


@router.get("/seating")
def seating_page(request: Request, site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        referee = saved.referee
        return page(
            "table/seating.html",
            name=saved.name,
            invitations=Invitations(request, site),
            sides=referee.state.sides,
            characters=[standing for standing in referee.ruleset.standings(referee.state) if standing.character],
            tickets=saved.tickets.all(),
        )


@router.post("/seating")
def change_seating(site: TheSite, battle: str, form: Form) -> Response:
    if text(form, "revoke"):
        with changing(site, battle, None) as saved:
            revoked = [ticket for ticket in saved.tickets.all() if ticket.number == whole_number(form, "revoke")]
            site.lost_seats.note(revoked, "revoked")
            saved.tickets.revoke(min(whole_number(form, "revoke"), 2**62))
    else:
        seat_player(site, battle, text(form, "side"), text(form, "character"))
    return see("seating")


@router.get("/export")
def export(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        name, pictures = saved.name, Pictures(site.folder).of(saved.written_scenario)
    return download(site.saves.export(battle, pictures), name, SUFFIX, "application/octet-stream")


@router.post("/recover")
def recover(site: TheSite, battle: str) -> Response:
    return see(f"/battles/{site.saves.recover(battle)}/")


@router.get("/delete")
def ask_before_deleting(site: TheSite, battle: str) -> Response:
    return page("table/delete.html", listing=site.saves.listing(battle))


@router.post("/delete")
def delete(site: TheSite, battle: str) -> Response:
    with suppress(SaveTrouble), site.saves.read(battle) as saved:  # a damaged battle can be deleted too
        site.lost_seats.note(saved.tickets.all(), "deleted")
    site.saves.delete(battle)
    site.jobs.drop(battle)
    site.live.changed(battle)
    return see("/")
