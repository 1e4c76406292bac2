"""The foray's orders. Whoever's turn it is acts, unless `by` names another."""

from dataclasses import dataclass, field
from typing import Annotated, ClassVar, Literal

from pydantic import Field

from wartable.kit import AsTyped, Count, Dice, Keyword, Name, Order, counted, listed
from wartable.rulesets.foray5e.model.figures import Bonus, Few, Score, Several
from wartable.rulesets.foray5e.model.scenario import Edge, Percent, Way
from wartable.rulesets.foray5e.model.stat_block import Ability, Ending, TypeOfDamage

Cause = Literal["hit", "failed save", "passed save", "miss", "no roll"]
Save = Annotated[Ability, Keyword("save")]
Ends = Annotated[Ending, Keyword("ending")]
SlotLevel = Annotated[int, Field(ge=1, le=9), AsTyped]
Targets = Annotated[list[str], Field(max_length=40)]


@dataclass(slots=True, kw_only=True)
class Doing(Order):
    by: str | None = None


@dataclass(slots=True, kw_only=True)
class Action(Doing):
    automatic: bool | None = None  # the tactics gave it, so the party's strength counts
    slot: SlotLevel | None = None  # for a spell. Left out, it is the lowest that will do.


def _aimed_at(targets: list[str], minions: int) -> str:
    return listed([*targets, *(["the minions"] if minions else [])])


# What Wartable rolls


@dataclass(slots=True)
class Strike(Action):
    target: str
    attack: str | None = None  # the first in the stat block
    times: Several = 1
    edge: Edge | None = None
    afar: bool | None = None  # from more than 5 feet away
    do: Literal["strike"] = "strike"

    def __str__(self) -> str:
        return f"{self.attack or 'Attack'} against {self.target}" + (f", {self.times} times" if self.times > 1 else "")


@dataclass(slots=True)
class ForceSave(Action):
    """What is left as None comes from the stat block's effect of that name, if it has one."""

    dc: Score
    name: Name = "Save effect"
    save: Save = "Dexterity"
    targets: Targets = field(default_factory=list)
    minions: Few = 0  # how many of them are caught in it
    damage: Dice | None = None
    half: bool = True
    condition: Name | None = None
    damage_type: TypeOfDamage | None = None
    ends: Ends | None = None
    damage_ends: bool | None = None
    concentration: bool | None = None
    lasts: Literal["aura", "zone"] | None = None
    do: Literal["save effect"] = "save effect"

    def __str__(self) -> str:
        return f"{self.name} against {_aimed_at(self.targets, self.minions)}"


@dataclass(slots=True)
class Use(Action):
    """An effect, a feature or a short-rest ability, as it was entered."""

    name: Name
    targets: Targets = field(default_factory=list)
    minions: Few = 0
    do: Literal["use"] = "use"

    def __str__(self) -> str:
        whom = _aimed_at(self.targets, self.minions)
        return f"{self.name} on {whom}" if whom else f"Use {self.name}"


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


# What the table has settled itself


@dataclass(slots=True)
class Enter(Doing):
    target: str
    damage: Count = 0
    cause: Annotated[Cause, Keyword("cause")] = "hit"
    minions: Several = 1
    first_minion: Several | None = None  # counted along the tracker's row
    damage_type: TypeOfDamage | None = None
    nonmagical: bool | None = None
    do: Literal["enter"] = "enter"

    def __str__(self) -> str:
        return f"{self.target}: {self.damage} damage ({self.cause})"


@dataclass(slots=True)
class Heal(Doing):
    target: str
    amount: Dice
    temporary: bool | None = None
    do: Literal["heal"] = "heal"

    def __str__(self) -> str:
        return f"Heal {self.target} for {self.amount}"


@dataclass(slots=True)
class Condition(Doing):
    target: str
    condition: Name
    minions: Several | None = None  # all of them
    ends: Ends | None = None
    save: Save | None = None
    dc: Score | None = None
    damage_ends: bool | None = None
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


# What is changed on a fighter's own row of the tracker. With no `by`, it is that fighter's to give.


@dataclass(slots=True)
class HitPoints(Doing):
    target: str
    change: str  # as it is typed on a health bar: 9, 9 fire, +9 or t9
    do: Literal["hit points"] = "hit points"

    def __str__(self) -> str:
        return f"{self.target}: {self.change}"


@dataclass(slots=True)
class UpOrDown(Doing):
    target: str
    do: Literal["down", "up", "stable"]

    def __str__(self) -> str:
        return f"{self.target} is {self.do}"


@dataclass(slots=True)
class OwnHitPoints(Order):
    target: str
    own: bool = True
    do: Literal["own hit points"] = "own hit points"

    def __str__(self) -> str:
        return f"{self.target if self.own else 'Wartable'} keeps {self.target}’s hit points"


@dataclass(slots=True)
class SetInitiative(Order):
    target: str
    count: Bonus
    do: Literal["initiative"] = "initiative"

    def __str__(self) -> str:
        return f"{self.target} acts on {self.count}"


@dataclass(slots=True)
class Slot(Order):
    """For a spell that the table plays itself, or a slot that it gives back."""

    target: str
    level: SlotLevel
    do: Literal["spend slot", "regain slot"]

    def __str__(self) -> str:
        return f"{self.target} {'spends' if self.do == 'spend slot' else 'regains'} a level {self.level} slot"


@dataclass(slots=True)
class EndEffect(Doing):
    target: str
    name: str  # an aura, a zone, or what the target concentrates on
    do: Literal["end effect"] = "end effect"

    def __str__(self) -> str:
        return f"{self.target} ends {self.name}"


# The GM's own


@dataclass(slots=True)
class ForayOptions(Order):
    """What is left out stays as it is."""

    gm_only: ClassVar[bool] = True
    way: Annotated[Way, Keyword("way")] | None = None
    count_minions: bool | None = None
    party_strength: Percent | None = None
    legendary_by_opponent: bool | None = None
    do: Literal["forays"] = "forays"

    def __str__(self) -> str:
        return "Change how forays are fought"


@dataclass(slots=True)
class EndForay(Order):
    gm_only: ClassVar[bool] = True
    result: Annotated[Literal["won", "lost", "withdrew"], Keyword("result")]
    hit_points: dict[str, Count] | None = None  # what each PC has left, where that is not what Wartable knows
    dead: Targets | None = None
    do: Literal["end foray"] = "end foray"

    def __str__(self) -> str:
        return f"End the foray: {self.result}"


ActionOrder = Strike | ForceSave | Use
TurnOrder = Summon | Withdraw | EndTurn
Record = Enter | Heal | Condition
RowOrder = HitPoints | UpOrDown | OwnHitPoints | SetInitiative | Slot | EndEffect
ForayOrder = ActionOrder | TurnOrder | Record | RowOrder | Spend | Rush | ForayOptions | EndForay
