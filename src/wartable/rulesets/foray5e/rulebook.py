"""A card's rules, sorted once by where they come into play, because a forecast asks at every roll."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import Any, get_args

from wartable.core.words import find, fold
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder, Trait, UnitType
from wartable.rulesets.foray5e.prepare.trait_rule import Does, TraitRule

OPPOSED_BY = {"Attack": "Defense", "Power": "Toughness"}
_CHANGING_FOES = ("weaker units", "stronger units", "Diminished units")


class Rule(TraitRule):
    """A rule as it is on a card."""

    trait: str
    spends: str
    foe: str  # what it is against, folded

    @property
    def conditional(self) -> bool:
        return bool(self.against or self.while_ or self.uses)

    @property
    def changing(self) -> bool:
        """Whether it may apply to an attack now, and not to the same attack later."""
        return bool(self.uses or self.while_ or find(self.foe, _CHANGING_FOES))

    @property
    def comes_at(self) -> str:
        """Its moment, or the stat of its own unit that it comes into play with, or else its effect."""
        if self.does == "critical":
            return "Attack"
        if self.does == "hinder":
            return OPPOSED_BY.get(str(self.stat), self.does)
        return self.when or self.stat or self.does


def _rules_of(trait: Trait) -> Iterator[Rule]:
    rules = trait.rules or []
    several_limits = sum(bool(rule.uses) for rule in rules) > 1
    for number, rule in enumerate(rules, 1):
        spends = rule.spends or (f"{trait.name} {number}" if several_limits else trait.name)
        fields: dict[str, Any] = dict(rule) | {"trait": trait.name, "spends": spends, "foe": fold(rule.against or "")}
        yield Rule.model_construct(**fields)


class Rulebook:
    """It follows from the card, so it is not saved."""

    def __init__(self, traits: Sequence[Trait], orders: Sequence[CustomOrder], keywords: Iterable[str]) -> None:
        self.all = [rule for trait in traits for rule in _rules_of(trait)]
        self.at: dict[str, list[Rule]] = {}
        for rule in self.all:
            self.at.setdefault(rule.comes_at, []).append(rule)
        self._unconditional = {(rule.does, rule.stat) for rule in self.all if not rule.conditional}
        self.changing_in_attack = self._changing("Attack", "Power", "inflict", "skip Power")
        self.changes_its_rolls = bool(self._changing("Attack", "Power", "skip Power"))
        self.changing_in_defense = self._changing("Defense", "Toughness")
        self.on_guard = bool(self.changing_in_defense) or "repel" in self.at  # its card alone does not settle the odds
        texts: list[Trait | CustomOrder] = [*traits, *orders]
        self.reminders = [entry for entry in texts if entry.when]
        self.follows_up = bool(self.reminders) or any(rule.when for rule in self.all)  # a blow may set something off
        self.gives_orders = bool(orders) or "sap" in self.at or "ordered" in self.at
        self.kept: dict[Hashable, Any] = {}  # by `kept_by_card`
        self.keywords = frozenset(map(fold, keywords))  # what an enemy's rule can be against
        reached = [rule.foe for rule in self.at.get("reach", ())]
        self.reaches = frozenset(kind for kind in get_args(UnitType) if reached and find(kind, reached))

    def _changing(self, *places: str) -> list[Rule]:
        return [rule for rule in self.all if rule.comes_at in places and rule.changing]

    def always(self, does: Does, stat: str | None = None) -> bool:
        """Whether it has such a rule, with no condition."""
        return (does, stat) in self._unconditional
