"""The orders, as they are posted."""

from dataclasses import dataclass
from typing import Annotated, ClassVar, Literal

from pydantic import BeforeValidator, Field

from wartable.kit import Order, Point
from wartable.rulesets.warfare4e.model.scenario import pair

MOST_WAYPOINTS = 24
Square = Annotated[Point, BeforeValidator(pair)]
Waypoints = Annotated[tuple[Square, ...], Field(max_length=MOST_WAYPOINTS)]


def _square(point: Point) -> str:
    return f"{point[0]}, {point[1]}"


@dataclass(slots=True)
class Move(Order):
    do: Literal["march", "double-time", "shift", "disembark"]
    unit: str
    to: Square
    via: Waypoints | None = None

    def __str__(self) -> str:
        return f"{self.do.title()} to {_square(self.to)}"


@dataclass(slots=True)
class Attack(Order):
    do: Literal["attack", "shoot", "escalade"]
    unit: str
    target: str

    def __str__(self) -> str:
        return f"{'Shoot at' if self.do == 'shoot' else self.do.title()} {self.target}"


@dataclass(slots=True)
class Charge(Order):
    unit: str
    target: str
    to: Square | None = None  # the best square next to the target
    via: Waypoints | None = None
    do: Literal["charge"] = "charge"

    def __str__(self) -> str:
        return f"Charge {self.target}"


@dataclass(slots=True)
class UsePower(Order):
    unit: str
    power: str
    target: str | None = None
    at: Square | None = None  # for an area
    do: Literal["power"] = "power"

    def __str__(self) -> str:
        if self.at:
            return f"{self.power} at {_square(self.at)}"
        return f"{self.power} on {self.target}" if self.target else self.power


@dataclass(slots=True)
class Occupy(Order):
    do: Literal["fortify", "take control"]
    unit: str
    target: str

    def __str__(self) -> str:
        return f"{'Fortify in' if self.do == 'fortify' else 'Take control of'} {self.target}"


@dataclass(slots=True)
class EndTurn(Order):
    unit: str
    do: Literal["end turn"] = "end turn"

    def __str__(self) -> str:
        return "End the turn"


@dataclass(slots=True)
class SwapMercenary(Order):
    """Understood, so that its refusal can name the rule."""

    unit: str = ""
    mercenary: str = ""
    to: str = ""
    do: Literal["swap mercenary"] = "swap mercenary"

    def __str__(self) -> str:
        return f"Move {self.mercenary} to {self.to}"


@dataclass(slots=True)
class Arrive(Order):
    gm_only: ClassVar[bool] = True
    unit: str
    do: Literal["arrive"] = "arrive"

    def __str__(self) -> str:
        return f"Bring {self.unit} onto the field now"


AnyOrder = Move | Attack | Charge | UsePower | Occupy | EndTurn | SwapMercenary | Arrive
