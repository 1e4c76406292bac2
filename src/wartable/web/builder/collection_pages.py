"""The GM's collection: its own page, saving to it from the builder, and adding from it to a scenario or a battle."""

import json
from collections.abc import Iterable
from typing import Any
from urllib.parse import urlencode

from fastapi import APIRouter, HTTPException
from fastapi.responses import Response
from starlette.datastructures import FormData

from wartable.core.contract.registry import rulesets
from wartable.core.faults import BadInput, Forbidden, Path
from wartable.core.scenario.paths import dotted, parsed
from wartable.core.state.state import homebrew_lists
from wartable.drafts import collection
from wartable.drafts.collection import Item, as_lists, homebrew_of, items_from, names_in
from wartable.drafts.from_collection import Joining, TakenName, homes, names_in_battle, scenario_now
from wartable.drafts.review import Review
from wartable.storage.pictures import Pictures
from wartable.web.builder.draft_pages import editing, posted_record, refuse_if_stale, see_part
from wartable.web.frame.forms import ONCE, Form, text, upload
from wartable.web.frame.rendering import TEMPLATES, download, page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import changing
from wartable.web.server.site import Site, TheSite

router = APIRouter(dependencies=GM_ONLY)
TEMPLATES.filters.update(dotted=dotted, names_in=names_in)
SUFFIX = ".collection.json"


def item_of(site: Site, item: str) -> Item:
    if (found := collection.stored(site.library).get(item)) is None:
        raise HTTPException(404, "That is not in your collection. It may have been deleted.")
    return found


def _collection_page(site: Site, said: list[str]) -> Response:
    titles = {ruleset.name: ruleset.title for ruleset in rulesets()}
    games: dict[str, dict[str, Item]] = {}
    for id, item in collection.stored(site.library).items():
        games.setdefault(titles.get(item.ruleset, item.ruleset), {})[id] = item
    return page("builder/collection.html", games=games, said=said)


@router.get("/collection")
def collection_page(site: TheSite) -> Response:
    return _collection_page(site, [])


@router.post("/collection")
def import_file(site: TheSite, form: Form) -> Response:
    items, pictures, left_out = collection.from_file(upload(form)[1])
    for picture in pictures:
        Pictures(site.folder).add(picture)
    return _collection_page(site, left_out + collection.store(site.library, items))


def _download(site: Site, items: Iterable[Item], name: str) -> Response:
    return download(collection.as_file(items, Pictures(site.folder)), name, SUFFIX, "application/json")


@router.get("/collection/export")
def export_all(site: TheSite) -> Response:
    return _download(site, collection.stored(site.library).values(), "Wartable")


@router.get("/collection/{item}/export")
def export_one(site: TheSite, item: str) -> Response:
    found = item_of(site, item)
    return _download(site, [found], found.name)


@router.get("/collection/{item}/delete")
def ask_before_deleting(site: TheSite, item: str) -> Response:
    return page("builder/collection_delete.html", item=item_of(site, item))


@router.post("/collection/{item}/delete", dependencies=ONCE)
def delete(site: TheSite, item: str) -> Response:
    with site.library.collection() as collection:
        collection.pop(item, None)
    return see("/collection")


@router.post("/library/{draft}/save")
def save(site: TheSite, draft: str, form: Form) -> Response:
    saved, at = site.library.read(draft), text(form, "at")
    refuse_if_stale(saved, form)
    said = collection.store(site.library, items_from(Review(saved.data), parsed(at), parsed(text(form, "part"))))
    return see("./?" + urlencode({"at": at, "saved": " ".join(said)}))


def on_offer(site: Site, review: Review, unit: Path = ()) -> list[tuple[str, Item, dict[Path, str]]]:
    """Each item with its id and its homes. With a unit, those are the characters who could join it."""
    items = collection.stored(site.library).items()
    offers = [(id, item, homes(review, item, unit)) for id, item in items if bool(item.character) == bool(unit)]
    return [offer for offer in offers if offer[2]]


