"""What a war downloads as."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.campaign.chronicle import Chronicle, as_markdown, as_pdf, chronicle_of
from wartable.campaign.store import SUFFIX
from wartable.web.frame.rendering import download
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import Site, TheSite

router = APIRouter(prefix="/wars/{war}", dependencies=GM_ONLY)


def _chronicle(site: Site, war: str) -> Chronicle:
    with site.wars.read(war) as saved:
        return chronicle_of(saved)


@router.get("/chronicle.md")
def markdown(site: TheSite, war: str) -> Response:
    chronicle = _chronicle(site, war)
    return download(as_markdown(chronicle), chronicle.title, ".md", "text/markdown")


@router.get("/chronicle.pdf")
def pdf(site: TheSite, war: str, paper: str = "a4") -> Response:
    chronicle = _chronicle(site, war)
    return download(as_pdf(chronicle, paper), chronicle.title, ".pdf", "application/pdf")


@router.get("/export")
def export(site: TheSite, war: str) -> Response:
    with site.wars.read(war) as saved:
        name = saved.war.name
    return download(site.mover.export(war), name, SUFFIX, "application/octet-stream")
