"""Everything that can be ordered or declared."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wartable.core.dice import Dice
from wartable.core.model import Count, Keyword, Name
from wartable.core.state import Order
from wartable.core.words import counted, listed, signed
from wartable.rulesets.foray5e.prepare.figures import Bonus, Few, Score, Several, Stat
from wartable.rulesets.foray5e.prepare.scenario import Edge, Effect
from wartable.rulesets.foray5e.prepare.stat_block import Ability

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
        return f"{self.unit} {self.do}s {self.target}"


@dataclass(slots=True)
class Custom(Order):
    unit: str
    order: str
    target: str | None = None
    do: Literal["custom"] = "custom"

    def __str__(self) -> str:
        return f"{self.unit} uses {self.order}" + (f" on {self.target}" if self.target else "")


@dataclass(slots=True)
class Sap(Order):
    unit: str
    target: str
    do: Literal["sap"] = "sap"

    def __str__(self) -> str:
        return f"{self.unit} saps {self.target}"


@dataclass(slots=True)
class Disengage(Order):
    unit: str
    do: Literal["disengage"] = "disengage"

    def __str__(self) -> str:
        return f"{self.unit} tries to disengage"


@dataclass(slots=True)
class Feed(Order):
    unit: str
    do: Literal["feed"] = "feed"

    def __str__(self) -> str:
        return f"{self.unit} feeds"


@dataclass(slots=True)
class Hold(Order):
    do: Literal["hold"] = "hold"

    def __str__(self) -> str:
        return "Give no more orders this round"


@dataclass(slots=True)
class NextSide(Order):
    side: str
    do: Literal["next"] = "next"

    def __str__(self) -> str:
        return f"The next order goes to {self.side}"


# The foray. Whoever's turn it is acts.


@dataclass(slots=True)
class Strike(Order):
    target: str
    attack: str | None = None  # the first in the stat block
    times: Several = 1
    edge: Edge | None = None
    do: Literal["strike"] = "strike"

    def __str__(self) -> str:
        return f"{self.attack or 'Attack'} against {self.target}" + (f", {self.times} times" if self.times > 1 else "")


@dataclass(slots=True)
class ForceSave(Order):
    dc: Score
    name: Name = "Save effect"
    save: Annotated[Ability, Keyword("save")] = "Dexterity"
    targets: Annotated[list[str], Field(max_length=40)] = field(default_factory=list)
    minions: Few = 0  # how many of them are caught in it
    damage: Dice | None = None
    half: bool = True
    condition: Name | None = None
    do: Literal["save effect"] = "save effect"

    def __str__(self) -> str:
        return f"{self.name} against {listed([*self.targets, *(['the minions'] if self.minions else [])])}"


Cause = Literal["hit", "failed save", "passed save", "miss", "no roll"]


@dataclass(slots=True)
class Enter(Order):
    """What came of something that the table resolved itself."""

    target: str
    damage: Count = 0
    cause: Annotated[Cause, Keyword("cause")] = "hit"
    minions: Several = 1
    do: Literal["enter"] = "enter"

    def __str__(self) -> str:
        return f"{self.target}: {self.damage} damage ({self.cause})"


@dataclass(slots=True)
class Heal(Order):
    target: str
    amount: Dice
    do: Literal["heal"] = "heal"

    def __str__(self) -> str:
        return f"Heal {self.target} for {self.amount}"


@dataclass(slots=True)
class Condition(Order):
    target: str
    condition: Name
    do: Literal["condition", "end condition"] = "condition"

    def __str__(self) -> str:
        return f"{self.target} is {'now' if self.do == 'condition' else 'no longer'} {self.condition}"


@dataclass(slots=True)
class Spend(Order):
    hero: str
    ability: str
    do: Literal["spend"] = "spend"

    def __str__(self) -> str:
        return f"{self.hero} uses {self.ability}"


@dataclass(slots=True)
class Summon(Order):
    do: Literal["summon"] = "summon"

    def __str__(self) -> str:
        return "Summon reinforcements"


@dataclass(slots=True)
class Withdraw(Order):
    do: Literal["withdraw"] = "withdraw"

    def __str__(self) -> str:
        return "Withdraw from the foray"


@dataclass(slots=True)
class EndTurn(Order):
    do: Literal["end turn"] = "end turn"

    def __str__(self) -> str:
        return "End the turn"


@dataclass(slots=True)
class Rush(Order):
    hero: str
    hit_dice: Few = 0
    recharge: str | None = None
    do: Literal["victory rush"] = "victory rush"

    def __str__(self) -> str:
        recharge = f" and recharges {self.recharge}" if self.recharge else ""
        return f"{self.hero} spends {counted(self.hit_dice, 'hit die', 'hit dice')}{recharge}"


# The GM's own


@dataclass(slots=True)
class Commit(Order):
    gm_only: ClassVar[bool] = True
    unit: str
    do: Literal["commit"] = "commit"

    def __str__(self) -> str:
        return f"{self.unit} takes the field now"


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
TurnOrder = Strike | ForceSave | Summon | Withdraw | EndTurn
Record = Enter | Heal | Condition | Spend
Override = Commit | Modify | Lift
AnyOrder = Declaration | UnitOrder | Hold | NextSide | TurnOrder | Record | Rush | Override
