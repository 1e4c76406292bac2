"""All that the builder's page shows of a draft: the roster, the part in hand, and the faults."""

from dataclasses import dataclass
from urllib.parse import urlencode

from wartable.core.faults import BadInput, Fault, Path
from wartable.files.library import Draft
from wartable.files.paths import ARMY, FOR_HIRE, dotted, is_unit, items_at, name_at, value_at
from wartable.web.builder.armies import employers
from wartable.web.builder.board import board_of, has_board
from wartable.web.builder.fields import Field, blame, brief, form_of
from wartable.web.builder.layout import layout_of
from wartable.web.builder.particulars import MERCENARIES
from wartable.web.builder.review import Appraisal, Review
from wartable.web.builder.shapes import Shape, noun

FIELD: Path = ("map",)  # the page of the board, whether it is a map or open ground
_NOT_IN_FORMS = ("format", "ruleset", "sides", "map", "picture")


@dataclass(frozen=True)
class Entry:
    path: str
    name: str
    appraisal: Appraisal | None
    troubled: bool
    brief: str


@dataclass(frozen=True)
class Shelf:
    """A list whose items each have a page: a side's units or heroes, or a kind of homebrew."""

    path: str
    key: str
    label: str
    noun: str
    entries: list[Entry]


def _shelf_keys(record: Shape) -> list[str]:
    keys = [key for key, shape in record.fields.items() if shape.listing and key != "sides"]
    return sorted(keys, key=lambda key: key == FOR_HIRE)


def page_of(review: Review, path: Path) -> Path:
    """The part of the draft whose page shows a path."""
    if path[:1] in (FIELD, ("picture",)) and has_board(review):
        return FIELD
    owner = path[:2] if path[:1] == ("sides",) and path[1:2] in ((0,), (1,)) else ()
    item = path[: len(owner) + 2]
    if len(item) == len(owner) + 2 and item[-2] in _shelf_keys(review.shape.at(owner)) and isinstance(item[-1], int):
        count = len(items_at(review.data, item[:-1]))
        return (*item[:-1], min(item[-1], count - 1)) if count else owner
    return owner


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
        self.page = "field" if hand == FIELD else "scenario" if not hand else "item"
        if hand == ("sides", self.side):
            self.page = "side"
        self.noun = noun(hand)
        self.faults = [(fault, page_of(review, fault.path)) for fault in review.faults]
        self._troubled = {page for fault, page in self.faults if not fault.warning}
        self.has_board = has_board(review)
        self.board = board_of(review) if self.has_board and (hand == FIELD or hand[2:3] == (ARMY,)) else None
        self.appraisal = review.appraisal(hand) if self.unit else None
        self.form = blame(self._form(), (fault for fault, page in self.faults if page == hand))

    def _form(self) -> Field:
        if self.page == "field":
            return Field(FIELD, "record", "The field")
        if self.page == "item":
            return form_of(self.review, self.hand)
        shape = self.review.shape.at(self.hand)
        keys = [key for key in shape.fields if key not in (*_NOT_IN_FORMS, *_shelf_keys(shape))]
        return form_of(self.review, self.hand, keys)

    def link(self, fault: Fault, page: Path) -> str:
        return "?" + urlencode({"at": dotted(page), "focus": dotted(fault.path)})

    def owner(self, page: Path) -> str:
        """Whose fault it is, in the list of them."""
        return "The field" if page == FIELD else name_at(self.draft.data, page) if page else "The scenario"

    def shelves(self, side: int | None) -> list[Shelf]:
        owner: Path = () if side is None else ("sides", side)
        shape = self.review.shape.at(owner)
        layout = layout_of(self.review.ruleset.name, shape)
        return [
            Shelf(dotted((*owner, key)), key, layout.label(key), noun((key,)), self._on(*owner, key))
            for key in _shelf_keys(shape)
        ]

    def _on(self, *shelf: str | int) -> list[Entry]:
        paths = [(*shelf, place) for place in range(len(items_at(self.draft.data, shelf)))]
        return [
            Entry(
                dotted(path),
                name_at(self.draft.data, path),
                self.review.appraisal(path) if is_unit(path) else None,
                path in self._troubled,
                brief(self.review, path),
            )
            for path in paths
        ]

    def purse(self, side: int) -> int | None:
        try:
            return self.review.purse(side)
        except BadInput:
            return None

    @property
    def takes_monsters(self) -> bool:
        """Whether the unit's commander is a stat block with a challenge rating."""
        commander = self.review.shape.at(self.hand).fields.get("commander") if self.unit else None
        shown = any(part.path[-1] == "commander" for part in self.form.parts)
        return shown and commander is not None and "cr" in commander.fields

    @property
    def mercenaries(self) -> list[tuple[str, str]]:
        """Those of the company in hand, each with its path."""
        path = (*self.hand, MERCENARIES)
        names = items_at(self.draft.data, path) if self.hand[2:3] == (ARMY,) else []
        return [(dotted((*path, place)), name) for place, name in enumerate(names) if isinstance(name, str) and name]

    def other_companies(self) -> list[tuple[str, str]]:
        paths = employers(self.review, int(self.hand[1]))
        return [(dotted(path), name_at(self.draft.data, path)) for path in paths if path != self.hand]

    @property
    def unit_name(self) -> str:
        return " ".join(str(value_at(self.draft.data, (*self.hand, "name")) or "").split())
