"""While the table is online, everyone with no key gets the same page, whatever they ask for."""

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.types import ASGIApp, Receive, Scope, Send

from wartable.files.save_format import SaveTrouble
from wartable.web.access import KeyInLink, NoKey, any_visitor
from wartable.web.refusals import refuse
from wartable.web.site import Site

# What that page itself loads.
OPEN = {f"/static/{name}" for name in ("icon.svg", "table.css", "pages.css", "theme.js", "keep-seat.js")}


class Door:
    """It asks no one where they come from: through a tunnel, the whole internet comes from this computer."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and self.site.addresses.public and scope["path"] not in OPEN:
            request = Request(scope)
            try:
                await run_in_threadpool(any_visitor, request, self.site)
            except (NoKey, KeyInLink, SaveTrouble) as refusal:
                return await refuse(request, refusal)(scope, receive, send)
        return await self.app(scope, receive, send)
