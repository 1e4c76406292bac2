"""Adding to the story of a battle that is under way.

What is to be added travels in the form, and nothing counts until it is confirmed.
"""

import json
from dataclasses import dataclass, replace
from typing import Any

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import TypeAdapter, ValidationError
from starlette.datastructures import FormData

from wartable.core.faults import BadInput, Fault, Forbidden, Path
from wartable.core.orders.commands import AddToStory
from wartable.core.scenario.model import explain
from wartable.core.scenario.paths import STORY_KEYS, items_at, parsed
from wartable.core.state.progress import Plot
from wartable.core.state.state import State
from wartable.core.story.plotting import cast_of, effect_faults, plot_faults
from wartable.drafts import edits
from wartable.drafts.library import Aside
from wartable.drafts.review import Review
from wartable.drafts.story import StoryDraft, edit, ready_made
from wartable.web.builder import board
from wartable.web.builder.draft_pages import CONFIRM, draw_place, new_place, posted_aside, posted_record, typed_fields
from wartable.web.builder.fields import blame
from wartable.web.builder.sentences import story_form
from wartable.web.frame.forms import Form, text
from wartable.web.frame.rendering import page, see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.changes import changing
from wartable.web.server.site import Site, TheSite

router = APIRouter(prefix="/battles/{battle}/story", dependencies=GM_ONLY)
_ADDITION = TypeAdapter(AddToStory)


@dataclass
class Addition:
    review: Review  # of the battle's scenario, with what is to be added in place of its story
    story: StoryDraft
    state: State

    @property
    def written(self) -> dict[str, Any]:
        return {key: items_at(self.review.data, (key,)) for key in STORY_KEYS}

    def faults(self) -> list[Fault]:
        try:
            new = _ADDITION.validate_python({"do": "add to story", **self.written})
        except ValidationError as refusal:
            return [Fault(error["loc"], explain(error)) for error in refusal.errors()]
        told, ruleset, actors = self.story.told, self.review.ruleset, self.story.actors
        # What is new comes first, so that a fault's path is that of its blank.
        plot = Plot(new.places + told.places, new.objectives + told.objectives, new.events + told.events)
        cast = replace(
            cast_of(ruleset, self.review.spec),
            units=[each.name for each in actors if not each.character],
            characters=[each.name for each in actors if each.character],
        )
        misplaced = ruleset.place_faults(self.state, new.places)
        return [*plot_faults(plot, cast), *misplaced, *effect_faults(ruleset, self.state, new.events)]


def _addition(site: Site, battle: str, written: dict[str, Any]) -> Addition:
    with site.saves.read(battle) as saved:
        data, ruleset, state = saved.written_scenario, saved.referee.ruleset, saved.referee.state
    review = Review(data | {key: items_at(written, (key,)) for key in STORY_KEYS})
    return Addition(review, StoryDraft.of_battle(review.data, ruleset, state), state)


def _page(addition: Addition, aside: Aside, focus: Path | None = None, refusal: str = "") -> Response:
    review, story = addition.review, addition.story
    form = blame(story_form(review, story), addition.faults())
    standings = review.ruleset.standings(addition.state)
    return page(
        "builder/add_to_story.html",
        form=form,
        story=story,
        ready_made=[ready_made(story, side) for side in (0, 1)],
        board=review.ground and board.board_in_battle(review, review.ground, standings, story.told.places),
        written=json.dumps(addition.written),
        aside=aside.model_dump_json(),
        currency=review.muster.currency,
        focus=focus and form.nearest(focus).name,
        refusal=refusal,
    )


def _as_posted(addition: Addition, aside: Aside, form: FormData) -> Path | None:
    """Takes in what was typed, and makes the edit that was asked for. Gives the part to look at."""
    review, story = addition.review, addition.story
    drawn = story_form(review, story).shown()
    typed = {name: text for name, text in typed_fields(form).items() if text != drawn.get(name, text)}
    edits.type_in(review.data, typed, aside, story)
    verb, _, written = text(form, "do").partition(" ")
    if text(form, "place"):
        return draw_place(story, form)
    if verb == "place":
        return new_place(story, written)
    if verb == "story":
        return edit(story, parsed(written))
    if verb == "remove" and written.startswith(STORY_KEYS):
        with aside.kept_true(review.data):
            edits.remove(review, parsed(written))
    return None


@router.get("")
def story_page(site: TheSite, battle: str) -> Response:
    return _page(_addition(site, battle, {}), Aside())


@router.post("")
def add_to_story(site: TheSite, battle: str, form: Form) -> Response:
    addition, aside = _addition(site, battle, posted_record(form, "story")), posted_aside(form)
    focus = _as_posted(addition, aside, form)
    if text(form, "do") != CONFIRM:
        return _page(addition, aside, focus)
    try:
        with changing(site, battle, None) as saved:
            saved.referee.give({"do": "add to story", **addition.written})
    except (Forbidden, BadInput) as refusal:
        return _page(addition, aside, refusal=str(refusal))
    return see("./")
