"""The page on which the GM says how long the group takes over a decision."""

import re

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.analysis.trials import SECONDS_A_DECISION
from wartable.storage.pace import MOST_SECONDS
from wartable.web.frame.forms import Form, text
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import TheSite

router = APIRouter(prefix="/pace", dependencies=GM_ONLY)


def _own_page(back: str) -> str:
    return back if re.fullmatch(r"/(battles|studies)/[\w-]+/", back) else "/"


@router.get("")
def pace_page(site: TheSite, back: str = "") -> Response:
    return page("forecast/pace.html", pace=site.pace, usual=SECONDS_A_DECISION, most=MOST_SECONDS, back=_own_page(back))


@router.post("")
def change_pace(site: TheSite, form: Form) -> Response:
    if text(form, "reset"):
        site.pace.reset()
    else:
        site.pace.choose(text(form, "timed") or text(form, "seconds"))
    return see(_own_page(text(form, "back")))
