"""All that the builder's page shows of a draft: the roster, the part in hand, and the faults."""

from dataclasses import dataclass
from urllib.parse import urlencode

from wartable.analysis.dead_ends import dead_end_warnings
from wartable.core.contract.muster import Importer
from wartable.core.faults import BadInput, Fault, Path
from wartable.core.scenario.paths import (
    ARMY,
    FOR_HIRE,
    PLACES,
    STORY,
    STORY_KEYS,
    dotted,
    happening_of,
    is_unit,
    items_at,
    name_at,
    texts,
    value_at,
)
from wartable.core.scenario.shapes import Shape
from wartable.core.scenario.spec import PICTURE
from wartable.drafts.layout import ImportWords
from wartable.drafts.library import Draft
from wartable.drafts.review import Appraisal, Review
from wartable.drafts.story import StoryDraft
from wartable.web.builder.board import board_of
from wartable.web.builder.fields import Field, blame, brief, form_of, wounds
from wartable.web.builder.sentences import story_form

FIELD: Path = ("map",)  # the page of the board, whether it is a map or open ground
HOUSE_RULES: Path = ("options",)  # that page has the homebrew too
_SIDES: list[Path] = [("sides", 0), ("sides", 1)]
_PAGES = {(): "scenario", HOUSE_RULES: "house-rules", FIELD: "field", STORY: "story"} | dict.fromkeys(_SIDES, "side")
_NOT_IN_FORMS = ("format", "ruleset", "sides", *STORY_KEYS)


@dataclass(frozen=True)
class RosterLine:
    path: str
    name: str
    appraisal: Appraisal | None
    troubled: bool
    brief: str
    wounds: str


@dataclass(frozen=True)
class Shelf:
    """A list whose items each have a page: a side's units or heroes, or a kind of homebrew."""

    path: str
    key: str
    label: str
    noun: str
    emblem: str
    entries: list[RosterLine]


@dataclass(frozen=True)
class PictureSlot:
    path: str
    name: str
    picture: str  # empty until it has one


def _shelf_keys(record: Shape) -> list[str]:
    keys = [key for key, shape in record.fields.items() if shape.listing and key not in _NOT_IN_FORMS]
    return sorted(keys, key=lambda key: key == FOR_HIRE)


def _house_rule_keys(review: Review, owner: Path) -> list[str]:
    shape = review.shape.at(owner)
    return [key for key in review.layout(shape).house_rules if key in shape.fields]


def page_of(review: Review, path: Path) -> Path:
    """The part of the draft whose page shows a path."""
    if review.ground and path and path[0] in (*FIELD, *review.ground.scenario_keys):
        return FIELD
    if path and path[0] in (*STORY, *STORY_KEYS):
        return STORY
    owner = path[:2] if path[:2] in _SIDES else ()
    key, place = [*path[len(owner) :], None, None][:2]
    if key in _shelf_keys(review.shape.at(owner)):
        count = len(items_at(review.data, (*owner, str(key))))
        if count and isinstance(place, int):
            return (*owner, str(key), min(place, count - 1))
        return owner or HOUSE_RULES
    return HOUSE_RULES if path == HOUSE_RULES or key in _house_rule_keys(review, owner) else owner


