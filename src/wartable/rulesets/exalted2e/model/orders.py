"""The orders that can be given."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from wartable.kit import Keyword, Order
from wartable.rulesets.exalted2e.model.charms import StandingAnswer
from wartable.rulesets.exalted2e.model.scenario import Formation


@dataclass(kw_only=True, slots=True)
class UnitOrder(Order):
    unit: str


@dataclass(kw_only=True, slots=True)
class Action(UnitOrder):
    """With any action a unit may name a unit or a point to make for."""

    toward: str | None = None
    x: float | None = None
    y: float | None = None

    @property
    def point(self) -> tuple[float, float] | None:
        return None if self.x is None or self.y is None else (float(self.x), float(self.y))

    @property
    def place(self) -> str:
        return self.toward or (f"{self.x:.0f}, {self.y:.0f}" if self.point else "")

    def said(self, words: str) -> str:
        return f"{words}, making for {self.place}" if self.place else words


@dataclass(kw_only=True, slots=True)
class Attack(Action):
    do: Literal["attack"] = "attack"
    target: str
    ranged: bool = False

    def __str__(self) -> str:
        return self.said(f"{self.unit}: {'shoot at' if self.ranged else 'attack'} {self.target}")


@dataclass(kw_only=True, slots=True)
class Guard(Action):
    do: Literal["guard"] = "guard"

    def __str__(self) -> str:
        return f"{self.unit}: make for {self.place}, on guard" if self.place else f"{self.unit}: stand on guard"


@dataclass(kw_only=True, slots=True)
class Aim(Action):
    do: Literal["aim"] = "aim"
    target: str

    def __str__(self) -> str:
        return self.said(f"{self.unit}: aim at {self.target}")


@dataclass(kw_only=True, slots=True)
class Charge(Action):
    do: Literal["charge"] = "charge"

    def __str__(self) -> str:
        return f"{self.unit}: charge {'at' if self.toward else 'to'} {self.place}"


@dataclass(kw_only=True, slots=True)
class ChangeFormation(Action):
    do: Literal["change formation"] = "change formation"
    formation: Annotated[Formation, Keyword("formation")]

    def __str__(self) -> str:
        return self.said(f"{self.unit}: change to {self.formation} formation")


RalliedFor = Literal["relay", "troops", "endurance"]
RALLIES = {"relay": "a new relay", "troops": "the scattered troops", "endurance": "Endurance"}


@dataclass(kw_only=True, slots=True)
class Rally(Action):
    do: Literal["rally"] = "rally"
    what: Annotated[RalliedFor, Keyword("rally")]

    def __str__(self) -> str:
        return self.said(f"{self.unit}: rally for {RALLIES[self.what]}")


@dataclass(kw_only=True, slots=True)
class Reform(Action):
    do: Literal["reform"] = "reform"
    troops: str

    def __str__(self) -> str:
        return self.said(f"{self.unit}: reform {self.troops}")


@dataclass(kw_only=True, slots=True)
class Merge(Action):
    do: Literal["merge"] = "merge"
    other: str
    commander: str

    def __str__(self) -> str:
        return self.said(f"{self.unit}: merge with {self.other} under {self.commander}")


@dataclass(kw_only=True, slots=True)
class Split(Action):
    do: Literal["split"] = "split"
    character: str
    members: int = 1  # the hero included
    relays: int = 0

    def __str__(self) -> str:
        company = "alone" if self.members == 1 else f"with {self.members:,} members"
        return self.said(f"{self.character}: break away {company}")


@dataclass(kw_only=True, slots=True)
class Usurp(Action):
    do: Literal["usurp"] = "usurp"
    character: str

    def __str__(self) -> str:
        return self.said(f"{self.character}: usurp command of {self.unit}")


@dataclass(kw_only=True, slots=True)
class Snipe(Action):
    """The unit's action if its commander shoots, and otherwise a sorcerer's own attack."""

    do: Literal["snipe"] = "snipe"
    character: str
    victim: str

    def __str__(self) -> str:
        return self.said(f"{self.character}: snipe at {self.victim}")


@dataclass(kw_only=True, slots=True)
class Use(Action):
    """A Charm or a spell. For one that moves the unit, the point is where to."""

    do: Literal["use"] = "use"
    character: str
    charm: str
    target: str | None = None

    def __str__(self) -> str:
        words = f"{self.character}: use {self.charm}"
        return self.said(f"{words} on {self.target}" if self.target else words)


@dataclass(kw_only=True, slots=True)
class Disengage(UnitOrder):
    do: Literal["disengage"] = "disengage"

    def __str__(self) -> str:
        return f"{self.unit}: disengage"


@dataclass(kw_only=True, slots=True)
class OwnAttack(UnitOrder):
    do: Literal["own attack"] = "own attack"
    character: str
    target: str

    def __str__(self) -> str:
        return f"{self.character}: attack {self.target}"


@dataclass(kw_only=True, slots=True)
class Challenge(UnitOrder):
    do: Literal["challenge"] = "challenge"
    character: str
    rival: str

    def __str__(self) -> str:
        return f"{self.character}: challenge {self.rival} to a duel"


@dataclass(kw_only=True, slots=True)
class ChangeRole(UnitOrder):
    do: Literal["change role"] = "change role"
    character: str

    def __str__(self) -> str:
        return f"{self.character}: change between hero and sorcerer"


@dataclass(kw_only=True, slots=True)
class Leave(UnitOrder):
    do: Literal["leave"] = "leave"
    character: str

    def __str__(self) -> str:
        return f"{self.character}: leave {self.unit} alone"


@dataclass(kw_only=True, slots=True)
class Done(UnitOrder):
    """Ends the turn for everyone in the unit or, with a character, gives up only that one's attack."""

    do: Literal["done"] = "done"
    character: str | None = None

    def __str__(self) -> str:
        return f"{self.character}: hold back" if self.character else f"{self.unit}: end the turn"


@dataclass(kw_only=True, slots=True)
class Strike(Order):
    do: Literal["strike"] = "strike"
    character: str

    def __str__(self) -> str:
        return f"{self.character}: strike"


@dataclass(kw_only=True, slots=True)
class Yield(Order):
    do: Literal["yield"] = "yield"
    character: str

    def __str__(self) -> str:
        return f"{self.character}: yield"


@dataclass(kw_only=True, slots=True)
class Stunt(Order):
    """Never listed, since only a person at the table can tell one."""

    do: Literal["stunt"] = "stunt"
    character: str

    def __str__(self) -> str:
        return f"{self.character}: try a stunt"


@dataclass(kw_only=True, slots=True)
class SetAnswer(Order):
    """Never listed, and given on any turn."""

    do: Literal["standing answer"] = "standing answer"
    character: str
    charm: str
    answer: Annotated[StandingAnswer, Keyword("standing answer")]

    def __str__(self) -> str:
        return f"{self.character}, {self.charm}: {self.answer}"


@dataclass(kw_only=True, slots=True)
class Commit(Order):
    gm_only: ClassVar[bool] = True
    do: Literal["commit"] = "commit"
    unit: str

    def __str__(self) -> str:
        return f"{self.unit}: take the field now"


AnyOrder = (
    Attack | Guard | Aim | Charge | ChangeFormation | Rally | Reform | Merge | Split | Usurp | Snipe | Use
    | Disengage | OwnAttack | Challenge | ChangeRole | Leave | Done | Strike | Yield | Stunt | SetAnswer | Commit
)  # fmt: skip
