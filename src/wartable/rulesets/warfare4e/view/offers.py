"""What the acting unit's player is offered."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, cast

from wartable.kit import Grid, Point, listed, squares_of
from wartable.rulesets.warfare4e.model.catalogue import RANGED, Power
from wartable.rulesets.warfare4e.model.orders import MOST_WAYPOINTS, AnyOrder, Attack, Charge, Move, Occupy, UsePower
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.prepare.printed import describe
from wartable.rulesets.warfare4e.rules.action_types import COSTS, can_pay, why_not_act
from wartable.rulesets.warfare4e.rules.basic_attacks import granted_attacks
from wartable.rulesets.warfare4e.rules.charge import charge_route, landings
from wartable.rulesets.warfare4e.rules.listing import action_orders, move_area, power_orders
from wartable.rulesets.warfare4e.rules.movement import Mover, route
from wartable.rulesets.warfare4e.rules.opportunity_attacks import provoked_by_power, would_react
from wartable.rulesets.warfare4e.rules.powers import why_not_use
from wartable.rulesets.warfare4e.rules.targets import aim_range, aims, area_of, caught

# The acting unit's actions and powers, each with the reason if it cannot be taken now.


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


# The order that each square and each target would give.


MOST_AIMS = 6  # buttons for an area. Any other square is picked on the map.


def outline(grid: Grid, area: int) -> str:
    """An area as an SVG path, a square to the unit."""
    runs = []
    for y in range(grid.height):
        row = f"{area >> y * grid.stride & (1 << grid.width) - 1:b}"[::-1]
        runs += [f"M{run.start()} {y}h{len(run[0])}v1h-{len(run[0])}z" for run in re.finditer("1+", row)]
    return "".join(runs)


def _cautions(state: Battlefield, unit: Unit, power: Power, targets: list[Unit]) -> list[str]:
    """What is allowed, but seldom meant."""
    friends = [target.name for target in targets if target.side == unit.side] if power.hit else []
    cautions = [f"Strikes its own side: {listed(friends)}"] * bool(friends)
    for result, other in [(power.itself, unit), *((power.effect, target) for target in targets)]:
        if result and result.basic_attack and not result.shift and not granted_attacks(state, other):
            cautions.append(f"{other.name} would have nobody to attack")
        if result and result.heal and other.side == unit.side and other.hp == other.card.hp:
            cautions.append(f"{other.name} would regain nothing")
    return cautions


@dataclass
class Offer:
    """An order, and what to show of it beforehand."""

    order: AnyOrder
    kind: str  # the verb, "target" or "aim"
    target: str = ""
    square: Point | None = None
    path: list[Point] = field(default_factory=list)
    area: str = ""
    provokes: list[str] = field(default_factory=list)
    attacks: list[tuple[str, AnyOrder]] = field(default_factory=list)  # each target, and the order that has its odds
    label: str = ""  # of its button, if not the order's own words
    cautions: list[str] = field(default_factory=list)
    trades: bool = False  # it costs the standard action, for want of a lesser one

    @property
    def warning(self) -> str:
        provokes = [f"Provokes {listed(self.provokes)}"] * bool(self.provokes)
        return ". ".join(provokes + self.cautions + ["Uses up the standard action"] * self.trades)


class Offers:
    """With no action picked, each square and each target has its likeliest order, so that one click gives it."""

    def __init__(self, state: Battlefield, unit: Unit, picked: str, via: str) -> None:
        self._state, self._unit, self._mover = state, unit, Mover(state, unit)
        self._attacks: dict[object, AnyOrder] = {}  # so that odds are worked out once, however many squares share them
        self.actions = list(action_buttons(self._mover))
        self.picked = next((each for each in self.actions if each.key == picked and not each.refusal), None)
        points = [(int(x), int(y)) for x, y in re.findall(r"(\d{1,3}),(\d{1,3})", via)[:MOST_WAYPOINTS]]
        self.via = tuple(point for point in points if state.grid.has(point))
        self.range = ""
        chosen = (
            [self.picked] if self.picked else [each for each in self.actions if not each.refusal and not each.power]
        )
        offers = [replace(offer, trades=self._trades(action)) for action in chosen for offer in self._offers(action)]
        self.targets = [offer for offer in offers if offer.square is None] + self._best_aims(offers)
        self.squares = self._likeliest([offer for offer in offers if offer.square])

    def _trades(self, action: Action) -> bool:
        cost = action.power.action if action.power else action.cost
        return cost in ("move", "minor") and not can_pay(self._state, cost, "standard")

    def _attack(self, order: AnyOrder, target: str, *differences: object) -> tuple[str, AnyOrder]:
        return target, self._attacks.setdefault((order.do, target, *differences), order)

    def _walking(self, order: Move | Charge, kind: str) -> Offer | None:
        """None where the waypoints put it out of reach."""
        steps = route(self._mover, order) if isinstance(order, Move) else charge_route(self._mover, order)
        if steps is None:
            return None
        path = [self._state.grid.point(square) for square in [self._unit.at, *steps]]
        provoked = [] if order.do == "shift" else self._mover.provoked_by(steps)
        return Offer(order, kind, path=path, provokes=[enemy.name for enemy in provoked])

    def _moves(self, verb: str) -> Iterator[Offer]:
        name, grid = self._unit.name, self._state.grid
        area = move_area(self._mover, verb)
        if verb == "double-time" and not self.picked and not self.via:
            area &= ~self._mover.reach("march")
        for point in map(grid.point, squares_of(area)):
            if verb == "disembark":
                yield Offer(Move("disembark", name, point), verb, square=point)
            elif offer := self._walking(Move(cast(Any, verb), name, point, self.via or None), verb):
                yield replace(offer, square=point)

    def _charges(self, order: Charge) -> Iterator[Offer]:
        """With Charge picked, a square next to a target ends the charge there."""
        state, order = self._state, replace(order, via=self.via or None)
        area = landings(self._mover, state.units[order.target]) if self.picked else 0
        for point in [None, *map(state.grid.point, squares_of(area))]:
            if offer := self._walking(each := replace(order, to=point), "charge" if point else "target"):
                attacks = [self._attack(each, order.target, offer.path[-1])]
                yield replace(offer, target=order.target, square=point, attacks=attacks)

    def _provoked(self, power: Power) -> list[str]:
        return [enemy.name for enemy in provoked_by_power(self._state, self._unit, power)]

    def _area(self, power: Power, order: UsePower, aim: int) -> Offer:
        state, unit = self._state, self._unit
        struck = caught(state, unit, power, aim) if power.area else []
        names = [other.name for other in struck]
        obeys_mark = any(effect.what == "marked" and effect.by in names for effect in unit.effects)
        attacks = [self._attack(replace(order, target=name), name, obeys_mark) for name in names]
        area = outline(state.grid, area_of(state, unit, power, aim)) if power.area else ""
        provokes, cautions = self._provoked(power), _cautions(state, unit, power, struck)
        return Offer(order, "aim", square=order.at, area=area, provokes=provokes, attacks=attacks, cautions=cautions)

    def _uses(self, power: Power) -> Iterator[Offer]:
        state, unit = self._state, self._unit
        if power.aimed == "nothing":
            offer = self._area(power, UsePower(unit.name, power.name), unit.at)
            self.range = offer.area
            yield offer
            return
        self.range = outline(state.grid, aim_range(state, unit, power))
        if power.aimed == "unit":
            for order in power_orders(state, unit, power):
                name, provokes = order.target or "", self._provoked(power)
                attacks, cautions = [self._attack(order, name)], _cautions(state, unit, power, [state.units[name]])
                yield Offer(order, "target", name, provokes=provokes, attacks=attacks, cautions=cautions)
        else:
            for aim in aims(state, unit, power):
                if caught(state, unit, power, aim):
                    yield self._area(power, UsePower(unit.name, power.name, at=state.grid.point(aim)), aim)

    def _offers(self, action: Action) -> Iterator[Offer]:
        state, unit, verb = self._state, self._unit, action.key
        if action.power:
            yield from self._uses(action.power)
        elif verb in MOVES:
            yield from self._moves(verb)
        else:
            if verb == "shoot" and self.picked:
                self.range = outline(state.grid, aim_range(state, unit, RANGED))
            provokes = [enemy.name for enemy in would_react(state, unit)] if verb == "shoot" else []
            for order in action_orders(self._mover, verb):
                if isinstance(order, Charge):
                    yield from self._charges(order)
                elif isinstance(order, Attack | Occupy):
                    attacks = [self._attack(order, order.target)] if isinstance(order, Attack) else []
                    yield Offer(order, "target", order.target, provokes=provokes, attacks=attacks)

    def _best_aims(self, offers: list[Offer]) -> list[Offer]:
        """A button for each set of units that an area can catch: most of those it is for, and fewest of the rest."""
        power = self.picked.power if self.picked else None
        wanted = self._unit.side if power and power.target == "ally" else 1 - self._unit.side
        ways = {tuple(name for name, _ in each.attacks): each for each in offers if each.kind == "aim" and each.square}

        def merit(names: tuple[str, ...]) -> int:
            return sum(1 if self._state.units[name].side == wanted else -1 for name in names)

        best = sorted(ways, key=lambda names: (-merit(names), len(names)))[:MOST_AIMS]
        return [replace(ways[names], label=f"Catch {listed(names)}") for names in best]

    def _likeliest(self, offers: list[Offer]) -> list[Offer]:
        """A march before a Double-Time, and a shift where a march would provoke."""
        chosen: dict[Point | None, Offer] = {}
        for offer in offers:
            rival = chosen.get(offer.square)
            if rival is None or (offer.kind == "shift" and rival.provokes):
                chosen[offer.square] = offer
        return list(chosen.values())
