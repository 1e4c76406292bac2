"""A unit's card as it is in play, with its traits' rules. `rules/cards.py` adds up its stats and its cost."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import Field, InstanceOf

from wartable.kit import Look, emblem_of, find, fold, look_of
from wartable.rulesets.foray5e.model.scenario import CustomOrder, Equipment, Experience, Trait, UnitType
from wartable.rulesets.foray5e.model.stat_block import CommanderSpec, CreatureSpec
from wartable.rulesets.foray5e.model.tables import BUILT_IN
from wartable.rulesets.foray5e.model.trait_rule import Does, TraitRule

# A card's rules, sorted by where they come into play.


OPPOSED_BY = {"Attack": "Defense", "Power": "Toughness"}
_CHANGING_FOES = ("weaker units", "stronger units", "Diminished units", "units already attacked")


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
        self.moments = {each.when for each in (*self.all, *self.reminders) if each.when}  # at which anything is set off
        self.gives_orders = bool(orders) or "sap" in self.at or "ordered" in self.at
        self.keywords = frozenset(map(fold, keywords))  # what an enemy's rule can be against
        reached = [rule.foe for rule in self.at.get("reach", ())]
        self.reaches = frozenset(kind for kind in get_args(UnitType) if reached and find(kind, reached))

    def _changing(self, *places: str) -> list[Rule]:
        return [rule for rule in self.all if rule.comes_at in places and rule.changing]

    def always(self, does: Does, stat: str | None = None) -> bool:
        """Whether it has such a rule, with no condition."""
        return (does, stat) in self._unconditional


# How dangerous a unit is, roughly. It sorts the list of orders and guides the tactics, but decides no rule.


# How much more than its stats say a unit is to be feared, for its reach or its charge.
_MENACE = {"Levies": 0.9, "Archers": 1.2, "Cavalry": 1.5, "Flying": 1.3}
_ADVANTAGE = 4  # about what it is worth on a d20


@cache
def chance(face: int) -> float:
    """Of a d20 showing that face or more."""
    return min(20, max(0, 21 - face)) / 20


def _share(rule: Rule) -> float:
    """Of its attacks that a rule is likely to touch. A few uses a battle hardly count."""
    if rule.uses and rule.per == "battle":
        return 0.0
    return 0.5 if rule.against or rule.while_ else 1.0


def _bonus(rule: Rule, stat: str) -> float:
    amounts = {"add": rule.amount or 0, "advantage": _ADVANTAGE, "disadvantage": -_ADVANTAGE}
    return amounts.get(rule.does, 0) * _share(rule) if rule.stat == stat else 0


def _multiplier(rule: Rule) -> float:
    amount = rule.amount or 0
    at_most = {"inflict": amount, "skip Power": 1.5 * amount, "exhaust": 1.3, "critical": 1 + (20 - amount) / 12}
    return 1 + (at_most.get(rule.does, 1) - 1) * _share(rule)


def landing(attack: int, power: int, defense: int = 13, toughness: int = 13) -> float:
    """Roughly how often an attack does harm. By default, it is to a middling unit."""
    return (chance(defense - attack) + 0.05) * (chance(toughness - power) + 0.05)


def threat_of(attack: int, power: int, unit_type: str, rules: Sequence[Rule], has_orders: bool) -> float:
    """Roughly the casualties that it is worth to its side each round."""
    attack += round(sum(_bonus(rule, "Attack") for rule in rules))
    power += round(sum(_bonus(rule, "Power") for rule in rules))
    multiplier = max(map(_multiplier, rules), default=1.0)
    return landing(attack, power) * _MENACE.get(unit_type, 1.0) * multiplier * (1.5 if has_orders else 1.0)


def threat_of_walls(morale_bonus: int) -> float:
    return 0.04 * max(morale_bonus, 0) + 0.001


def seasoning_of(unit_type: UnitType, experience: Experience | None) -> Experience:
    return "Green" if unit_type == "Levies" else experience or "Regular"


_LOOKS: dict[str, Look | None] = {  # by a creature's type
    "humanoid": None, "dragon": "dragon", "undead": "undead", "giant": "ogre", "construct": "golem",
    "elemental": "golem", "plant": "tree", "fiend": "demon",
}  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Card:
    type: UnitType
    size: int
    attack: int = 0
    power: int = 0
    defense: int = 0
    toughness: int
    morale: int = 0  # on a fortification, the bonus that it gives its side
    cost: int | None
    kind: str  # "Human Regular Medium Infantry"
    ancestry: str | None = None
    experience: Experience | None = None
    equipment: Equipment | None = None
    traits: tuple[str, ...] = ()
    own_traits: tuple[Trait, ...] = ()  # those of them that the scenario defines
    orders: tuple[CustomOrder, ...] = ()
    commander: CommanderSpec | None = None
    notes: str = ""
    troops: int | None = None
    weight: int = 0  # which is counted in its stats
    creature: CreatureSpec | None = None
    look: Look | None = None  # if the scenario says

    # These follow from the rest, so they are not saved.
    rules: Annotated[InstanceOf[Rulebook], Field(exclude=True)] = field(init=False, compare=False, repr=False)
    diminished_at: Annotated[int, Field(exclude=True)] = field(init=False)
    threat: Annotated[float, Field(exclude=True)] = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "rules", self._rules())
        object.__setattr__(self, "diminished_at", self._diminished_at())
        object.__setattr__(self, "threat", self._threat())

    def _rules(self) -> Rulebook:
        known = BUILT_IN | {trait.name: trait for trait in self.own_traits}
        traits = [known[name] for name in self.traits if name in known]
        keywords = [word for word in (self.type, self.ancestry, self.experience) if word]
        return Rulebook(traits, self.orders, [*keywords, *self.traits])

    def _diminished_at(self) -> int:
        """It is Diminished while its die shows this or less."""
        if self.type == "Fortification" or "never Diminished" in self.rules.at:
            return -1
        return self.size if self.type == "Levies" else self.size // 2

    def _threat(self) -> float:
        if self.type == "Fortification":
            return threat_of_walls(self.morale)
        return threat_of(self.attack, self.power, self.type, self.rules.all, bool(self.orders))

    @property
    def is_lone(self) -> bool:
        """Whether it is one monster."""
        return self.troops == 1 and self.creature is not None

    @property
    def leader(self) -> CommanderSpec | None:
        """Whom a foray meets, if the scenario says."""
        return self.commander or self.creature

    @property
    def seasoning(self) -> Experience:
        """Its experience, as forays and the undead count it."""
        return seasoning_of(self.type, self.experience)

    @property
    def is_raw(self) -> bool:
        if self.creature:
            return self.creature.cr < 5  # the band of Green and Regular commanders
        return self.type != "Fortification" and self.seasoning in ("Green", "Regular")

    @property
    def upkeep(self) -> int | None:
        return None if self.cost is None else (self.cost + 5) // 10

    def _usual_look(self) -> Look | None:
        """Riders, fliers and engines of a people are known by their arms."""
        if self.creature:
            unknown: Look = "flying" if self.type == "Flying" else "beast"
            return look_of(self.creature.name) or _LOOKS.get(self.creature.creature_type or "", unknown)
        if self.ancestry == "Treant":
            return "tree"
        return look_of(self.ancestry) if self.ancestry and self.type in ("Levies", "Infantry", "Archers") else None

    @property
    def emblem(self) -> str:
        if look := self.look or self._usual_look():
            return emblem_of(look)
        if self.type in ("Infantry", "Cavalry") and self.equipment in ("Heavy", "Super-Heavy"):
            return f"heavy-{self.type.lower()}"
        return self.type.lower().removesuffix(" engine")
