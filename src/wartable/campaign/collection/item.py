"""One saved thing, and the scenario of its own in which the rules can judge it."""

from copy import deepcopy
from typing import Any

from pydantic import Field

from wartable.core.faults import BadInput, Path
from wartable.core.model import Model, Name
from wartable.core.registry import ruleset_named
from wartable.core.reinforcements import hero_lists, homebrew_lists
from wartable.core.state import Lists
from wartable.core.words import unknown, unused
from wartable.files.drafts import edits
from wartable.files.drafts.paths import ARMY, items_at, value_at, within
from wartable.files.drafts.review import Review
from wartable.files.drafts.shapes import Shape

SIDE: Path = ("sides", 0)  # where an item's army stands in its own scenario
HOST: Path = (*SIDE, ARMY, 0)  # the unit that holds a character there


class Item(Model):
    """An army or a character with the homebrew that it needs, or else homebrew alone."""

    ruleset: str
    kind: Name  # in the game's own word: "party", "commander", "trait"
    name: Name
    army: Lists = Field({})
    character: dict[str, dict[str, Any]] = Field({}, max_length=1)  # under the key that they had in their unit
    homebrew: Lists = Field({})


def names_in(lists: Lists) -> list[str]:
    return [record["name"] for records in lists.values() for record in records]


def army_keys(review: Review) -> list[str]:
    return [ARMY, *hero_lists(review.ruleset.spec_type)]


def records_in(review: Review, holder: Path, keys: list[str]) -> list[Path]:
    lists = {key: items_at(review.data, (*holder, key)) for key in keys}
    return [(*holder, key, place) for key in keys for place, each in enumerate(lists[key]) if isinstance(each, dict)]


def homebrew_of(review: Review) -> list[Path]:
    return records_in(review, (), list(homebrew_lists(review.ruleset.spec_type)))


def as_lists(review: Review, records: list[Path]) -> Lists:
    lists: Lists = {}
    for record in records:
        lists.setdefault(str(record[-2]), []).append(value_at(review.data, record))
    return lists


def is_a_list(review: Review, key: str) -> bool:
    """Whether a unit can have several characters under a key."""
    return review.shape.at((*HOST, key)).holding([]).listing


def posts(review: Review) -> dict[str, Shape]:
    """The keys under which a unit has characters, each with the shape of one."""
    shapes = {
        key: shape.inside(0) if is_a_list(review, key) else shape for key, shape in review.shape.at(HOST).fields.items()
    }
    return {key: shape for key, shape in shapes.items() if review.layout(shape).character}


def _require_known(keys: list[str], known: list[str]) -> None:
    for key in keys:
        if key not in known:
            raise BadInput(unknown("key", key, known))


class Showcase(Review):
    """A scenario with nothing in it but one item. `parts` are its units and heroes, or its character."""

    def __init__(self, item: Item) -> None:
        ruleset, taken = ruleset_named(item.ruleset), [name for name, _ in edits.named(item.written())]
        sides = [{"name": unused(name, taken), ARMY: []} for name in ("One side", "The other side")]
        empty = Review({"ruleset": ruleset.name, "name": item.name, **ruleset.muster.blank(), "sides": sides})
        _require_known(list(item.army), [] if item.character else army_keys(empty))
        _require_known(list(item.character), list(posts(empty)))
        _require_known(list(item.homebrew), list(homebrew_lists(ruleset.spec_type)))
        data = empty.data | deepcopy(item.homebrew)
        data["sides"][0] |= deepcopy(item.army)
        self.parts = records_in(empty, SIDE, army_keys(empty))
        for key, character in deepcopy(item.character).items():
            host = edits.recruit(empty, 0)
            for name, bearer in edits.named(host):
                bearer["name"] = unused(name, taken)
            several = is_a_list(empty, key)
            data["sides"][0][ARMY] = [host | {key: [character] if several else character}]
            self.parts = [(*HOST, key, 0) if several else (*HOST, key)]
        super().__init__(data)

    def refuse_errors(self) -> None:
        """Where a unit can stand is for the scenario that it joins to say."""
        own = [*self.parts, *homebrew_of(self)]
        spot = (self.ground.spot_key,) if self.ground else None
        errors = [
            fault for fault in self.errors if fault.path[4:] != spot and any(within(fault.path, part) for part in own)
        ]
        if errors or not own:
            raise BadInput(errors or "There is nothing in it.")


def checked(item: Item) -> Item:
    """With its keys and numbers as Wartable writes them. Raises BadInput with every error."""
    showcase = Showcase(item)
    showcase.refuse_errors()
    clean = Review(showcase.spec.written())
    contents: dict[str, Any] = {"homebrew": as_lists(clean, homebrew_of(clean))}
    if item.character:
        contents["character"] = {key: value_at(clean.data, showcase.parts[0]) for key in item.character}
    else:
        contents["army"] = as_lists(clean, showcase.parts)
    return item.changed(ruleset=showcase.ruleset.name, **{key: each or None for key, each in contents.items()})
