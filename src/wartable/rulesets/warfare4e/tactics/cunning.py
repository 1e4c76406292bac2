"""The cunning opponent."""

from collections.abc import Iterator
from functools import cached_property
from itertools import islice
from math import inf
from typing import Literal

from wartable.kit import Aims, Tactic, Weights, aims_of, covers, cunning_weights, only, squares_of
from wartable.rulesets.warfare4e.model.orders import AnyOrder, Attack, Charge, EndTurn, Move, UsePower
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.action_types import can_pay, why_not_act, why_not_afford
from wartable.rulesets.warfare4e.rules.charge import landings
from wartable.rulesets.warfare4e.rules.combat_advantage import flanking_squares, threatens
from wartable.rulesets.warfare4e.rules.movement import Mover, allowance
from wartable.rulesets.warfare4e.rules.opportunity_attacks import would_react
from wartable.rulesets.warfare4e.rules.squares import lanes
from wartable.rulesets.warfare4e.tactics.attacks import DECISIVE, hit_point_worth, melee_worth, stake, usual_damage
from wartable.rulesets.warfare4e.tactics.garrisons import go_in
from wartable.rulesets.warfare4e.tactics.marching import (
    enemies_to_chase,
    head_for,
    near_any,
    outdoes_a_charge,
    quarry_of,
)
from wartable.rulesets.warfare4e.tactics.objectives import NO_DUTY, duty_of, errand_of, post_of, reach_of
from wartable.rulesets.warfare4e.tactics.steady import Candidates, attacks_from_here, best_of, steady

# How the cunning opponent weighs a whole turn: where to move, whom to strike, and whether to charge.


TARGETS_WEIGHED = 3


class Assault:
    """One unit's turn, with its standard action unspent. A plan of two orders is given by its first."""

    def __init__(self, state: Battlefield, unit: Unit, weights: Weights, post: int = 0) -> None:
        """With a `post`, it attacks only from inside that area."""
        self.post = post or state.grid.everywhere
        self.state, self.unit, self.weights = state, unit, weights
        self.engaged = bool(would_react(state, unit))
        self.move: Literal["shift", "march"] = "shift" if self.engaged else "march"  # whichever provokes nobody
        self.farthest = allowance(unit, self.move) + allowance(unit, "charge")
        self._priorities: dict[str, float] = {}

    def best(self, enemies: list[Unit], *, waiting: bool = False) -> AnyOrder | None:
        """While its side is `waiting`, it goes out only to an enemy that enough of its allies could strike too."""
        state, unit = self.state, self.unit
        options: Candidates = []
        for worth, order in attacks_from_here(state, unit) if covers(self.post, unit.at) else ():
            target = state.units.get(getattr(order, "target", None) or "")
            options.append((worth * self._priority(target) if target else worth, order))
        if unit.card.artillery or unit.besieging or why_not_act(state, unit, "charge"):
            return best_of(options)
        options = [(worth - self._risk(unit.at), order) for worth, order in options if worth > 0]
        reach = state.within(unit, self.farthest + 1)
        near = [enemy for enemy in enemies if reach & state.within(enemy, 0)]
        if waiting:
            near = [enemy for enemy in near if self._support(enemy) >= self.weights["support"]]
        near.sort(key=lambda enemy: hit_point_worth(state, unit, enemy) * self._priority(enemy), reverse=True)
        weighed = filter(None, (list(self._plans(enemy)) for enemy in near))
        for plans in islice(weighed, TARGETS_WEIGHED):
            options += plans
        return best_of(options, least=-inf)

    @cached_property
    def _mover(self) -> Mover:
        return Mover(self.state, self.unit)

    @cached_property
    def _stops(self) -> int:
        """Where it can go, and still attack."""
        if not can_pay(self.state, "move", "standard") or self.unit.hindered("one action"):
            return 0
        return self._mover.reach(self.move, self._mover.danger())

    @cached_property
    def _threats(self) -> list[Unit]:
        """The companies that could strike it on its way, or where it ends up."""
        near = self.state.fighting_in(self.state.within(self.unit, self.farthest + 1), 1 - self.unit.side)
        return [enemy for enemy in near if threatens(enemy)]

    @cached_property
    def _allies_reach(self) -> list[int]:
        allies = self.state.fighting(self.unit.side)
        return [reach_of(self.state, ally) for ally in allies if ally.card.fights and ally is not self.unit]

    def _support(self, target: Unit) -> float:
        """The share of its allies that could strike it too."""
        squares, reaches = self.state.within(target, 0), self._allies_reach
        return sum(bool(reach & squares) for reach in reaches) / len(reaches) if reaches else 1

    def _priority(self, target: Unit) -> float:
        """What harm to it is worth, beside what `steady` makes of that."""
        if target.side == self.unit.side or not target.card.fights:
            return 1
        if target.name not in self._priorities:
            weights, card = self.weights, target.card
            kind = weights["engines"] if card.kind == "siege" else weights["archers"] if card.artillery else 1
            focus = 1 + weights["focus"] * self._support(target)
            finishing = 1 + weights["finishing"] * (1 - target.hp / card.hp)
            self._priorities[target.name] = kind * focus * finishing
        return self._priorities[target.name]

    def _risk(self, square: int) -> float:
        beside = self.state.grid.neighbours(square)
        return self.weights["caution"] * sum(usual_damage(enemy) for enemy in self._threats if enemy.at in beside)

    def _best_square(self, target: Unit, area: int) -> int:
        """One that flanks, and then the safest and the nearest."""
        area = area & flanking_squares(self.state, self.unit, target) or area
        crow_flies = self.state.grid.crow_flies
        return min(squares_of(area), key=lambda square: (self._risk(square), crow_flies(self.unit.at, square)))

    def _worth(self, target: Unit, square: int, *, charging: bool) -> float:
        worth = melee_worth(self.state, self.unit, target, square, charging=charging)
        if not charging and outdoes_a_charge(self.state, self.unit):
            worth *= self.weights["powers"]
        return worth * self._priority(target) - self._risk(square)

    def _move_to(self, square: int) -> Move:
        return Move(self.move, self.unit.name, self.state.grid.point(square))

    def _run_ups(self, target: Unit, area: int) -> int:
        """The squares from which a charge that ends in an area provokes nobody."""
        state, mover, speed = self.state, self._mover, allowance(self.unit, "charge")
        outward = lanes(state, target, 1, speed + 1, inward=False)
        costs = mover.going.flood(area, mover.barred | near_any(state, self._threats, 1), lanes=outward)
        return sum(islice(costs, speed + 1)) & ~state.within(target, max(1, state.charge_minimum))

    def _plans(self, target: Unit) -> Iterator[tuple[float, AnyOrder]]:
        """To charge it, to move and then attack it, and to move and then charge it."""
        state, unit, mover = self.state, self.unit, self._mover
        beside = state.within(target, 1) & self.post & (mover.free | only(unit.at))
        if not self.engaged and (area := landings(mover, target, mover.danger()) & self.post):
            square = self._best_square(target, area)
            yield self._worth(target, square, charging=True), Charge(unit.name, target.name, state.grid.point(square))
        if area := self._stops & beside:
            square = self._best_square(target, area)
            yield self._worth(target, square, charging=False), self._move_to(square)
        for area in (beside & flanking_squares(state, unit, target), beside) if self._stops else ():
            if area and (run_ups := self._run_ups(target, area) & self._stops):
                start = state.grid.nearest(run_ups, unit.at)
                yield self._worth(target, state.grid.nearest(area, start), charging=True), self._move_to(start)
                return


