"""An item of the collection on its way into a scenario or a battle."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from wartable.core.battle.referee import Referee
from wartable.core.faults import BadInput, Path
from wartable.core.scenario.paths import GONE, inside_unit, is_unit, items_at, name_at, unit_of, value_at, within
from wartable.core.scenario.spec import MOST_UNITS, TOO_MANY_UNITS
from wartable.core.state.state import alike, reinforced
from wartable.core.words import find, fold, unused
from wartable.drafts.collection import (
    Item,
    Showcase,
    as_lists,
    homebrew_of,
    is_a_list,
    keys_of_the_battle,
    posts,
    records_in,
    with_all_they_name,
)
from wartable.drafts.edits import put
from wartable.drafts.naming import bearers, chosen_names, kinds_of, references, rename
from wartable.drafts.review import Review

# The names of an item that are taken where it is going, and what the GM can do about each.


RENAME, LEAVE_OUT, REPLACE = "rename", "leave out", "replace"


@dataclass
class TakenName:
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


def homebrew_clashes(showcase: Showcase, target: Review, may_replace: bool) -> Iterator[TakenName]:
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
            yield TakenName(piece, name, target.words.noun(piece), choices, [name, *taken], name)


def name_clashes(showcase: Showcase, target: Review, taken: list[str], side: Path | None) -> Iterator[TakenName]:
    """A unit or a hero can replace its namesake on the side given. A character in a unit can only be renamed."""
    for field, name in showcase.spec.names():
        record = field[:-1]
        if not find(name, taken) or not any(within(record, part) for part in showcase.parts):
            continue
        choices = [RENAME] if inside_unit(record) else [RENAME, LEAVE_OUT]
        if side and not inside_unit(record) and namesake(target, side, record[2], name):
            choices.append(REPLACE)
        yield TakenName(record, name, target.words.noun(record), choices, taken, name)


def suggest_names(showcase: Showcase, clashes: list[TakenName]) -> None:
    in_use = showcase.names()
    for clash in clashes:
        clash.new_name = unused(clash.name, clash.taken + in_use)
        in_use.append(clash.new_name)


# Joining.


def scenario_now(referee: Referee) -> Review:
    return Review(reinforced(referee.spec(), referee.state.reinforcements).written())


def names_in_battle(referee: Referee) -> list[str]:
    return [*referee.state.sides, *(standing.name for standing in referee.ruleset.standings(referee.state))]


def _open_posts(review: Review, item: Item, unit: Path) -> Iterator[tuple[Path, str]]:
    """A list that is still only a count takes nobody by name."""
    shapes = posts(review)
    for key, shape in shapes.items():
        holder = value_at(review.data, (*unit, key))
        fits = any(shapes[was].model == shape.model for was in item.character)
        if fits and review.shows(unit, key) and isinstance(holder, dict | list | None):
            leaving = f", in place of {holder.get('name') or 'the one it has'}" if isinstance(holder, dict) else ""
            yield (*unit, key), f"As {review.words.noun((key,))}{leaving}"


def homes(review: Review, item: Item, unit: Path = ()) -> dict[Path, str]:
    """Where an item can go, each with the words for its button. A character can go only into the unit given."""
    if item.ruleset != review.ruleset.name:
        return {}
    if item.character:
        return dict(_open_posts(review, item, unit)) if is_unit(unit) else {}
    if item.army:
        return {("sides", side): f"Add to {name_at(review.data, ('sides', side))}" for side in (0, 1)}
    return {(): "Add"}


class Joining:
    """Answer its `clashes`, and then have it `add` the item to the scenario, or give the `order` for the battle."""

    def __init__(self, item: Item, target: Review, home: Path, in_battle: list[str] | None = None) -> None:
        """`in_battle` are the names that a running battle has. Nothing in such a battle can be replaced."""
        if home not in homes(target, item, home[:4]):
            raise BadInput(GONE)
        self.item, self.target, self.home = item, target, home
        self.showcase = Showcase(item)
        may_replace = in_battle is None
        leaving = [home] if item.character and not is_a_list(target, str(home[-1])) else []
        self.named = {
            record: name
            for record, name in bearers(target.data).items()
            if record[0] == "sides" and kinds_of(record) and record not in leaving
        }
        taken = [*self.named.values(), *(in_battle or ())]
        self.clashes = [
            *name_clashes(self.showcase, target, taken, home if may_replace else None),
            *homebrew_clashes(self.showcase, target, may_replace),
        ]
        suggest_names(self.showcase, self.clashes)

    def _chosen(self, choice: str) -> list[Path]:
        return [clash.record for clash in self.clashes if clash.choice == choice]

    def _holder(self, record: Path) -> Path:
        """What has the list that a record joins: its side, or for homebrew the scenario."""
        return self.home if record[0] == "sides" else ()

    def _namesake(self, record: Path) -> Path | None:
        return namesake(self.target, self._holder(record), record[-2], name_at(self.showcase.data, record))

    def _still_clashes(self, clash: TakenName) -> bool:
        """A commander's name is no trouble if they stay out with their unit, or their namesake's unit is replaced."""
        if any(within(clash.record, record) for record in self._chosen(LEAVE_OUT)):
            return False
        replaced = [old for record in self._chosen(REPLACE) if (old := self._namesake(record))]
        freed = [name for record, name in self.named.items() if any(within(record, old) for old in replaced)]
        return not inside_unit(clash.record) or not find(clash.name, freed)

    def _settled(self) -> Showcase:
        """The item under its new names, which whatever pointed at the old ones has followed."""
        renames = {
            clash.record: clash for clash in self.clashes if clash.choice == RENAME and self._still_clashes(clash)
        }
        settled = Showcase(self.item)
        for clash in renames.values():
            if find(clash.new_name, clash.taken):
                raise BadInput(f"The name '{clash.new_name}' is taken too. Give {clash.name} another.")
        rename(settled, {record: clash.new_name for record, clash in renames.items()})
        settled.refuse_errors()
        return settled

    def _coming(self, records: list[Path]) -> list[Path]:
        """Homebrew that is there already does not come again."""
        clashing = self._chosen(RENAME) + self._chosen(REPLACE)
        wanted = [record for record in records if record not in self._chosen(LEAVE_OUT)]
        return [record for record in wanted if record[0] == "sides" or record in clashing or not self._namesake(record)]

    def _contents(self) -> tuple[Showcase, list[Path], list[Path]]:
        settled = self._settled()
        parts, homebrew = self._coming(settled.parts), self._coming(homebrew_of(settled))
        if not parts and not homebrew:
            raise BadInput(f"There is nothing of {self.item.name} to add: it is all here already.")
        return settled, parts, homebrew

    def _put(self, record: Path, written: dict[str, Any]) -> Path:
        """Whoever replaces another takes over their identity, and a unit its place in the battle."""
        target = self.target
        if record in self._chosen(REPLACE) and (path := self._namesake(record)):
            own = ["id", *(keys_of_the_battle(target) if is_unit(path) else ())]
            put(target, path, written | {key: old for key, old in value_at(target.data, path).items() if key in own})
            return path
        path = self.home if inside_unit(record) else (*self._holder(record), record[-2])
        if not target.shape.at(path).holding([]).listing:
            put(target, path, written)
            return path
        present = items_at(target.data, path)
        put(target, path, [*present, written])
        return *path, len(present)

    def add(self) -> Path:
        """Gives the first new part of the scenario. A refusal leaves it as it was."""
        settled, parts, homebrew = self._contents()
        more = [part for part in parts if is_unit(part) and part not in self._chosen(REPLACE)]
        if len(self.target.army(0) + self.target.army(1) + more) > MOST_UNITS:
            raise BadInput(TOO_MANY_UNITS)
        added = [self._put(record, value_at(settled.data, record)) for record in parts + homebrew]
        return added[0]

    def order(self) -> dict[str, Any]:
        """A fortification comes before those who stand in it or behind it."""
        settled, parts, homebrew = self._contents()
        sheltered = {unit_of(field) for field in references(settled, [part for part in parts if is_unit(part)])}
        parts.sort(key=lambda part: part in sheltered)
        side = name_at(self.target.data, self.home or ("sides", 0))
        return {
            "do": "bring in",
            "side": side,
            "army": as_lists(settled, parts),
            "homebrew": as_lists(settled, homebrew),
        }
