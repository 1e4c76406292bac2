"""The builder's page, and each change that is posted from it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException, Request
from fastapi.responses import Response
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from wartable.core.faults import BadInput, Path
from wartable.core.scenario.ground import SquareMap
from wartable.core.scenario.paths import (
    ARMY,
    GONE,
    PLACES,
    dotted,
    is_unit,
    items_at,
    name_at,
    number_of_side,
    parsed,
    shelf_of,
    side_of,
    value_at,
)
from wartable.drafts import edits, removals, story
from wartable.drafts.collection import posts, savable
from wartable.drafts.library import Aside, Draft
from wartable.drafts.review import Review
from wartable.drafts.story import StoryDraft, add_place, ready_made
from wartable.exchange import maps
from wartable.web.builder import armies, board
from wartable.web.builder.workbench import Workbench, page_of
from wartable.web.forecast.live_odds import LiveOdds, live_odds
from wartable.web.forecast.report import builder_links, get_ready_for
from wartable.web.frame.forms import TOKEN, Form, text, whole_number
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import Site, TheSite

router = APIRouter(prefix="/library/{draft}", dependencies=GM_ONLY)
_RECORD = TypeAdapter(dict[str, Any])
CONFIRM = "confirm"
MOVED_ON = "This scenario has been rearranged since this page was drawn, perhaps in another window"


def typed_fields(form: FormData) -> dict[str, str]:
    """Each field's path, and its text untrimmed: it may be in the middle of being typed."""
    return {name[2:]: value for name, value in form.multi_items() if name.startswith("f.") and isinstance(value, str)}


def as_record(written: str, name: str) -> dict[str, Any]:
    try:
        return _RECORD.validate_json(written)
    except ValidationError:
        raise BadInput(f"That is not a {name}.") from None


def posted_record(form: FormData, name: str) -> dict[str, Any]:
    return as_record(text(form, name), name)


def posted_aside(form: FormData) -> Aside:
    """What a form that is confirmed as a whole has set aside so far."""
    try:
        return Aside.model_validate_json(text(form, "aside") or "{}")
    except ValidationError:
        raise BadInput("That form is damaged. Open its page again.") from None


def refuse_if_stale(draft: Draft, form: FormData) -> None:
    """A path means what the GM saw only while nothing has changed places."""
    if whole_number(form, "layout") != draft.layout:
        lost = ", ".join(f"'{typed}'" for typed in typed_fields(form).values() if typed.strip())
        raise HTTPException(409, f"{MOVED_ON}, so {f'{lost} was not saved' if lost else 'that was not done'}.")


@contextmanager
def editing(site: Site, draft: str, form: FormData) -> Iterator[Draft]:
    with site.library.change(draft) as changing:
        refuse_if_stale(changing, form)
        yield changing


def see_part(at: Path, focus: Path = (), unspent: int = 0) -> Response:
    extras = {"focus": dotted(focus), "unspent": unspent}
    return see("./?" + urlencode({"at": dotted(at)} | {key: value for key, value in extras.items() if value}))


def unit_at(data: dict[str, Any], path: Path) -> dict[str, Any]:
    if not is_unit(path) or not isinstance(unit := value_at(data, path), dict):
        raise BadInput(GONE)
    return unit


def _side(path: Path) -> int:
    if side_of(path) not in (("sides", 0), ("sides", 1)):
        raise BadInput("There is no such side.")
    return number_of_side(path)


def _question(review: Review, verb: str, written: str) -> str:
    return removals.question(review, verb, parsed(written))


def _was_asked(request: Request, form: FormData) -> bool:
    """The page's script asks before it sends anything. Without the script, a page of its own asks."""
    return request.headers.get("x-requested-with") == "fetch" or bool(text(form, "asked"))


def _ask(question: str, form: FormData) -> Response:
    return page(
        "builder/ask.html", question=question, fields={name: text(form, name) for name in form if name != TOKEN}
    )


def _odds(site: Site, bench: Workbench) -> LiveOdds:
    draft, review = bench.draft, bench.review
    if review.errors:
        return live_odds(site, draft.id, None, {})
    return live_odds(site, draft.id, draft.data, builder_links(draft.id, review.spec))


@router.get("/")
def builder_page(
    site: TheSite,
    request: Request,
    draft: str,
    at: str | None = None,
    focus: str = "",
    unspent: int = 0,
    saved: str = "",
) -> Response:
    """Unless a part is asked for, it opens where the GM left off, as after an import."""
    bench = Workbench(site.library.read(draft), parsed(request.cookies.get("at", "") if at is None else at))
    get_ready_for(site, sum(len(items_at(bench.review.data, ("sides", side, "units"))) for side in (0, 1)))
    wanted = bench.form.nearest(parsed(focus)).name if focus else None
    war_battle = bench.draft.data.get("war_battle")
    reply = page(
        "builder/draft.html",
        bench=bench,
        odds=_odds(site, bench),
        belongs=site.wars.war_of(draft, war_battle) if war_battle else None,
        focus=wanted,
        board=bench.board,
        unspent=unspent,
        form=bench.form,
        currency=bench.review.muster.currency,
        story=bench.story,
        ready_made=[ready_made(bench.story, side) for side in (0, 1)],
        savable=savable(bench.review, bench.hand),
        saved=saved,
        has_collected=site.library.has_collected(bench.review.ruleset.name),
        takes_characters=bench.unit and bool(posts(bench.review)),
        cuts_away=board.CUTS_AWAY,
        question=partial(_question, bench.review),
    )
    reply.set_cookie("at", bench.at, path=request.url.path, httponly=True, samesite="strict")
    return reply


