"""Everything that can be ordered or declared. The foray's orders are in its own folder."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from wartable.kit import Keyword, Name, Order, signed
from wartable.rulesets.foray5e.model.figures import Bonus, Stat
from wartable.rulesets.foray5e.model.foray_orders import ForayOrder
from wartable.rulesets.foray5e.model.scenario import Edge, Effect

# Declarations


@dataclass(slots=True)
class LeadUnit(Order):
    hero: str
    unit: str
    effect: Annotated[Effect, Keyword("effect")]
    target: str | None = None
    do: Literal["lead"] = "lead"

    def __str__(self) -> str:
        at = f" at {self.target}" if self.target else ""
        return f"{self.hero} leads {self.unit}: {self.effect}{at}"


@dataclass(slots=True)
class MakeForay(Order):
    target: str
    hero: str | None = None  # the whole party
    do: Literal["foray"] = "foray"

    def __str__(self) -> str:
        return f"{self.hero or 'The whole party'} makes the foray against {self.target}"


@dataclass(slots=True)
class StandAside(Order):
    hero: str
    do: Literal["stand aside"] = "stand aside"

    def __str__(self) -> str:
        return f"{self.hero} neither leads nor forays"


@dataclass(slots=True)
class Ready(Order):
    do: Literal["ready"] = "ready"

    def __str__(self) -> str:
        return "Go on with these declarations"


# The armies


@dataclass(slots=True)
class Attack(Order):
    unit: str
    target: str
    do: Literal["attack", "charge"] = "attack"

    def __str__(self) -> str:
        return f"{self.unit}: {self.do} {self.target}"


@dataclass(slots=True)
class Custom(Order):
    unit: str
    order: str
    target: str | None = None
    do: Literal["custom"] = "custom"

    def __str__(self) -> str:
        return f"{self.unit}: use {self.order}" + (f" on {self.target}" if self.target else "")


@dataclass(slots=True)
class Sap(Order):
    unit: str
    target: str
    do: Literal["sap"] = "sap"

    def __str__(self) -> str:
        return f"{self.unit}: sap {self.target}"


@dataclass(slots=True)
class Disengage(Order):
    unit: str
    do: Literal["disengage"] = "disengage"

    def __str__(self) -> str:
        return f"{self.unit}: try to disengage"


@dataclass(slots=True)
class Feed(Order):
    unit: str
    do: Literal["feed"] = "feed"

    def __str__(self) -> str:
        return f"{self.unit}: feed"


@dataclass(slots=True)
class Hold(Order):
    ends_for_the_side: ClassVar[bool] = True
    do: Literal["hold"] = "hold"

    def __str__(self) -> str:
        return "Give no more orders this round"


@dataclass(slots=True)
class NextSide(Order):
    side: str
    do: Literal["next"] = "next"

    def __str__(self) -> str:
        return f"The next order goes to {self.side}"


# The GM's own


@dataclass(slots=True)
class Commit(Order):
    gm_only: ClassVar[bool] = True
    unit: str
    do: Literal["commit"] = "commit"

    def __str__(self) -> str:
        return f"{self.unit}: take the field now"


@dataclass(slots=True)
class Modify(Order):
    gm_only: ClassVar[bool] = True
    unit: str
    stat: Annotated[Stat, Keyword("stat")]
    label: Name = "GM"
    amount: Bonus = 0
    edge: Edge | None = None
    terrain: bool = False
    do: Literal["modify"] = "modify"

    def __str__(self) -> str:
        return f"{self.label}: {self.edge or signed(self.amount)} on {self.stat} for {self.unit}"


@dataclass(slots=True)
class Lift(Order):
    gm_only: ClassVar[bool] = True
    unit: str
    label: str
    do: Literal["lift"] = "lift"

    def __str__(self) -> str:
        return f"Lift {self.label} from {self.unit}"


Declaration = LeadUnit | MakeForay | StandAside | Ready
UnitOrder = Attack | Custom | Sap | Disengage | Feed
Override = Commit | Modify | Lift
AnyOrder = Declaration | UnitOrder | Hold | NextSide | ForayOrder | Override
