"""A veteran, a hero or a unit for hire in the builder's own form. Nothing counts until it is confirmed."""

from copy import deepcopy
from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Request
from fastapi.responses import Response
from starlette.datastructures import FormData

from wartable.campaign import overruling
from wartable.campaign.camp import Camp, without
from wartable.campaign.change import WarChange
from wartable.campaign.identities import with_characters
from wartable.campaign.marching import drop_stale_postings
from wartable.campaign.war import Veteran, Written, character_with_id, with_id
from wartable.core.faults import BadInput, Path
from wartable.core.scenario.paths import ARMY, FOR_HIRE, value_at, within
from wartable.core.words import find, unused
from wartable.drafts import edits
from wartable.drafts.library import Aside
from wartable.drafts.review import Review
from wartable.web.builder.draft_pages import CONFIRM, posted_aside
from wartable.web.builder.unit_pages import as_posted, unit_page
from wartable.web.frame.forms import Form, text, whole_number
from wartable.web.frame.rendering import see
from wartable.web.server.access import GM_ONLY
from wartable.web.server.site import Site, TheSite

router = APIRouter(prefix="/wars/{war}/edit", dependencies=GM_ONLY)
PAY = "pay"


@dataclass(frozen=True)
class Wanted:
    army: str
    shelf: Literal["units", "for_hire", "heroes"] = "units"
    who: str = ""  # their id. Empty for a new one.


class _InHand:
    """The one who is being edited, in a scenario that has only their army."""

    def __init__(self, camp: Camp, wanted: Wanted) -> None:
        self.camp, self.wanted = camp, wanted
        self.army = army = camp.war.army(wanted.army)
        self.data = camp.alone(army)
        self.data["sides"][0][FOR_HIRE] = [deepcopy(veteran.unit) for veteran in army.for_hire]
        self.veteran: Veteran | None = None
        self.stored: Written = {}
        if wanted.shelf == "heroes" and not camp.rules.party:
            raise BadInput("In this game every character is in a unit.")
        shelf: Path = (
            "sides",
            0,
            camp.rules.party.key if camp.rules.party and wanted.shelf == "heroes" else wanted.shelf,
        )
        self.path = (*shelf, self._place()) if wanted.who else edits.add(Review(self.data), shelf)
        drop_stale_postings(camp, self.data)
        if not wanted.who:
            self.record["name"] = unused(self.record["name"], camp.names())
        self.as_drawn = deepcopy(self.record)

    def _place(self) -> int:
        if self.wanted.shelf == "heroes":
            self.stored = character_with_id(self.army.heroes, self.wanted.who)
            return self.army.heroes.index(self.stored)
        veterans = self.army.units if self.wanted.shelf == ARMY else self.army.for_hire
        self.veteran = with_id(veterans, self.wanted.who)
        self.stored = self.veteran.unit
        return veterans.index(self.veteran)

    @property
    def record(self) -> Written:
        record: Written = value_at(self.data, self.path)
        return record

    def keep(self, change: WarChange, *, paid: bool) -> None:
        faults = [fault for fault in Review(self.data).errors if within(fault.path, self.path)]
        if faults:
            raise BadInput(f"Mend this first: {faults[0].message}")
        had = [each["name"] for each in with_characters(change.ruleset, self.stored) if each.get("name")]
        own = {name for _, name in Review(self.data).spec.names()}  # which leaves out a 5e commander's
        for name in (each.get("name") for each in with_characters(change.ruleset, self.record)):
            if (name in own or name == self.record["name"]) and not find(str(name), had):
                overruling.refuse_if_taken(str(name), change.names())
        not_shown = without(self.stored, self.as_drawn)  # such as a lead that means something only in a battle
        written = not_shown | self.record if self.stored else without(self.record, change.spot_keys)
        if self.wanted.shelf == "heroes":
            overruling.write_hero(change, self.army, self.wanted.who or None, written)
        elif self.veteran:
            overruling.rewrite_unit(change, self.army, self.veteran.id, written, paid=paid)
        else:
            overruling.add_unit(change, self.army, written, for_hire=self.wanted.shelf == FOR_HIRE)

    def price(self, review: Review) -> int:
        """Of a refit, for a unit of an army that has a purse."""
        if not self.veteran or self.wanted.shelf != ARMY or self.army.purse is None or not review.appraisal(self.path):
            return 0
        return max(0, review.cost(self.path) - self.camp.cost(self.veteran))


def _form_page(site: Site, request: Request, war: str, wanted: Wanted, form: FormData | None, refusal: str) -> Response:
    with site.wars.read(war) as saved:
        hand, revision = _InHand(Camp(saved.war), wanted), saved.revision
    aside = posted_aside(form) if form else Aside()
    focus = as_posted(hand.data, hand.path, form, aside) if form else None
    review = Review(hand.data)
    return unit_page(
        "wars/edit.html",
        review,
        hand.path,
        aside,
        focus,
        refusal,
        hand=hand,
        priced=True,
        price=hand.price(review),
        query=request.url.query,
        revision=whole_number(form, "revision") if form else revision,
    )


@router.get("")
def edit_page(site: TheSite, request: Request, war: str, wanted: Annotated[Wanted, Depends()]) -> Response:
    return _form_page(site, request, war, wanted, None, "")


@router.post("")
def edit(site: TheSite, request: Request, war: str, wanted: Annotated[Wanted, Depends()], form: Form) -> Response:
    if text(form, "do") not in (CONFIRM, PAY):
        return _form_page(site, request, war, wanted, form, "")
    try:
        with site.wars.change(war, whole_number(form, "revision")) as change:
            hand = _InHand(change, wanted)
            as_posted(hand.data, hand.path, form, posted_aside(form))
            hand.keep(change, paid=text(form, "do") == PAY)
    except BadInput as refusal:
        return _form_page(site, request, war, wanted, form, str(refusal))
    return see(f"army?army={hand.army.id}")
