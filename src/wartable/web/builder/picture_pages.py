"""Giving a unit, a character or the battlefield a picture."""

from fastapi import APIRouter
from fastapi.responses import Response

from wartable.core.faults import BadInput
from wartable.core.scenario import PICTURE
from wartable.files.drafts.paths import GONE, name_at, parsed, value_at
from wartable.files.pictures import Pictures, as_portrait, read_picture
from wartable.web.access import GM_ONLY
from wartable.web.builder.draft_pages import editing, see_part
from wartable.web.builder.workbench import Workbench
from wartable.web.forms import Form, text, upload
from wartable.web.site import TheSite

router = APIRouter(prefix="/library/{draft}", dependencies=GM_ONLY)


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
