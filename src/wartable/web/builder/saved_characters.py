"""The collection's characters in the Bring in form. Their homebrew travels in the form until it is confirmed."""

import json
from typing import Any

from starlette.datastructures import FormData

from wartable.campaign.collection.clashes import Clash
from wartable.campaign.collection.item import as_lists, homebrew_of
from wartable.campaign.collection.joining import Joining
from wartable.core.faults import Path
from wartable.core.reinforcements import homebrew_lists
from wartable.files.drafts.review import Review
from wartable.web.builder.collection_pages import on_offer, take_answers
from wartable.web.builder.draft_pages import posted_record
from wartable.web.forms import text
from wartable.web.site import Site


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
        self.clashes: list[Clash] = []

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
