"""Files into the library and out of it: scenarios, spreadsheets, maps and their pictures."""

from itertools import accumulate
from textwrap import shorten
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Query
from fastapi.responses import FileResponse, Response
from starlette.datastructures import FormData

from wartable.core.faults import BadInput
from wartable.core.scenario.paths import name_at
from wartable.drafts.review import Review
from wartable.exchange import imports
from wartable.exchange.sheets.rosters import as_csv
from wartable.storage.pictures import MEDIA_TYPES, Pictures
from wartable.web.frame.forms import Form, text, upload
from wartable.web.frame.rendering import download, page, see
from wartable.web.server.access import GM_ONLY, any_visitor
from wartable.web.server.site import Site, TheSite

router = APIRouter()
LONGEST_ADDRESS = 7000  # what is said travels in the address, and servers refuse a much longer one
LONGEST_NOTE = 600
PASTED = "Pasted table.txt"


def to_builder(draft: str, said: list[tuple[str, str]]) -> Response:
    """By way of a page of what the GM should know, if there is any: each a "fault", a "change" or a "note"."""
    if not said:
        return see(f"/library/{draft}/")
    parts = [urlencode({kind: shorten(words, LONGEST_NOTE, placeholder=" …")}) for kind, words in said]
    fitting = sum(length <= LONGEST_ADDRESS for length in accumulate(map(len, parts)))
    query = "&".join([*parts[:fitting], f"more={len(parts) - fitting}"])
    return see(f"/library/{draft}/imported?{query}")


def _onward(draft: str, imported: imports.Imported, notes: list[str]) -> Response:
    said = [("fault", str(fault)) for fault in imported.faults if not fault.warning]
    said += [("change", change) for change in imported.changes]
    said += [("note", note) for note in notes]
    said += [("note", str(fault)) for fault in imported.faults if fault.warning]
    return to_builder(draft, said)


def _file_or_table(form: FormData) -> tuple[str, bytes]:
    """A pasted table is not trimmed, since its first cell may be empty."""
    return (PASTED, str(form["table"]).encode()) if text(form, "table") else upload(form)


def as_new_draft(site: Site, raw: bytes, file: str, ruleset: str | None = None) -> Response:
    imported, pictures = imports.new_draft(raw, file, ruleset), Pictures(site.folder)
    if imported.picture:
        pictures.add(imported.picture)
    return _onward(site.library.add(Review(imported.draft).data), imported, pictures.missing_from(imported.draft))


@router.post("/library/import", dependencies=GM_ONLY)
def import_anew(site: TheSite, form: Form) -> Response:
    file, raw = _file_or_table(form)
    return as_new_draft(site, raw, file, text(form, "ruleset"))


@router.post("/library/{draft}/import", dependencies=GM_ONLY)
def import_into(site: TheSite, draft: str, form: Form) -> Response:
    file, raw = _file_or_table(form)
    if (side := text(form, "side")) not in ("", "0", "1"):
        raise BadInput("'side' is 0 or 1.")
    with site.library.change(draft) as changing:
        imported = imports.add_to(Review(changing.data).data, raw, file, int(side) if side else None)
        if imported.picture:
            Pictures(site.folder).add(imported.picture)
        changing.rearranged(f"the import of {file[:80]}")
    return _onward(draft, imported, [])


@router.get("/library/{draft}/imported", dependencies=GM_ONLY)
def imported_page(
    site: TheSite,
    draft: str,
    note: Annotated[tuple[str, ...], Query()] = (),
    fault: Annotated[tuple[str, ...], Query()] = (),
    change: Annotated[tuple[str, ...], Query()] = (),
    more: int = 0,
) -> Response:
    name = name_at(site.library.get(draft), ())
    return page("builder/imported.html", name=name, notes=note, faults=fault, changes=change, more=more)


@router.get("/library/{draft}/units.csv", dependencies=GM_ONLY)
def units_csv(site: TheSite, draft: str) -> Response:
    review = Review(site.library.get(draft))
    return download(as_csv(review.ruleset, review.data), name_at(review.data, ()), ".csv", "text/csv")


@router.get("/pictures/{name}", dependencies=[Depends(any_visitor)])
def picture(site: TheSite, name: str) -> Response:
    if (path := Pictures(site.folder).path(name)) is None:
        raise HTTPException(404, "That picture is not at this table.")
    headers = {"Cache-Control": "private, max-age=31536000, immutable"}  # its name changes with its content
    return FileResponse(path, media_type=MEDIA_TYPES[path.suffix], headers=headers)
