"""Who is who. Every unit and character has an id from the day that they enter a war, and their copies carry it."""

from collections.abc import Iterator
from dataclasses import dataclass

from wartable.campaign.war import Written
from wartable.core.caches import remembered
from wartable.core.contract.campaigning import Post
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Path
from wartable.core.scenario.model import Model
from wartable.core.scenario.paths import ARMY
from wartable.core.scenario.shapes import shape_of
from wartable.storage.database import new_id


@remembered
def post_keys(unit_type: type[Model]) -> tuple[str, ...]:
    """The keys of a unit that hold a character, or a list of them."""
    shapes = {key: shape.holding([]) for key, shape in shape_of(unit_type).fields.items()}
    return tuple(key for key, shape in shapes.items() if "id" in (shape.parts[0] if shape.listing else shape).read_only)


def _places_in(ruleset: AnyRuleset, unit: Written) -> Iterator[tuple[Path, Written]]:
    for key in post_keys(ruleset.unit_type):
        if isinstance(held := unit.get(key), dict):
            yield (key,), held
        elif isinstance(held, list):
            yield from (((key, place), character) for place, character in enumerate(held))


def characters_in(ruleset: AnyRuleset, unit: Written) -> list[Post]:
    return [(str(path[0]), character) for path, character in _places_in(ruleset, unit)]


def with_characters(ruleset: AnyRuleset, record: Written) -> list[Written]:
    """A unit or a hero, and the characters in it."""
    return [record, *(character for _, character in _places_in(ruleset, record))]


def ids_in(ruleset: AnyRuleset, record: Written) -> list[str]:
    return [each["id"] for each in with_characters(ruleset, record) if each.get("id")]


@dataclass(frozen=True)
class Listed:
    """A unit or a character in a scenario."""

    path: Path
    record: Written
    unit: Written | None = None  # for a character in one

    @property
    def side(self) -> int:
        return int(self.path[1])

    @property
    def is_unit(self) -> bool:
        return self.path[2] == ARMY and self.unit is None

    @property
    def name(self) -> str:
        """Empty for a commander who has only numbers."""
        return str(self.record.get("name") or "")

    @property
    def on_the_roll(self) -> str:
        """What tells them from everyone else in a battle, where no name changes. Their unit has its id by now."""
        return f"{self.unit['id']} {self.name}" if self.unit else self.name


def everyone_in(ruleset: AnyRuleset, scenario: Written) -> Iterator[Listed]:
    """Each unit comes before its characters."""
    party = ruleset.campaigning.party
    for number, side in enumerate(scenario["sides"]):
        for place, unit in enumerate(side[ARMY]):
            yield Listed(path := ("sides", number, ARMY, place), unit)
            yield from (Listed((*path, *within), character, unit) for within, character in _places_in(ruleset, unit))
        for place, hero in enumerate(side.get(party.key, []) if party else []):
            yield Listed(("sides", number, party.key if party else "", place), hero)


def call_the_roll(ruleset: AnyRuleset, scenario: Written, roll: dict[str, str]) -> None:
    """Gives an id to everyone in a scenario who has none of their own.

    A battle's scenario is never rewritten. So where one began before its war gave out ids, the war keeps a `roll` of
    them, by `Listed.on_the_roll`. Anyone else gets a new id, and is a stranger to the war.
    """
    seen: set[str] = set()
    for each in everyone_in(ruleset, scenario):
        identity = each.record.get("id") or roll.get(each.on_the_roll)
        each.record["id"] = identity if identity and identity not in seen else new_id()
        seen.add(each.record["id"])
