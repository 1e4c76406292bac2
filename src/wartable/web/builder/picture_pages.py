"""The pictures of a scenario."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.core.faults import BadInput
from wartable.core.scenario.ground import SquareMap
from wartable.core.scenario.paths import GONE, name_at, parsed, value_at
from wartable.core.scenario.spec import PICTURE
from wartable.drafts.review import Review
from wartable.exchange.maps import Corners, corners_of, line_up, squares_shown
from wartable.storage.pictures import Pictures, as_portrait, picture_name, read_picture
from wartable.web.builder.draft_pages import editing, see_part
from wartable.web.builder.import_pages import to_builder
from wartable.web.builder.workbench import Workbench
from wartable.web.frame.forms import Form, text, upload, whole_number
from wartable.web.frame.rendering import page
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import TheSite

router = APIRouter(prefix="/library/{draft}", dependencies=GM_ONLY)

# Giving a unit, a character or the battlefield a picture.


@router.post("/picture")
def change_picture(site: TheSite, draft: str, form: Form) -> Response:
    at, path = parsed(text(form, "at")), parsed(text(form, "of"))
    with editing(site, draft, form) as changing:
        if path not in Workbench(changing, at).picture_holders():
            raise BadInput(GONE)
        holder = value_at(changing.data, path)
        if text(form, "remove"):
            holder.pop(PICTURE, None)
        else:
            picture = read_picture(upload(form)[1])
            picture = as_portrait(picture.content) if path else picture
            Pictures(site.folder).add(picture)
            holder[PICTURE] = picture.name
        changing.changed(f"the change to the picture of {name_at(changing.data, path)}")
    return see_part(at)


# The page on which a map's picture is lined up with the grid.


def _pictured_grid(data: dict[str, Any]) -> SquareMap:
    grid = Review(data).ground
    if not isinstance(grid, SquareMap) or not grid.picture_box_key or not picture_name(data):
        raise BadInput("This scenario has no picture to line up.")
    return grid


@router.get("/line-up")
def line_up_page(site: TheSite, draft: str) -> Response:
    data = site.library.get(draft)
    grid = _pictured_grid(data)
    return page(
        "builder/line_up.html",
        name=name_at(data, ()),
        picture=picture_name(data),
        corners=corners_of(grid, data),
        squares=squares_shown(grid, data),
        most=grid.most_squares,
    )


@router.post("/line-up")
def line_up_picture(site: TheSite, draft: str, form: Form) -> Response:
    try:
        corners = Corners(*(float(text(form, edge)) for edge in Corners._fields))
    except ValueError:
        raise BadInput("Click two corners first, or type a number for each edge.") from None
    squares = whole_number(form, "across"), whole_number(form, "down")
    with site.library.change(draft) as changing:
        warnings = line_up(_pictured_grid(changing.data), changing.data, corners, squares)
        changing.changed("lining up the picture")
    return to_builder(draft, [("note", warning) for warning in warnings])
