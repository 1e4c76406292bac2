"""After a battle: its report."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.files.aftermath import as_markdown, report_of
from wartable.web.access import GM_ONLY
from wartable.web.rendering import download, page
from wartable.web.site import TheSite
from wartable.web.table.tide_chart import tide_chart

router = APIRouter(prefix="/battles/{battle}", dependencies=GM_ONLY)


@router.get("/aftermath")
def aftermath_page(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        war_battle = saved.written_scenario.get("war_battle")
    belongs = site.wars.war_of(battle, war_battle)
    with site.saves.read(battle) as saved:
        report, chart = report_of(saved.name, saved.referee), tide_chart(saved, site.jobs)
        return page("table/aftermath.html", report=report, chart=chart, belongs=belongs)


@router.get("/aftermath.md")
def report_file(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        markdown = as_markdown(saved.name, saved.referee, saved.tide.so_far())
        return download(markdown, f"{saved.name} report", ".md", "text/markdown")
