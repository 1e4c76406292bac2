from dataclasses import dataclass
from typing import Literal

from skirmish.state import Skirmish, Unit
from wartable.kit import Forbidden, Order, named


@dataclass(kw_only=True)
class Attack(Order):
    do: Literal["strike", "charge"]
    unit: str
    target: str

    def __str__(self) -> str:
        return f"{self.do.capitalize()} {self.target}"


@dataclass(kw_only=True)
class Guard(Order):
    do: Literal["guard"] = "guard"

    def __str__(self) -> str:
        return "Guard"


def within_reach(state: Skirmish, unit: Unit) -> list[Unit]:
    enemies = state.army(1 - unit.side)
    line = [enemy for enemy in enemies if not enemy.card.archers]
    return line if line and not unit.card.archers else enemies


def orders(state: Skirmish) -> list[Attack | Guard]:
    unit = state.acting
    listed: list[Attack | Guard] = []
    for target in within_reach(state, unit):
        listed.append(Attack(do="strike", unit=unit.name, target=target.name))
        if not unit.card.archers:
            listed.append(Attack(do="charge", unit=unit.name, target=target.name))
    return [*listed, Guard()]


def check(state: Skirmish, order: Attack | Guard) -> None:
    unit = state.acting
    if isinstance(order, Guard):
        return
    if order.unit != unit.name:
        raise Forbidden(f"It is the turn of {unit.name}.")
    if order.do == "charge" and unit.card.archers:
        raise Forbidden("Archers do not charge.")
    enemies = {enemy.name: enemy for enemy in state.army(1 - unit.side)}
    if named("target", order.target, enemies) not in within_reach(state, unit):
        raise Forbidden("Archers are out of reach while their line holds.")
