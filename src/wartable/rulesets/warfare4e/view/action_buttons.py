"""The acting unit's actions and powers, each with the reason if it cannot be taken now."""

from collections.abc import Iterator
from dataclasses import dataclass

from wartable.rulesets.warfare4e.prepare.printed import describe
from wartable.rulesets.warfare4e.rules.action_types import COSTS, why_not_act
from wartable.rulesets.warfare4e.rules.catalogue import Power
from wartable.rulesets.warfare4e.rules.listing import action_orders, power_orders
from wartable.rulesets.warfare4e.rules.movement import Mover
from wartable.rulesets.warfare4e.rules.powers import why_not_use
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit

MOVES = ("march", "double-time", "shift", "disembark")
_DOES = {
    "attack": "A melee basic attack on an adjacent enemy.",
    "shoot": "A ranged basic attack. It provokes.",
    "charge": "Up to its speed, closer with each step, then a melee attack at +1. Only free actions may follow.",
    "escalade": "A basic attack on an adjacent enemy fortification. On a hit it is besieged.",
    "march": "Up to its speed. It provokes.",
    "double-time": "Up to its speed + 2. It provokes, and grants combat advantage until its next turn.",
    "shift": "One square, without provoking.",
    "fortify": "Enter an adjacent fortification or transport.",
    "disembark": "Leave for a free square beside it.",
    "take control": "The company leaves play, and the siege equipment returns at full HP on its side.",
}


@dataclass
class Action:
    key: str  # in the query string
    name: str
    cost: str
    does: str
    refusal: str | None
    power: Power | None = None


def _in_question(state: Battlefield, unit: Unit, verb: str) -> bool:
    """Whether a player might look for an action that cannot be taken now, and should be told why not."""
    card = unit.card
    hosts = [host for side in (0, 1) for host in state.fighting(side) if host.card.capacity]
    walls = any(host.card.kind == "fortification" and host.side != unit.side for host in hosts)
    return {
        "attack": card.kind == "company",
        "charge": card.kind == "company",
        "shoot": card.fights and card.range > 1,
        "escalade": card.kind == "company" and walls,
        "fortify": card.fights and bool(hosts) and not unit.inside,
        "disembark": bool(unit.inside),
        "take control": False,
    }.get(verb, True)


def action_buttons(mover: Mover) -> Iterator[Action]:
    state, unit = mover.state, mover.unit
    for verb, cost in COSTS.items():
        refusal = why_not_act(state, unit, verb)
        if not refusal and not any(action_orders(mover, verb)):
            refusal = "There is nowhere to go." if verb in MOVES else "No target is within reach."
        if not refusal or _in_question(state, unit, verb):
            yield Action(verb, verb.title() if verb in MOVES else verb.capitalize(), cost, _DOES[verb], refusal)
    for power in state.powers(unit):
        if power.passive:
            continue
        refusal = why_not_use(state, unit, power)
        if not refusal and not any(power_orders(state, unit, power)):
            refusal = "No target is within reach."
        cost = f"{power.action}, encounter" if power.usage == "encounter" else power.action
        yield Action(f"power {power.name}", power.name, cost, describe(unit.card, power), refusal, power)
