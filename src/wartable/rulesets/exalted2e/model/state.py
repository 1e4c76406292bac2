"""A battle at one moment. Units and characters name each other."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, PlainSerializer

from wartable.kit import Deed, Fate, Look, MayBeReserve, State, unused
from wartable.rulesets.exalted2e.model.charms import SCENE, Charm, StandingAnswer
from wartable.rulesets.exalted2e.model.numbers import Numbers
from wartable.rulesets.exalted2e.model.scenario import Character, Edges, Formation, Options
from wartable.rulesets.exalted2e.model.watched import KnownTraits, WatchedPerson, WatchedUnit, traits_depend_on

Role = Literal["hero", "sorcerer", "relay"]
Status = Literal["fighting", "in reserve", "scattered", "routed", "destroyed", "merged", "left the field", "removed"]
Out = Literal["fallen", "yielded", "removed"]
SURVIVING: tuple[Status, ...] = ("fighting", "in reserve", "left the field")
GONE_FOR_GOOD: tuple[Status, ...] = ("destroyed", "routed")


def _without_defaults(card: BaseModel) -> dict[str, Any]:
    return card.model_dump(mode="json", exclude_defaults=True)


@dataclass(frozen=True, slots=True)
class Arms:
    rating: int
    damage: int
    range: int = 0


@dataclass(frozen=True, slots=True)
class Troops:
    move: int
    drill: int = 0
    might: int = 0
    valor: int = 2
    stamina: int = 2
    armor: int = 0
    fatigue: int = 0
    fearless: bool = False
    close: Arms | None = None
    ranged: Arms | None = None

    @property
    def endurance(self) -> int:
        return self.drill + self.stamina

    def __hash__(self) -> int:
        return self.drill  # quicker than every field


@traits_depend_on("card", "charms", "role", "health", "champion", "raised", "lasting")
@dataclass(kw_only=True, slots=True)
class Person(WatchedPerson):
    name: str
    side: int
    card: Annotated[Character, PlainSerializer(_without_defaults)]
    role: Role  # for a commander, what they become on giving up command
    unit: str
    health: int
    ordinary: bool = False  # a relay with no name of their own
    champion: bool = False  # has been a hero, and so still lends a rating when in command
    charms: tuple[Charm, ...] = ()
    wounds: int = 0
    motes: int = 0
    willpower: int = 0
    raised: int = 0  # added to their own rating by a Charm, until the unit next acts
    lasting: tuple[tuple[str, int], ...] = ()  # each Charm that they keep up, and the tick on which it ends
    answers: tuple[tuple[str, StandingAnswer], ...] = ()  # each Charm whose standing answer is not the usual one
    stunt: int = 0  # dice that the GM has given for their next roll
    casting_until: int = 0
    challenged: tuple[str, ...] = ()
    out: Out | None = None
    dealt: int = 0
    deeds: tuple[Deed, ...] = ()


@traits_depend_on("troops", "members", "commander", "specials", "formation")
@dataclass(kw_only=True, slots=True)
class Unit(WatchedUnit, MayBeReserve):
    name: str
    side: int
    origin: str  # the scenario's unit that it is, or came from
    troops: Troops
    members: int
    mustered: int  # its members when whole
    commander: str
    specials: tuple[str, ...] = ()
    formation: Formation = "unordered"
    status: Status = "fighting"
    notes: str = ""
    arrives: int = 0  # above 0 only until it takes the field
    force: str | None = None
    look: Look | None = None

    wounds: int = 0  # on the track of its present dot
    endurance: int = 0
    scattered: int = 0  # dots that a Rally can restore
    shocks: tuple[tuple[str, str], ...] = ()  # each rout trigger already met, with the enemy's origin
    reformers: tuple[str, ...] = ()
    reformed: bool = False
    dealt: int = 0

    x: float
    y: float
    heading: str | tuple[float, float] | None = None
    engaged: tuple[str, ...] = ()
    slipped: tuple[str, ...] = ()  # enemies that it has disengaged from, until it next acts

    initiative: int = 0  # its Join War result × 1,000, plus the die that broke a tie
    next_tick: int = 0
    action: str = ""  # its last, which lasts until `next_tick`
    dv_penalty: int = 0
    charging: bool = False
    hesitating: bool = False
    attacked: bool = False
    aim: str | None = None

    @property
    def alone(self) -> bool:
        return self.members == 1

    @property
    def secret(self) -> bool:
        return self.arrives > 0

    def take_in(self, person: Person) -> None:
        self.specials += (person.name,)
        person.unit = self.name

    def let_go(self, person: Person) -> None:
        self.specials = tuple(name for name in self.specials if name != person.name)


@dataclass(slots=True)
class Turn:
    """The unit that is acting. Its special characters act before or after its own action."""

    unit: str
    acted: bool = False
    target: str | None = None  # of its attack, which its heroes can follow up
    spent: tuple[str, ...] = ()  # characters who have had their own attack, or given it up
    tried_disengaging: bool = False
    used: tuple[tuple[str, str], ...] = ()  # each character and Charm, since one that is only text may cost nothing


@dataclass(slots=True)
class Duel:
    heroes: tuple[str, str]  # the challenger first
    blows: list[int] = field(default_factory=lambda: [0, 0])
    at_range: bool = False


@dataclass(kw_only=True, slots=True)
class Battlefield(State):
    options: Options
    numbers: Numbers
    edges: Edges
    had_troops: tuple[bool, bool] = (True, True)
    units: dict[str, Unit] = field(default_factory=dict)  # on the field
    away: dict[str, Unit] = field(default_factory=dict)  # in reserve, or gone
    people: dict[str, Person] = field(default_factory=dict)
    usual_stunts: tuple[int, int] = (0, 0)  # for a forecast alone
    next_lapse: int = SCENE  # the first tick on which a lasting Charm ends
    best_join: int = 0
    headed: int = 0  # the last tick that has a heading in the log
    acting: Turn | None = None
    duel: Duel | None = None
    new_roles: dict[str, Role] = field(default_factory=dict)  # that begin with each character's unit's next action
    known_traits: Annotated[Any, Field(exclude=True)] = field(default_factory=KnownTraits, compare=False, repr=False)

    def end(self, winner: int | None, reason: str, fate: Fate) -> None:
        self.turn = self.acting = self.duel = None
        State.end(self, winner, reason, fate)

    def mark_time(self, fate: Fate) -> None:
        """Before anything is told, so that only the ticks on which something happens get a heading."""
        if self.headed < self.clock:
            self.headed = self.clock
            fate.heading("Tick {}", self.clock)

    def specials(self, unit: Unit, role: Role) -> list[Person]:
        people = self.people
        return [person for name in unit.specials if (person := people[name]).role == role]

    def enemies(self, unit: Unit) -> list[Unit]:
        side = unit.side
        return [other for other in self.units.values() if other.side != side]

    def friends(self, unit: Unit) -> list[Unit]:
        return [other for other in self.units.values() if other.side == unit.side and other is not unit]

    def reserves(self) -> list[Unit]:
        return [unit for unit in self.away.values() if unit.status == "in reserve"]

    def unit(self, name: str) -> Unit:
        """On the field or off it."""
        return self.units.get(name) or self.away[name]

    def names(self) -> list[str]:
        return [*self.sides, *self.units, *self.away, *self.people]

    def free_name(self, wanted: str) -> str:
        return unused(wanted[:80].strip(), self.names())
