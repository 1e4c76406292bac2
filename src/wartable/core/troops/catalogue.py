"""The kinds of troops that a GM can name, with the peoples and qualities that go with them."""

import re
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import Literal, get_args

from pydantic import Field

from wartable.core.scenario.model import Model, packaged_table
from wartable.core.scenario.spec import Look
from wartable.core.words import fold

Quality = Literal["green", "regular", "seasoned", "veteran", "elite", "legendary"]
Armour = Literal["none", "light", "medium", "heavy", "plate"]
Arm = Literal["foot", "horse", "engine", "wagons", "walls", "beast"]

QUALITIES: tuple[Quality, ...] = get_args(Quality)
ARMOURS: tuple[Armour, ...] = get_args(Armour)


class People(Model):
    name: str
    adjective: str = ""
    also: list[str] = Field([])
    edge: int = 0
    worth: float = 1
    fearless: bool = False
    armour: Armour = "medium"
    quality: Quality = "regular"
    look: Look | None = None


class Kind(Model):
    name: str  # in the plural
    also: list[str] = Field([])
    arm: Arm = "foot"
    quality: Quality = "regular"
    armour: Armour = "medium"
    shoots: Literal["near", "far"] | None = None
    flies: bool = False
    breath: str = ""  # the type of damage of a breath, or of a spell that strikes many
    fearless: bool = False
    people: str = "human"
    worth: float = 1
    creature: str = ""
    hired: bool = False
    look: Look | None = None

    @property
    def own_look(self) -> Look | None:
        """Whatever its people."""
        return self.look or (("flying" if self.flies else "beast") if self.arm == "beast" else None)

    @property
    def fights(self) -> bool:
        return self.arm not in ("walls", "wagons")

    @property
    def one(self) -> str:
        """Its name in the singular."""
        for ending, singular in (("men$", "man"), ("ves$", "f"), ("ies$", "y"), ("(?<=ch)es$", ""), ("s$", "")):
            if re.search(ending, self.name):
                return re.sub(ending, singular, self.name)
        return self.name

    def in_colour(self, colour: str, breath: str) -> "Kind":
        name, *also = (words.replace("COLOUR", colour) for words in (self.name, *self.also))
        creature = self.creature.replace("COLOUR", colour.title())
        return self.changed(name=name, also=also, breath=breath, creature=creature)


class Catalogue(Model):
    qualities: dict[Quality, list[str]]
    armours: dict[Armour, list[str]]
    peoples: list[People]
    kinds: list[Kind]
    colours: dict[str, str]
    coloured_kinds: list[Kind]

    @cached_property
    def all_kinds(self) -> list[Kind]:
        coloured = [kind.in_colour(*colour) for kind in self.coloured_kinds for colour in self.colours.items()]
        return self.kinds + coloured

    @property
    def soldiers(self) -> Kind:
        """What troops are when only their people or their quality is named."""
        return self.kinds[0]

    def kind(self, name: str) -> Kind:
        return next(kind for kind in self.kinds if kind.name == name)

    def people(self, name: str) -> People | None:
        return next((people for people in self.peoples if fold(people.name) == fold(name)), None)


@cache
def troop_catalogue() -> Catalogue:
    return packaged_table(__package__, "catalogue.yaml", Catalogue)


@lru_cache(512)
def look_of(name: str) -> Look | None:
    """For a creature of a game's bestiary, or a people. None also where the catalogue does not have it."""
    catalogue = troop_catalogue()
    if kind := next((kind for kind in catalogue.all_kinds if fold(kind.creature) == fold(name)), None):
        return kind.own_look
    people = catalogue.people(name)
    return people.look if people else None


def emblem_of(look: Look) -> str:
    return look.replace(" ", "-")


@dataclass(frozen=True)
class Troop:
    """What one of them is, such as a veteran dwarven crossbowman."""

    kind: Kind
    people: People
    quality: Quality
    armour: Armour

    @classmethod
    def of(cls, kind: Kind, people: People | None = None) -> "Troop":
        """With the kind's usual quality and armour."""
        usual_people = troop_catalogue().people(kind.people)
        assert usual_people is not None
        return cls(kind, people or usual_people, kind.quality, kind.armour)

    @property
    def rank(self) -> int:
        """Its quality: 0 for green, and 5 for legendary."""
        return QUALITIES.index(self.quality)

    @property
    def is_heavy(self) -> bool:
        return self.armour in ("heavy", "plate")

    @property
    def is_rabble(self) -> bool:
        return (self.kind.arm, self.quality, self.armour, self.kind.shoots) == ("foot", "green", "none", None)

    @property
    def fearless(self) -> bool:
        return self.kind.fearless or self.people.fearless

    @property
    def look(self) -> Look | None:
        """Riders are known by their mounts, and engines by themselves."""
        return self.kind.own_look or (self.people.look if self.kind.arm == "foot" else None)

    @property
    def worth(self) -> float:
        """In foot soldiers. Quality is left to the ruleset's tables, so that it never changes how an army is cut."""
        return self.kind.worth * self.people.worth
