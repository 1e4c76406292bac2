"""What the rules make of a draft as it stands: its faults, its cards and its costs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar

from wartable.core.contract.muster import GOLD, Glossary, PrintedCard
from wartable.core.contract.wording import wording_of
from wartable.core.faults import BadInput, Fault, Path
from wartable.core.scenario.paths import (
    ARMY,
    STORY_KEYS,
    child,
    inside_unit,
    is_unit,
    items_at,
    name_at,
    texts,
    unit_of,
    value_at,
    within,
)
from wartable.core.scenario.shapes import Shape, respelled, shape_of
from wartable.core.state.state import State
from wartable.core.validation import examine
from wartable.drafts.layout import Layout, layouts
from wartable.storage.database import installed_ruleset

T = TypeVar("T")


@dataclass(frozen=True)
class Appraisal:
    card: PrintedCard
    cost: int
    upkeep: int  # each season


class Review:
    """Puts the data's keys in order, in place. Make a new review after each change."""

    def __init__(self, data: dict[str, Any]) -> None:
        self.ruleset = installed_ruleset(str(child(data, "ruleset")), "scenario")
        self.muster = self.ruleset.muster
        self.ground = self.muster.ground
        self.words = wording_of(self.ruleset)
        self.shape = shape_of(self.ruleset.spec_type)
        tidy = respelled(self.shape, data)
        sides = [side for side in items_at(tidy, ("sides",)) if isinstance(side, dict)]
        tidy["sides"] = sides + [{"name": f"Side {number + 1}", ARMY: []} for number in range(len(sides), 2)]
        if tidy != data:
            data.clear()
            data.update(tidy)
        self.data = data
        self._not_on_a_card = {"arrives", "notes", "force", *(self.ground.unit_keys if self.ground else ())}
        self._appraisals: dict[Path, Appraisal | None] = {}

    def layout(self, record: Shape) -> Layout:
        return layouts(self.ruleset).get(record.model) or Layout()

    def label(self, record: Shape, key: str) -> str:
        return self.layout(record).labels.get(key) or self.words.label(key)

    def shows(self, path: Path, key: str) -> bool:
        """Whether the form of the record at a path has a key, as things stand: a tower has no commander."""
        record = value_at(self.data, path)
        groups = self.layout(self.shape.at(path)).arranged(record, [key]) if isinstance(record, dict) else []
        return any(keys for _, keys in groups)

    @cached_property
    def _examined(self) -> tuple[Any, list[Fault]]:
        try:
            return examine(self.ruleset, self.data)
        except BadInput as refusal:
            return None, refusal.faults

    @property
    def faults(self) -> list[Fault]:
        return self._examined[1]

    @cached_property
    def errors(self) -> list[Fault]:
        return [fault for fault in self.faults if not fault.warning]

    @property
    def spec(self) -> Any:
        """As much of the scenario as has the right shape."""
        if self._examined[0] is None:
            raise BadInput(f"Mend this first: {self.errors[0]}")
        return self._examined[0]

    @cached_property
    def drawn_up(self) -> State | None:
        """The armies on the field, unless something besides the story has an error."""
        if any(not fault.path or fault.path[0] not in STORY_KEYS for fault in self.errors):
            return None
        return self._asked(lambda: self.ruleset.deploy(self.spec))

    def _asked(self, question: Callable[[], T]) -> T | None:
        """A rule may trip over a fault elsewhere in the draft, and the page must still open so that it is mended."""
        try:
            return question()
        except (LookupError, ValueError, AttributeError, TypeError, StopIteration):
            if not self.errors:
                raise
            return None

    def offers(self, path: Path) -> Sequence[str]:
        return self._asked(lambda: self.muster.offers(self.spec, path)) or ()

    @cached_property
    def _spoilt(self) -> set[Path]:
        return {
            unit_of(fault.path) for fault in self.errors if not set(inside_unit(fault.path)[:1]) & self._not_on_a_card
        }

    def _unit(self, written: dict[str, Any]) -> Any:
        return self.ruleset.unit_type.model_validate(
            {key: written[key] for key in written.keys() - self._not_on_a_card}
        )

    def appraisal(self, path: Path) -> Appraisal | None:
        """None for a unit that has errors."""

        def appraise() -> Appraisal:
            unit = self._unit(value_at(self.data, path))
            return Appraisal(
                self.muster.card(self.spec, unit),
                self.muster.cost(self.spec, unit),
                self.muster.upkeep(self.spec, unit),
            )

        if path not in self._appraisals:
            self._appraisals[path] = None if path in self._spoilt else self._asked(appraise)
        return self._appraisals[path]

    def hero(self, path: Path) -> Appraisal | None:
        """The block that will be played, if the path is that of a hero who has no errors."""
        party = self.ruleset.campaigning.party
        if not (party and party.card and path[-2:-1] == (party.key,)):
            return None
        if any(within(fault.path, path) for fault in self.errors):
            return None
        return Appraisal(party.card(party.hero_type.model_validate(value_at(self.data, path))), 0, 0)

    def as_text(self, path: Path) -> str:
        """The stat blocks that go with a unit that has no errors."""
        return self._asked(lambda: self.muster.as_text(self.spec, self._unit(value_at(self.data, path)))) or ""

    def glossary(self, path: Path, names: Sequence[str]) -> Glossary:
        """What each name would do, if it were in the unit's list at a path."""
        if not names or not is_unit(unit_of(path)) or not self.appraisal(unit_of(path)):
            return {}
        unit = self._unit(value_at(self.data, unit_of(path)))
        known = self._asked(lambda: self.muster.glossary(self.spec, unit, inside_unit(path))) or {}
        return {name: known[name] for name in names if name in known}

    def cost(self, path: Path) -> int:
        if (appraisal := self.appraisal(path)) is None:
            raise BadInput(f"The cost of {name_at(self.data, path)} is not known until the faults are mended.")
        return appraisal.cost

    def army(self, side: int) -> list[Path]:
        return [("sides", side, ARMY, place) for place in range(len(items_at(self.data, ("sides", side, ARMY))))]

    def total(self, side: int) -> int:
        """Of the units that have no errors."""
        return sum(appraisal.cost for path in self.army(side) if (appraisal := self.appraisal(path)))

    def plain_cost(self, side: int) -> int:
        """What a new unit would cost, to give a sense of scale."""
        return self._asked(lambda: self.muster.cost(self.spec, self.muster.recruit(self.spec, side))) or 0

    def upkeep(self, side: int) -> int:
        return sum(appraisal.upkeep for path in self.army(side) if (appraisal := self.appraisal(path)))

    @property
    def has_funds(self) -> bool:
        """Whether anything can be bought or earned: a side has a purse, or the battle is part of a war."""
        purses = [value_at(self.data, ("sides", side, "purse")) for side in (0, 1)]
        return purses != [None, None] or bool(self.data.get("war_battle"))

    @property
    def shows_costs(self) -> bool:
        return self.has_funds or self.muster.currency != GOLD

    @property
    def shows_gold(self) -> bool:
        return self.has_funds and self.muster.currency == GOLD

    def purse(self, side: int) -> int | None:
        if any(fault.path == ("sides", side, "purse") for fault in self.errors):
            raise BadInput(f"The purse of {name_at(self.data, ('sides', side))} is not a number. Mend that first.")
        purse: int | None = self.spec.sides[side].purse
        return purse

    def names(self) -> list[str]:
        """All that is named, whether or not it has faults."""
        return [text for path, text in texts(self.data) if path[-1] == "name" and len(path) > 1]