def take_answers(joining: Joining, form: FormData) -> bool:
    """Says whether the GM has been asked about every clash."""
    asked = [clash for clash in joining.clashes if text(form, f"choice.{dotted(clash.record)}") in clash.choices]
    for clash in asked:
        clash.choice = text(form, f"choice.{dotted(clash.record)}")
        clash.new_name = text(form, f"name.{dotted(clash.record)}")
    return len(asked) == len(joining.clashes)


def clash_page(joining: Joining, form: FormData, refusal: Exception | None = None) -> Response:
    """A refusal that no answer could mend is not shown here."""
    if refusal and not joining.clashes:
        raise refusal
    carried = {name: text(form, name) for name in ("item", "home", "layout")}
    return page("builder/clashes.html", joining=joining, carried=carried, refusal=refusal)


@router.get("/library/{draft}/collection")
def offers_for_a_draft(site: TheSite, draft: str, unit: str = "") -> Response:
    saved = site.library.read(draft)
    offers = on_offer(site, Review(saved.data), parsed(unit))
    return page("builder/from_collection.html", offers=offers, layout=saved.layout, characters=bool(unit))


@router.post("/library/{draft}/collection")
def add_to_a_draft(site: TheSite, draft: str, form: Form) -> Response:
    item, home = item_of(site, text(form, "item")), parsed(text(form, "home"))
    with editing(site, draft, form) as scenario:
        joining = Joining(item, Review(scenario.data), home)
        if not take_answers(joining, form):
            return clash_page(joining, form)
        try:
            added = joining.add()
        except BadInput as refusal:
            return clash_page(joining, form, refusal)
        scenario.rearranged(f"adding {item.name}")
    return see_part(home if len(names_in(item.army)) > 1 else added)


@router.get("/battles/{battle}/collection")
def offers_for_a_battle(site: TheSite, battle: str) -> Response:
    with site.saves.read(battle) as saved:
        review = scenario_now(saved.referee)
    return page("builder/from_collection.html", offers=on_offer(site, review), layout="", characters=False)


@router.post("/battles/{battle}/collection")
def add_to_a_battle(site: TheSite, battle: str, form: Form) -> Response:
    item, home = item_of(site, text(form, "item")), parsed(text(form, "home"))[:2]
    with site.saves.read(battle) as saved:
        joining = Joining(item, scenario_now(saved.referee), home, names_in_battle(saved.referee))
    if not take_answers(joining, form):
        return clash_page(joining, form)
    try:
        with changing(site, battle, None) as saved:
            saved.referee.give(joining.order())
    except (BadInput, Forbidden) as refusal:
        return clash_page(joining, form, refusal)
    return see("./")


# The collection's characters in the Bring in form. Their homebrew travels in the form until it is confirmed.


def add_carried_homebrew(data: dict[str, Any], form: FormData) -> None:
    carried = posted_record(form, "homebrew") if text(form, "homebrew") else {}
    data |= {key: carried[key] for key in homebrew_lists(Review(data).ruleset.spec_type) if key in carried}


class SavedCharacters:
    def __init__(self, site: Site, review: Review, unit: Path, in_battle: list[str]) -> None:
        self.review, self.unit, self.in_battle = review, unit, in_battle
        self.has_collected = site.library.has_collected(review.ruleset.name)
        self.offers = on_offer(site, review, unit)
        self.chosen = ""  # the id of one who is picked, and not yet in the unit
        self.homes: dict[Path, str] = {}
        self.clashes: list[TakenName] = []

    @property
    def homebrew(self) -> str:
        return json.dumps(as_lists(self.review, homebrew_of(self.review)))

    def follow(self, form: FormData) -> Path | None:
        """Shows what the form's pick clashes with. Once a post is pressed, puts them in it and gives their path."""
        offer = next((offer for offer in self.offers if offer[0] == text(form, "character")), None)
        if offer is None:
            return None
        self.chosen, item, self.homes = offer
        pressed = next((home for home in self.homes if text(form, "do") == f"post {home[-1]}"), None)
        joining = Joining(item, self.review, pressed or next(iter(self.homes)), self.in_battle)
        self.clashes = joining.clashes
        if not take_answers(joining, form) or not pressed:
            return None
        added = joining.add()
        self.chosen, self.homes, self.clashes = "", {}, []
        return added
