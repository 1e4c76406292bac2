"""All that a ruleset of someone else's imports. Every name here is public for good."""

from pydantic import Field

from wartable.core.campaigning import Campaigning, Dealing
from wartable.core.dials import Dial, dial
from wartable.core.dice import Check, Dice, Pool, Total
from wartable.core.fate import Choice, Fate
from wartable.core.faults import Fault, Forbidden, named
from wartable.core.model import Count, Number
from wartable.core.muster import Block, Muster, PrintedCard
from wartable.core.ruleset import Blow, Ruleset
from wartable.core.scenario import ScenarioSpec, SideSpec, UnitSpec
from wartable.core.seat import Seat
from wartable.core.signals import Arrives, Falls, Merges
from wartable.core.standing import ON_CUE, Standing
from wartable.core.state import Order, Outcome, State

__all__ = [
    "ON_CUE",
    "Arrives",
    "Block",
    "Blow",
    "Campaigning",
    "Check",
    "Choice",
    "Count",
    "Dealing",
    "Dial",
    "Dice",
    "Falls",
    "Fate",
    "Fault",
    "Field",
    "Forbidden",
    "Merges",
    "Muster",
    "Number",
    "Order",
    "Outcome",
    "Pool",
    "PrintedCard",
    "Ruleset",
    "ScenarioSpec",
    "Seat",
    "SideSpec",
    "Standing",
    "State",
    "Total",
    "UnitSpec",
    "dial",
    "named",
]
