"""What only the GM does to a battle."""

from collections.abc import Callable
from contextlib import suppress

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response

from wartable.analysis.aftermath import as_markdown, report_of
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.faults import BadInput
from wartable.core.state.seats import GM
from wartable.storage.battles import SUFFIX
from wartable.storage.database import SaveTrouble
from wartable.storage.pictures import Pictures
from wartable.web.frame.forms import ONCE, Form, posted_order, text, whole_number
from wartable.web.frame.rendering import download, page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.autoplay import autoplay_of
from wartable.web.server.changes import changing, drop_work_on
from wartable.web.server.site import TheSite
from wartable.web.table.tide_chart import tide_chart

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)

# What only the GM does to a battle: its history, its settings and its file.

MOVES: dict[str, Callable[[Referee], None]] = {
    "undo": Referee.undo_order,
    "redo": Referee.redo_order,
    "retype": Referee.undo,
    "reroll": Referee.reroll,
    "take back": Referee.take_back,
    "play on": Referee.play_on,
}


@router.post("/history")
def move_in_history(site: TheSite, battle: str, form: Form) -> Response:
    with changing(site, battle, whole_number(form, "revision"), interrupts=text(form, "move") == "undo") as saved:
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
        elif setting == "tide":
            head.charts_tide = on
        elif (sides := {"real dice": head.real_dice, "shared": head.shared}.get(setting)) is not None:
            side = whole_number(form, "side")
            sides[:] = [number for number in (0, 1) if (on if number == side else number in sides)]
        else:
            raise BadInput("There is no such setting.")
        head.revision += 1
    return see("aftermath" if text(form, "from") == "aftermath" else "./")


@router.get("/preview")
def preview(request: Request, site: TheSite, battle: str) -> Response:
    """What the log would say of an order, or why it would be refused."""
    with site.saves.read(battle) as saved:
        step = saved.referee.preview(posted_order(request.query_params))
    return JSONResponse({"words": " ".join(entry.text for entry in entries([step], 0, GM) if not entry.heading)})


@router.get("/export")
def export(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        name, pictures = saved.name, Pictures(site.folder).of(saved.written_scenario | {"sides": saved.written_armies})
    return download(site.saves.export(battle, pictures), name, SUFFIX, "application/octet-stream")


@router.post("/recover", dependencies=ONCE)
def recover(site: TheSite, battle: str) -> Response:
    return see(f"/battles/{site.saves.recover(battle)}/")


@router.get("/delete")
def ask_before_deleting(site: TheSite, battle: str) -> Response:
    return page("table/delete.html", listing=site.saves.listing(battle), belongs=site.wars.war_of(battle))


@router.post("/delete", dependencies=ONCE)
def delete(site: TheSite, battle: str) -> Response:
    with suppress(SaveTrouble), site.saves.read(battle) as saved:  # a damaged battle can be deleted too
        site.lost_seats.note(saved.tickets.all(), "deleted")
    drop_work_on(site, battle)
    site.saves.delete(battle)
    site.discord.disconnect(battle)
    site.invitations.delete(battle)
    site.knocks.forget(battle)
    site.live.changed(battle)
    return see("/")


# Watching and stopping the opponent while it plays in the background.


@router.get("/autoplay")
def panel(site: TheSite, battle: str) -> Response:
    return page("table/autoplay.html", autoplay=autoplay_of(site, battle))


@router.post("/autoplay", dependencies=ONCE)
def stop(site: TheSite, battle: str) -> Response:
    site.jobs.stop(autoplay_of(site, battle))
    return see("./")


# After a battle: its report.


@router.get("/aftermath")
def aftermath_page(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        war_battle = saved.written_scenario.get("war_battle")
    belongs = site.wars.war_of(battle, war_battle)
    with site.saves.read(battle) as saved:
        report, chart = report_of(saved.name, saved.referee), tide_chart(saved, site.jobs)
        return page("table/aftermath.html", report=report, chart=chart, belongs=belongs, save=battle)


@router.get("/aftermath.md")
def report_file(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        markdown = as_markdown(saved.name, saved.referee, saved.tide.so_far())
        return download(markdown, f"{saved.name} report", ".md", "text/markdown")
