"""After a battle: its report, and fighting on with the survivors."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.campaign.sequel import next_scenario
from wartable.files.aftermath import as_markdown, report_of
from wartable.files.drafts.paths import name_at
from wartable.web.access import GM_ONLY
from wartable.web.forms import Form, text
from wartable.web.rendering import download, page, see
from wartable.web.site import TheSite

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


@router.get("/aftermath")
def aftermath_page(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        return page("table/aftermath.html", report=report_of(saved.name, saved.referee))


@router.get("/aftermath.md")
def report_file(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        return download(as_markdown(saved.name, saved.referee), f"{saved.name} report", ".md", "text/markdown")


@router.post("/aftermath")
def fight_on(site: TheSite, battle: str, form: Form) -> Response:
    taken = [name_at(other.data, ()) for other in site.library.drafts()]
    with site.saves.read(battle) as saved:
        draft = next_scenario(saved.referee, text(form, "wounds") == "carry over", taken)
    return see(f"/library/{site.library.add(draft)}/")
