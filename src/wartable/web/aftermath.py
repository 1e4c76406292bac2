"""After a battle: its report, and fighting on with the survivors."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.files.aftermath import as_markdown, next_scenario, report_of
from wartable.web.access import GM_ONLY
from wartable.web.forms import Form, text
from wartable.web.rendering import download, page, see
from wartable.web.site import TheSite

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


@router.get("/aftermath")
def aftermath_page(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        return page("aftermath.html", report=report_of(saved.name, saved.referee))


@router.get("/aftermath.md")
def report_file(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        return download(as_markdown(saved.name, saved.referee), f"{saved.name} report", ".md", "text/markdown")


@router.post("/aftermath")
def fight_on(site: TheSite, battle: str, form: Form) -> Response:
    with site.saves.read(battle) as saved:
        draft = next_scenario(saved.referee, wounds_carry_over=text(form, "wounds") == "carry over")
    return see(f"/library/{site.library.add(draft)}/")