@router.post("/type")
def type_in(site: TheSite, draft: str, form: Form) -> Response:
    typed, at = typed_fields(form), parsed(text(form, "at"))
    with editing(site, draft, form) as changing:
        edits.type_in(changing.data, typed, changing.aside)
        path = parsed(next(iter(typed), ""))
        key = next((part for part in reversed(path) if isinstance(part, str)), "")
        changing.typed(f"the change to {Review(changing.data).words.label(key)}", dotted(path))
    return see_part(at)


@router.post("/offer")
def take_offer(site: TheSite, draft: str, form: Form) -> Response:
    """Makes the change that the odds offered."""
    with editing(site, draft, form) as changing:
        version = site.watches.version_of(draft)
        if not (
            version and version.offer and version.mark == text(form, "version") and version.written == changing.data
        ):
            raise BadInput("The scenario has changed since that was offered. The odds are being worked out again.")
        change = version.offer.change
        value_at(changing.data, change.path[:-1])[change.path[-1]] = value_at(
            change.scenario.spec.written(), change.path
        )
        changing.rearranged(f"the change to {change.edit.about}")
    return see_part(parsed(text(form, "at")))


@router.post("/undo")
def undo(site: TheSite, draft: str, form: Form) -> Response:
    refuse_if_stale(site.library.read(draft), form)
    site.library.undo(draft)
    return see_part(parsed(text(form, "at")))


def _edit_army(review: Review, verb: str, path: Path) -> str:
    """Gives the edit in words."""
    side, name = _side(path), name_at(review.data, path)
    match verb:
        case "clear":
            armies.clear(review, side)
            return f"clearing {name}"
        case "mirror":
            armies.copy_across(review, side)
            return f"copying {name}"
    raise BadInput("There is no such change.")


@router.post("/edit")
def edit(site: TheSite, request: Request, draft: str, form: Form) -> Response:
    verb, _, written = text(form, "do").partition(" ")
    path, at = parsed(written), parsed(text(form, "at"))
    with editing(site, draft, form) as changing:
        review = Review(changing.data)
        if verb in ("clear", "mirror"):
            path = ("sides", _side(path))
        if not _was_asked(request, form) and (question := removals.question(review, verb, path)):
            return _ask(question, form)
        if verb == "raise":
            unspent = armies.raise_army(review, _side(path), text(form, "budget"))
            changing.rearranged(f"raising the army of {name_at(review.data, path)}")
            return see_part(page_of(review, at), unspent=unspent)
        if verb == "troops":
            armies.add_troops(review, _side(path), text(form, "words"))
            changing.rearranged(f"the new troops of {name_at(review.data, path)}")
            return see_part(page_of(review, at))
        if verb == "story":
            changing.rearranged("the change to the story")
            return see_part(at, story.edit(StoryDraft.of_draft(review), path))
        if verb == "place":
            changing.rearranged("the new place")
            return see_part(at, new_place(StoryDraft.of_draft(review), written))
        if verb == "sample":
            edits.start_from(review, path, text(form, "sample"))
            changing.rearranged(f"the copy of {text(form, 'sample')}")
            return see_part(at)
        if verb not in edits.PART_EDITS:
            changing.rearranged(_edit_army(review, verb, path))
            return see_part(page_of(review, at))
        changing.rearranged(edits.described(review, verb, path))
        part = edits.PART_EDITS[verb](review, path)
        if verb == "remove":
            return see_part(page_of(review, at))
        return see_part(page_of(review, part), (*part, "name"))


def _points(written: str) -> list[board.Point]:
    points = [board.point(pair.split(",")) for pair in written.split()]
    if not points or None in points:
        raise BadInput("That is not a place on the field.")
    return [point for point in points if point]


def new_place(story: StoryDraft, corners: str) -> Path:
    if not story.has_places:
        raise BadInput("This game has no map.")
    points = _points(corners)
    return add_place(story, points[0], points[-1])


def draw_place(story: StoryDraft, form: FormData) -> Path | None:
    """Draws a place between two corners, or moves one there. Gives the name of a new one, to be typed over."""
    path, points = parsed(text(form, "place")), _points(text(form, "points"))
    if path == ("new",):
        return new_place(story, text(form, "points"))
    if path[:-1] != (PLACES,) or not isinstance(place := value_at(story.data, path), dict):
        raise BadInput(GONE)
    place |= {"from": list(points[0]), "to": list(points[-1])}
    return None


@router.post("/board")
def edit_board(site: TheSite, request: Request, draft: str, form: Form) -> Response:
    with editing(site, draft, form) as changing:
        data, ground = changing.data, Review(changing.data).ground
        if text(form, "place"):
            changing.changed("drawing the place")
            new = draw_place(StoryDraft.of_draft(Review(data)), form)
            return see_part(parsed(text(form, "at")), new or ())
        if path := parsed(text(form, "unit")):
            if ground is None or shelf_of(path) != ARMY:
                raise BadInput("That has no place on a field.")
            board.place(ground, unit_at(data, path), _points(text(form, "points"))[0])
            changing.changed(f"placing {name_at(data, path)}")
        elif not isinstance(ground, SquareMap):
            raise BadInput("This game has no map.")
        elif text(form, "terrain"):
            board.paint(ground, data, text(form, "terrain"), _points(text(form, "points")))
            changing.changed("the last stroke")
        elif text(form, "picture"):
            maps.remove_picture(ground, data)
            changing.changed("removing the picture")
        else:
            width, height = whole_number(form, "width"), whole_number(form, "height")
            if not _was_asked(request, form) and board.would_be_cut(ground, data, width, height):
                return _ask(board.CUTS_AWAY, form)
            board.resize(ground, data, width, height)
            changing.changed("resizing the map")
    return see_part(parsed(text(form, "at")))