class Workbench:
    def __init__(self, draft: Draft, at: Path) -> None:
        self.draft = draft
        self.review = review = Review(draft.data)
        self.hand = hand = page_of(review, at)
        self.at = dotted(hand)
        self.name = name_at(draft.data, ())
        self.sides = [name_at(draft.data, ("sides", side)) for side in (0, 1)]
        self.side = int(hand[1]) if hand[:1] == ("sides",) else None
        self.unit = is_unit(hand)
        self.page = _PAGES.get(hand, "item")
        self.story = StoryDraft.of_draft(review)
        self.noun = review.words.noun(hand)
        self.empty_sides = [side for side in (0, 1) if not review.army(side)]
        not_begun = [("sides", side, ARMY) for side in self.empty_sides]  # which is no fault to mend
        hopeless = [] if review.errors else dead_end_warnings(review.ruleset, review.spec)
        faults = [*hopeless, *(fault for fault in review.faults if fault.path not in not_begun)]
        self.faults = [(fault, page_of(review, fault.path)) for fault in faults]
        self.errors = [fault for fault, _ in self.faults if not fault.warning]
        self._troubled = {page for fault, page in self.faults if not fault.warning}
        on_the_field = hand in (FIELD, STORY) or hand[2:3] == (ARMY,)
        self.board = board_of(review, review.ground) if review.ground and on_the_field else None
        self.appraisal = review.appraisal(hand) if self.unit else None
        self.hero = review.hero(hand)
        places = [fault for fault in review.faults if hand == FIELD and fault.path[:1] == (PLACES,)]
        self.form = blame(self._form(), [fault for fault, page in self.faults if page == hand] + places)

    def _form(self) -> Field:
        if self.page == "field":
            return Field(FIELD, "record", "The field", parts=[story_form(self.review, self.story).part(PLACES)])
        if self.page == "story":
            return story_form(self.review, self.story)
        if self.page == "item":
            return form_of(self.review, self.hand)
        if self.page == "house-rules":
            forms = [form_of(self.review, owner, _house_rule_keys(self.review, owner)) for owner in [*_SIDES, ()]]
            return Field(HOUSE_RULES, "record", "House rules and homebrew", parts=forms)
        shape = self.review.shape.at(self.hand)
        on_the_board = self.review.ground.scenario_keys if self.review.ground else []
        elsewhere = (*_NOT_IN_FORMS, *on_the_board, *_shelf_keys(shape), *_house_rule_keys(self.review, self.hand))
        return form_of(self.review, self.hand, [key for key in shape.fields if key not in elsewhere])

    def link(self, fault: Fault, page: Path) -> str:
        return "?" + urlencode({"at": dotted(page), "focus": dotted(fault.path)})

    def owner(self, fault: Fault, page: Path) -> str:
        """Whose fault it is, in the list of them."""
        if page == STORY:
            return name_at(self.draft.data, happening_of(fault.path)) if fault.path[1:] else "The story"
        pages = {(): "The scenario", FIELD: "The field", HOUSE_RULES: "House rules"}
        return pages.get(page) or name_at(self.draft.data, page)

    def shelves(self, side: int | None) -> list[Shelf]:
        owner: Path = () if side is None else ("sides", side)
        shape = self.review.shape.at(owner)
        return [
            Shelf(
                dotted((*owner, key)),
                key,
                self.review.label(shape, key),
                self.review.words.noun((key,)),
                self.review.layout(shape.at((key, 0))).emblem,
                self._on(*owner, key),
            )
            for key in _shelf_keys(shape)
        ]

    def _on(self, *shelf: str | int) -> list[RosterLine]:
        paths = [(*shelf, place) for place in range(len(items_at(self.draft.data, shelf)))]
        return [
            RosterLine(
                dotted(path),
                name_at(self.draft.data, path),
                self.review.appraisal(path) if is_unit(path) else None,
                path in self._troubled,
                brief(self.review, path),
                wounds(self.review, path),
            )
            for path in paths
        ]

    @property
    def story_length(self) -> int:
        return sum(len(items_at(self.draft.data, (key,))) for key in STORY_KEYS)

    @property
    def story_troubled(self) -> bool:
        return STORY in self._troubled

    @property
    def house_rules_troubled(self) -> bool:
        return any(page[:1] not in ((), ("sides",), FIELD, STORY) for page in self._troubled)

    def purse(self, side: int) -> int | None:
        try:
            return self.review.purse(side)
        except BadInput:
            return None

    @property
    def importers(self) -> dict[str, Importer]:
        """Those that are offered for the unit, side or character in hand, by their keys."""
        offered = self._imports if self.page in ("item", "side") else {}
        return {
            importer.key: importer
            for importer in self.review.muster.importers
            if importer.key in offered and self.review.shows(self.hand, importer.key)
        }

    @property
    def _imports(self) -> dict[str, ImportWords]:
        return self.review.layout(self.review.shape.at(self.hand)).imports

    def import_words(self, key: str) -> ImportWords:
        return self._imports[key]

    def _takes_picture(self, path: Path) -> bool:
        try:
            return PICTURE in self.review.shape.at(path).holding({}).read_only
        except BadInput:  # it is under a key that does not belong
            return False

    def picture_holders(self) -> list[Path]:
        """The battlefield, on the scenario's page; or whoever is in hand, and the named characters in it."""
        if self.page != "item":
            return [()] if self.page == "scenario" and self._takes_picture(()) else []
        words = texts(value_at(self.draft.data, self.hand), self.hand)
        named = [path[:-1] for path, _ in words if path[-1] == "name"]
        return sorted(filter(self._takes_picture, named), key=len)

    def picture_slots(self) -> list[PictureSlot]:
        data = self.draft.data
        return [
            PictureSlot(
                dotted(path),
                name_at(data, path) if path else "The battlefield",
                str(value_at(data, (*path, PICTURE)) or ""),
            )
            for path in self.picture_holders()
        ]

    @property
    def unit_name(self) -> str:
        return " ".join(str(value_at(self.draft.data, (*self.hand, "name")) or "").split())
