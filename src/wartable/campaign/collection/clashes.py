"""The names of an item that are taken where it is going, and what the GM can do about each."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass

from wartable.campaign.collection.item import Showcase, homebrew_of, records_in
from wartable.campaign.collection.needs import references, with_all_they_name
from wartable.core.faults import Path
from wartable.core.reinforcements import alike
from wartable.core.words import find, fold, unused
from wartable.files.drafts.naming import chosen_names
from wartable.files.drafts.paths import items_at, name_at, value_at, within
from wartable.files.drafts.review import Review

RENAME, LEAVE_OUT, REPLACE = "rename", "leave out", "replace"


@dataclass
class Clash:
    record: Path  # in the item's showcase
    name: str
    noun: str
    choices: list[str]
    taken: list[str]  # what it cannot be renamed to
    new_name: str
    choice: str = RENAME


def namesake(review: Review, holder: Path, key: str | int, name: str) -> Path | None:
    """The record of a name in one list of a scenario."""
    records = records_in(review, holder, [str(key)])
    return next((record for record in records if find(name, [name_at(review.data, record)])), None)


def _replaces_one_in_use(showcase: Showcase, piece: Path, target: Review) -> bool:
    """Whether it has the name of one of the game's own, which the scenario uses."""
    fields = [field for field, _ in chosen_names(target, {fold(name_at(showcase.data, piece))})]
    if not fields:
        return False
    present = items_at(target.data, piece[:1])
    with_it = Review(deepcopy(target.data) | {str(piece[0]): [*present, value_at(showcase.data, piece)]})
    return not references(with_it, [(piece[0], len(present))]).keys().isdisjoint(fields)


def _differs(showcase: Showcase, piece: Path, target: Review) -> bool:
    key, name = str(piece[0]), name_at(showcase.data, piece)
    if namesake(target, (), key, name) is None:
        return _replaces_one_in_use(showcase, piece, target)
    own = getattr(showcase.spec, key)[piece[1]]
    return not any(find(name, [other.name]) and alike(own, other) for other in getattr(target.spec, key))


def homebrew_clashes(showcase: Showcase, target: Review, may_replace: bool) -> Iterator[Clash]:
    """An ancestry that reads the same is still another, if a trait that it names is another."""
    homebrew = homebrew_of(showcase)
    named = references(showcase, homebrew)
    different = {piece for piece in homebrew if _differs(showcase, piece, target)}
    for piece in homebrew:
        name = name_at(showcase.data, piece)
        is_here = namesake(target, (), piece[0], name) is not None
        if piece in different or (is_here and different.intersection(with_all_they_name([piece], named))):
            taken = [name_at(target.data, other) for other in records_in(target, (), [str(piece[0])])]
            choices = [RENAME, LEAVE_OUT, REPLACE] if may_replace else [RENAME, LEAVE_OUT]
            yield Clash(piece, name, target.words.noun(piece), choices, [name, *taken], name)


def name_clashes(showcase: Showcase, target: Review, taken: list[str], side: Path | None) -> Iterator[Clash]:
    """A unit or a hero can replace its namesake on the side given. A character in a unit can only be renamed."""
    for field, name in showcase.spec.names():
        record = field[:-1]
        if not find(name, taken) or not any(within(record, part) for part in showcase.parts):
            continue
        choices = [RENAME] if record[4:] else [RENAME, LEAVE_OUT]
        if side and not record[4:] and namesake(target, side, record[2], name):
            choices.append(REPLACE)
        yield Clash(record, name, target.words.noun(record), choices, taken, name)


def suggest_names(showcase: Showcase, clashes: list[Clash]) -> None:
    in_use = showcase.names()
    for clash in clashes:
        clash.new_name = unused(clash.name, clash.taken + in_use)
        in_use.append(clash.new_name)
