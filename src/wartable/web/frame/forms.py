"""What a page's form posts, which acts only once."""

import asyncio
import re
import secrets
from collections.abc import AsyncIterator
from dataclasses import dataclass, field
from typing import Annotated, Any

from fastapi import Depends, Request
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData, QueryParams, UploadFile
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from wartable.core.faults import BadInput

# Makes every button act once: a form that is sent again gets the reply that it got the first time.


TOKEN = "once"
MOST_REMEMBERED = 200
# An order needs no token: it names the battle's revision, and of two sent for one revision only the first counts.
_POSTING_FORM = re.compile(r'<form\b(?![^>]*action="orders")[^>]*\bmethod="post"[^>]*>')


def with_token(html: str) -> str:
    """Gives a page's forms a token, which is new each time that the page is drawn."""
    hidden_field = f'<input type="hidden" name="{TOKEN}" value="{secrets.token_hex(8)}">'
    return _POSTING_FORM.sub(lambda form: form[0] + hidden_field, html)


@dataclass
class _Press:
    sent: int = 0  # a hash of the address and the fields
    reply: list[Message] = field(default_factory=list)
    answered: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def was_done(self) -> bool:
        """One that was refused changed nothing, and may be tried again."""
        return bool(self.reply) and self.reply[0]["status"] < 400


class _Repeated(Exception):
    def __init__(self, first: _Press) -> None:
        self.first = first


async def stop_a_repeat(request: Request, form: FormData) -> None:
    """Only a page's latest press is compared, so that on, off and on again are three presses."""
    if not isinstance(token := form.get(TOKEN), str):
        return
    press: _Press = request.scope["press"]
    latest: dict[str, _Press] = request.scope["latest presses"]
    fields = [
        (name, value if isinstance(value, str) else (value.filename, value.size)) for name, value in form.multi_items()
    ]
    press.sent = hash((request.url.path, request.url.query, *fields))
    earlier = latest.pop(token, None)
    latest[token] = press
    if len(latest) > MOST_REMEMBERED:
        del latest[next(iter(latest))]
    if earlier and earlier.sent == press.sent:
        await earlier.answered.wait()
        if earlier.was_done:
            raise _Repeated(earlier)


class Once:
    """Keeps each reply. The form is read later, by its route, when the key has been checked."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app
        self.latest: dict[str, _Press] = {}  # by the token of its page, the oldest first

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self.app(scope, receive, send)
        press = _Press()
        scope.update({"press": press, "latest presses": self.latest})

        async def send_and_keep(message: Message) -> None:
            press.reply.append(message)
            await send(dict(message))

        try:
            await self.app(scope, receive, send_and_keep)
        except _Repeated as repeated:
            for message in repeated.first.reply:
                await send_and_keep(message)
        finally:
            press.answered.set()


# Reading the fields.


_OBJECT = TypeAdapter(dict[str, Any])


async def _form(request: Request) -> AsyncIterator[FormData]:
    """A dependency, not FastAPI's own form fields, so that nothing is read before the key has been checked."""
    async with request.form(max_files=1, max_fields=5000) as form:
        await stop_a_repeat(request, form)
        yield form


Form = Annotated[FormData, Depends(_form)]
ONCE = [Depends(_form)]  # for a button whose route reads no fields


def text(form: FormData | QueryParams, name: str) -> str:
    value = form.get(name, "")
    return value.strip() if isinstance(value, str) else ""


def whole_number(form: FormData, name: str) -> int:
    try:
        return int(text(form, name))
    except ValueError:
        raise BadInput(f"'{name}' must be a whole number.") from None


def upload(form: FormData, name: str = "file") -> tuple[str, bytes]:
    file = form.get(name)
    if not isinstance(file, UploadFile) or not file.filename:
        raise BadInput("Choose a file first.")
    return file.filename, file.file.read()


def posted_order(form: FormData | QueryParams) -> dict[str, Any]:
    """The order in the field `order`, with each `order.<key>` that is not blank laid over it."""
    try:
        order = _OBJECT.validate_json(text(form, "order") or "{}")
    except ValidationError:
        raise BadInput("That is not an order.") from None
    for name in form:
        values = [value for value in form.getlist(name) if isinstance(value, str) and value.strip()]
        if name.startswith("order.") and values:
            *path, key = name.removesuffix("[]").split(".", 2)[1:]
            holder = order
            for part in path:
                holder[part] = holder[part] if isinstance(holder.get(part), dict) else {}
                holder = holder[part]
            holder[key] = values if name.endswith("[]") else values[-1]
    return order
