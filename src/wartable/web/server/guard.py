"""Keeps strangers away from the table."""

from urllib.parse import urlsplit

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers, MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wartable.core.faults import BadInput
from wartable.exchange.yaml_text import MOST_BYTES, TOO_LARGE
from wartable.storage.database import SaveTrouble
from wartable.web.server.access import KeyInLink, NoKey, any_visitor, is_invited
from wartable.web.server.addresses import Addresses
from wartable.web.server.refusals import refuse
from wartable.web.server.site import Site
from wartable.web.server.tunnel import OUR_HEADER

MOST_UPLOAD = 140 * 1024 * 1024  # a picture of 100 MB, as the base64 inside a map file
UPLOAD_TOO_LARGE = (
    f"That is too large. An exported war or battle is at most {MOST_UPLOAD // 1024**2} MB, and a map picture 100 MB. "
    f"{TOO_LARGE}."
)
HEADERS = {
    OUR_HEADER: "1",
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
        "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
}


def _name_and_port(host: str) -> tuple[str | None, int | None]:
    try:
        address = urlsplit(f"//{host}")
        return address.hostname, address.port
    except ValueError:
        return None, None


class Guard:
    """Keeps other sites' pages, and oversized requests, away from the table."""

    def __init__(self, app: ASGIApp, addresses: Addresses) -> None:
        self.app = app
        self.addresses = addresses

    def _own_origins(self, host: str) -> set[str]:
        """Where the table's own pages may be, for a request to this host. Nowhere, if the host is not ours."""
        name, port = _name_and_port(host)
        if self.addresses.is_public(name, port):
            return {self.addresses.public}
        if not self.addresses.is_local(name):  # a hostile name that has been pointed at this computer
            return set()
        # Some proxies put our own address in place of the public one.
        return {f"http://{host}", self.addresses.public} - {""}

    def _refusal(self, method: str, headers: Headers) -> str | None:
        own = self._own_origins(headers.get("host", ""))
        if not own:
            return "Wartable does not answer to that address. Use the link that it printed, or your seat's."
        foreign_origin = "origin" in headers and headers["origin"] not in own
        foreign = foreign_origin or headers.get("sec-fetch-site") in ("cross-site", "same-site")
        return "Another site's page cannot act on this table." if foreign and method not in ("GET", "HEAD") else None

    def _came_by_https(self, headers: Headers) -> bool:
        """A forged header gains nothing here but a stricter cookie."""
        forwarded = bool(self.addresses.public) and "https" in headers.get("x-forwarded-proto", "")
        return forwarded or self.addresses.is_public(*_name_and_port(headers.get("host", "")))

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        headers = Headers(scope=scope)
        if self._came_by_https(headers):
            scope["scheme"] = "https"
        # Only the GM's routes read a file, and they do so after checking the key.
        upload = headers.get("content-type", "").startswith("multipart/") and not scope["path"].startswith("/api/")
        most = MOST_UPLOAD if upload else MOST_BYTES
        received = 0

        async def receive_within_limit() -> Message:
            nonlocal received
            if int(headers.get("content-length", 0)) <= most:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= most:
                    return message
            raise BadInput(UPLOAD_TOO_LARGE if upload else f"That is too large. {TOO_LARGE}.")

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                reply = MutableHeaders(scope=message)
                reply.update(HEADERS)
                reply.setdefault("Cache-Control", "no-cache" if scope["path"].startswith("/static/") else "no-store")
            await send(message)

        refusal = self._refusal(scope["method"], headers)
        app = PlainTextResponse(refusal, 403) if refusal else self.app
        return await app(scope, receive_within_limit, send_with_headers)


# What the pages load that need no key: the refusal, and an invitation's.
OPEN = {
    f"/static/{name}"
    for name in ("icon.svg", "table.css", "pages.css", "theme.js", "keep-seat.js", "line.js", "news.js")
}


class Door:
    """While the table is online, everyone with no key and no invitation gets the same page, whatever they ask for.

    It asks no one where they come from: through a tunnel, the whole internet comes from this computer.
    """

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self.app = app
        self.site = site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        is_guarded = scope["type"] == "http" and self.site.addresses.public and scope["path"] not in OPEN
        if is_guarded and not is_invited(request := Request(scope), self.site):
            try:
                await run_in_threadpool(any_visitor, request, self.site)
            except (NoKey, KeyInLink, SaveTrouble) as refusal:
                return await refuse(request, refusal)(scope, receive, send)
        return await self.app(scope, receive, send)
