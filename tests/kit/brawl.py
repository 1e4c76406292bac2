"""The least that a ruleset can be: the required parts, one class of order, and a field with no default."""

from dataclasses import dataclass
from typing import Literal

from wartable import kit


class Gang(kit.UnitSpec):
    heads: kit.Count


@dataclass(kw_only=True)
class Brawl(kit.State):
    gangs: dict[str, kit.Standing]


@dataclass(kw_only=True)
class Punch(kit.Order):
    do: Literal["punch"] = "punch"
    target: str

    def __str__(self):
        return f"Punch {self.target}"


def deploy(spec):
    gangs = {
        gang.name: kit.Standing(gang.name, number, strength=gang.heads, full=gang.heads)
        for number, side in enumerate(spec.sides)
        for gang in side.units
    }
    return Brawl(sides=(spec.sides[0].name, spec.sides[1].name), turn=0, gangs=gangs)


def orders(state):
    return [Punch(target=gang.name) for gang in state.gangs.values() if gang.alive and gang.side != state.turn]


def check(state, order):
    if order not in orders(state):
        raise kit.Forbidden("Punch an enemy that is on its feet.")


def apply(state, order, fate):
    puncher = next(gang for gang in state.gangs.values() if gang.alive and gang.side == state.turn)
    target = state.gangs[order.target]
    left = max(0, target.strength - fate.total(kit.Total("Punch"), puncher, kit.Dice((6,))))
    state.gangs[target.name] = target._replace(strength=left, alive=left > 0)
    if not left:
        fate.signal(kit.Falls(target.name))
    state.turn = 1 - state.turn


PARTS = {
    "name": "brawl",
    "title": "Brawl",
    "spec_type": kit.ScenarioSpec[kit.SideSpec[Gang]],
    "unit_type": Gang,
    "state_type": Brawl,
    "order_type": Punch,
    "deploy": deploy,
    "orders": orders,
    "check": check,
    "apply": apply,
    "standings": lambda state: list(state.gangs.values()),
}
RULESET = kit.Ruleset(**PARTS)
