"""Reading what a page's form posts."""

from collections.abc import AsyncIterator
from typing import Annotated, Any

from fastapi import Depends, Request
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData, QueryParams, UploadFile

from wartable.core.faults import BadInput
from wartable.web.once import stop_a_repeat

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