# The cunning order. It has `steady`'s duties, and its use of walls and transports, but fights better in the open.


def _is_plain_fighting(state: Battlefield, unit: Unit, order: AnyOrder) -> bool:
    if isinstance(order, UsePower):
        return state.power_named(unit, order.power).action == "standard"
    return isinstance(order, Move | Attack | Charge | EndTurn) and order.do != "escalade"


def _firepower(state: Battlefield, side: int) -> float:
    return sum(usual_damage(unit) for unit in state.fighting(side) if unit.card.artillery)


def _can_wait(state: Battlefield, unit: Unit, enemies: list[Unit], weights: Weights) -> bool:
    """Whether the enemy is still to come, and nothing is lost by letting it."""
    if state.clock > weights["patience"] or state.hold:
        return False
    coming = any(not enemy.card.artillery and not enemy.inside for enemy in enemies)
    return coming and _firepower(state, unit.side) >= _firepower(state, 1 - unit.side)


def _at_blows(state: Battlefield, side: int, enemies: list[Unit]) -> bool:
    return bool(state.fighting_in(near_any(state, enemies, 1), side))


def _edge_forward(state: Battlefield, unit: Unit, enemies: list[Unit]) -> AnyOrder:
    """It goes only as far as no enemy could strike it first."""
    struck_first = 0
    for enemy in enemies:
        struck_first |= reach_of(state, enemy)
    move = head_for(Mover(state, unit), near_any(state, enemies, 1), shun=struck_first, hurry=False)
    return move or EndTurn(unit.name)


def _for_objectives(state: Battlefield, unit: Unit, aims: Aims, weights: Weights) -> AnyOrder | None:
    """An attack that keeps to its duty, as `steady` sees that."""
    if errand_of(state, unit, aims) or stake(state, unit.side, unit) >= DECISIVE:
        return None
    enemies = enemies_to_chase(state, unit)
    if post := post_of(state, unit, aims):
        return Assault(state, unit, weights, post).best(enemies)
    if duty_of(state, unit, aims) == NO_DUTY:
        return Assault(state, unit, weights).best(enemies)
    quarry = [enemy for enemy in quarry_of(state, unit) if enemy.card.fights]
    return Assault(state, unit, weights).best(quarry) if quarry else None


def cunning(state: Battlefield, weights: Weights) -> AnyOrder:
    unit, usual = state.units[state.now.unit], steady(state)
    if why_not_afford(state, unit, "standard") or unit.inside or not unit.card.fights:
        return usual
    if not _is_plain_fighting(state, unit, usual):
        return usual
    enemies = enemies_to_chase(state, unit)
    if isinstance(usual, Move) and (unit.card.artillery or usual == go_in(state, unit, enemies)):
        return usual
    if aims := aims_of(state, unit.side):
        return _for_objectives(state, unit, aims, weights) or usual
    waiting = _can_wait(state, unit, enemies, weights)
    if order := Assault(state, unit, weights).best(enemies, waiting=waiting):
        return order
    if waiting and isinstance(usual, Move | Charge) and not _at_blows(state, unit.side, enemies):
        return _edge_forward(state, unit, enemies)
    return usual


CUNNING: Tactic[Battlefield, AnyOrder] = Tactic(cunning, cunning_weights(__package__))
