"""The odds that the builder and New battle keep in view."""

from dataclasses import dataclass, field
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.analysis.adjustments import Offer
from wartable.analysis.forecast import FEWEST_TO_TRUST, Forecast
from wartable.web.forecast.report import table_pace
from wartable.web.frame.rendering import page
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import Site, TheSite
from wartable.web.server.watching import Watch

router = APIRouter(dependencies=GM_ONLY)


@dataclass
class LiveOdds:
    asks: str = ""  # the address of better figures, while there are any to come
    forecast: Forecast | None = None
    is_stale: bool = False  # it is from before the last edit
    is_rough: bool = False
    before: Forecast | None = None
    offer: Offer | None = None
    mark: str = ""  # of the version that the offer is for
    slowness: float = 1
    error: str = ""
    links: dict[str, str] = field(default_factory=dict)


def _shown(site: Site, subject: str, watch: Watch) -> LiveOdds:
    now, before = watch.now, watch.before
    if now is None or now.error:
        return LiveOdds(error=now.error if now else "")
    odds = LiveOdds(slowness=table_pace(site).slowness, links=now.links, offer=now.offer, mark=now.mark)
    odds.asks = "" if now.is_done else f"/odds/{subject}?{urlencode({'version': now.mark})}"
    if known := len(now.forecasts):
        odds.forecast = now.forecasts[known - 1]
        odds.before = before.forecasts[:known][-1] if before else None  # as exact, so that like is set against like
    elif before:
        odds.forecast, odds.is_stale = before.forecasts[-1], True
    elif now.so_far and now.so_far.battles >= FEWEST_TO_TRUST:
        odds.forecast, odds.is_rough = now.so_far, True
    return odds


def live_odds(site: Site, subject: str, written: dict[str, Any] | None, links: dict[str, str]) -> LiveOdds:
    """For a page that shows this scenario. `links` are to whatever a reason may name."""
    return _shown(site, subject, site.watches.follow(subject, written, links))


@router.get("/odds/{subject}")
def odds_again(site: TheSite, subject: str) -> Response:
    return page("forecast/live_odds.html", odds=_shown(site, subject, site.watches.ask(subject)))
