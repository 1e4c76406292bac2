"""The manual's pages, which every seat may read."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException
from fastapi.responses import FileResponse, Response

from wartable.web.access import any_visitor, seat_path
from wartable.web.manual.chapters import chapters, contents, pictures
from wartable.web.rendering import page
from wartable.web.visitor import Anyone

router = APIRouter()


@router.get("/manual/{name:path}")
def manual_page(name: str, visitor: Annotated[Anyone, Depends(any_visitor)]) -> Response:
    """With no name, the list of pages."""
    if name in pictures():
        return FileResponse(pictures()[name])
    if name and name not in chapters():
        raise HTTPException(404)
    own_seat = seat_path(visitor.ticket) if visitor.ticket else None
    return page("manual/manual.html", chapter=chapters().get(name), contents=contents(), own_seat=own_seat)
