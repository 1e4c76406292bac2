"""A unit's form on a page of its own, where nothing counts until it is confirmed, as for bringing one in.

The unit travels in the form, and is judged in a copy of its scenario.
"""

import json
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response
from starlette.datastructures import FormData

from wartable.core.faults import BadInput, Forbidden, Path
from wartable.core.scenario.ground import SquareMap
from wartable.core.scenario.paths import FOR_HIRE, dotted, is_unit, name_at, parsed, set_at, side_of, value_at, within
from wartable.core.words import unused
from wartable.drafts import edits
from wartable.drafts.collection import as_lists, homebrew_for
from wartable.drafts.from_collection import names_in_battle, scenario_now
from wartable.drafts.library import Aside
from wartable.drafts.review import Review
from wartable.web.builder.collection_pages import SavedCharacters, add_carried_homebrew
from wartable.web.builder.draft_pages import CONFIRM, posted_aside, posted_record, typed_fields, unit_at
from wartable.web.builder.fields import blame, form_of
from wartable.web.frame.forms import Form, text
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import changing
from wartable.web.server.site import Site, TheSite

router = APIRouter(dependencies=GM_ONLY)


def as_posted(data: dict[str, Any], path: Path, form: FormData, aside: Aside) -> Path | None:
    """Puts the form's unit at a path, and makes the edit that a button asked for. Gives the part to look at."""

    def own(written: str) -> Path:
        if not (rest := parsed(written)[4:]):
            raise BadInput("That is no part of the unit.")
        return *path, *rest

    set_at(data, path, posted_record(form, "unit"))
    drawn = form_of(Review(data), path).shown()
    typed = {dotted(own(name)): text for name, text in typed_fields(form).items()}
    edits.type_in(data, {name: text for name, text in typed.items() if text != drawn.get(name)}, aside)
    verb, _, written = text(form, "do").partition(" ")
    if verb not in edits.PART_EDITS:
        return None
    part = edits.PART_EDITS[verb](Review(data), path if verb == "tidy" and not parsed(written)[4:] else own(written))
    return None if verb == "remove" else (*part, "name")


def unit_page(
    template: str, review: Review, path: Path, aside: Aside, focus: Path | None, refusal: str, **more: Any
) -> Response:
    form = blame(form_of(review, path), (fault for fault in review.faults if within(fault.path, path)))
    return page(
        template,
        form=form,
        unit=json.dumps(value_at(review.data, path)),
        aside=aside.model_dump_json(include={"keys"}),
        side=path[1],
        sides=[name_at(review.data, ("sides", side)) for side in (0, 1)],
        appraisal=review.appraisal(path) if is_unit(path) else review.hero(path),
        currency=review.muster.currency,
        focus=focus and form.nearest(focus).name,
        refusal=refusal,
        **{"priced": review.shows_costs} | more,
    )


def _newcomer(site: Site, battle: str, side: int) -> tuple[dict[str, Any], Path, list[str]]:
    """A battle's scenario with a recruit for hire, where no place on the opening field is held against it.

    With them come the names that are taken in the battle.
    """
    with site.saves.read(battle) as saved:
        review, standing = scenario_now(saved.referee), names_in_battle(saved.referee)
    data = review.data
    unit = edits.recruit(review, side)
    for name, holder in edits.named(unit):
        holder["name"] = unused(name, standing)
    if isinstance(review.ground, SquareMap):
        # Its square was free when the battle opened. With none, it comes in at the edge.
        unit.pop(review.ground.spot_key, None)
    data["sides"][side][FOR_HIRE] = [unit]
    return data, ("sides", side, FOR_HIRE, 0), standing


def _bring_in(site: Site, battle: str, review: Review, path: Path) -> None:
    order = {"do": "bring in", "side": name_at(review.data, side_of(path)), "unit": unit_at(review.data, path)}
    homebrew = as_lists(review, homebrew_for(review, [path]))
    with changing(site, battle, None) as saved:
        saved.referee.give(order | {"homebrew": homebrew})


@router.get("/battles/{battle}/bring-in")
def bring_in_page(site: TheSite, battle: str, side: bool = False) -> Response:
    data, path, taken = _newcomer(site, battle, int(side))
    review = Review(data)
    return unit_page(
        "builder/bring_in.html", review, path, Aside(), None, "", saved=SavedCharacters(site, review, path, taken)
    )


@router.post("/battles/{battle}/bring-in")
def bring_in(site: TheSite, battle: str, form: Form) -> Response:
    side = int(text(form, "side") == "1")
    data, path, taken = _newcomer(site, battle, side)
    add_carried_homebrew(data, form)
    spot = edits.spot_of(Review(data), unit_at(data, path))
    aside = posted_aside(form)
    focus, refusal = as_posted(data, path, form, aside), ""
    if text(form, "side") != text(form, "last_side") != "":
        unit_at(data, path).update(spot)
    characters = SavedCharacters(site, Review(data), path, taken)
    try:
        focus = characters.follow(form) or focus
        if text(form, "do") == CONFIRM:
            if characters.chosen:
                raise BadInput(
                    "The character that you picked is not in the unit yet. Give them a post, or pick nobody."
                )
            _bring_in(site, battle, Review(data), path)
            return see("./")
    except (Forbidden, BadInput) as error:
        refusal = str(error)
    return unit_page("builder/bring_in.html", Review(data), path, aside, focus, refusal, saved=characters)
