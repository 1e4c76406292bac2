"""The page on which a map's picture is lined up with the grid."""

from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.core.faults import BadInput
from wartable.core.ground import SquareMap
from wartable.files.drafts.paths import name_at
from wartable.files.drafts.review import Review
from wartable.files.lining_up import Corners, corners_of, line_up
from wartable.files.maps import squares_shown
from wartable.files.pictures import picture_name
from wartable.web.access import GM_ONLY
from wartable.web.builder.import_pages import to_builder
from wartable.web.forms import Form, text, whole_number
from wartable.web.rendering import page
from wartable.web.site import TheSite

router = APIRouter(prefix="/library/{draft}", dependencies=GM_ONLY)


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
