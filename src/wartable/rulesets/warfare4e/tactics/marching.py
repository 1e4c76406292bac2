"""Where the tactics take a unit that has nothing to attack from where it stands."""

from wartable.kit import covers, only, squares_of
from wartable.rulesets.warfare4e.model.orders import AnyOrder, Charge, Move
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.action_types import can_pay, why_not_act
from wartable.rulesets.warfare4e.rules.attacks import is_ranged
from wartable.rulesets.warfare4e.rules.charge import landings
from wartable.rulesets.warfare4e.rules.combat_advantage import flanking_squares
from wartable.rulesets.warfare4e.rules.movement import Mover, allowance
from wartable.rulesets.warfare4e.rules.squares import sees_square
from wartable.rulesets.warfare4e.tactics.attacks import DECISIVE, hit_point_worth, in_a_hurry, is_prize, stake

ON_FOOT = 3  # the fastest that infantry goes
HURRY_BEYOND = 6  # nearer than this, Double-Time's combat advantage costs more than its two squares gain


def near_any(state: Battlefield, units: list[Unit], distance: int) -> int:
    area = 0
    for unit in units:
        area |= state.within(unit, distance)
    return area


def _is_quarry(state: Battlefield, unit: Unit, enemy: Unit) -> bool:
    """Whether harming it brings a win nearer. Companies take a fortification by clearing out its garrison."""
    if enemy.card.kind == "fortification" and unit.card.kind != "siege":
        return False
    host = state.place_of(enemy)
    in_the_way = host.card.kind == "fortification" and unit.card.kind == "company"
    return stake(state, unit.side, enemy) >= DECISIVE or (in_the_way and stake(state, unit.side, host) >= DECISIVE)


def quarry_of(state: Battlefield, unit: Unit) -> list[Unit]:
    """The enemies that an objective sends it after."""
    return [enemy for enemy in state.fighting(1 - unit.side) if _is_quarry(state, unit, enemy)] if state.story else []


def enemies_to_chase(state: Battlefield, unit: Unit) -> list[Unit]:
    """The enemies that are worth going after."""
    bombards = unit.card.kind == "siege"
    return [
        enemy
        for enemy in state.fighting(1 - unit.side)
        if enemy.card.fights or (bombards and is_prize(state, unit.side, enemy))
    ]


def move_to(mover: Mover, area: int, double: bool = False) -> Move:
    state, unit = mover.state, mover.unit
    to = state.grid.point(state.grid.nearest(area, unit.at))
    return Move("double-time" if double else "march", unit.name, to)


def head_for(mover: Mover, goal: int, shun: int = 0, near_enough: int = 0, hurry: bool = True) -> Move | None:
    """The move that leaves the shortest way to an area, round all obstacles, and provokes nobody new.

    It double-times only where a march would leave more than `near_enough` to go, and that gains ground.
    """
    unit, danger = mover.unit, mover.danger()
    here, march = only(unit.at), mover.reach("march", danger) & ~shun
    double = mover.reach("double-time", danger) & ~shun if hurry else 0
    if not march | double:
        return None
    for barred in (mover.barred, 0):  # with no way round the enemy, it goes up to them
        quickest = 0
        for left, area in enumerate(mover.going.flood(goal & mover.going.stands, barred)):
            if quickest and left > near_enough:
                break
            if area & here:
                return move_to(mover, quickest, double=True) if quickest else None
            if area & march:
                return move_to(mover, area & march)
            quickest = quickest or area & double
        if quickest:
            return move_to(mover, quickest, double=True)
    return None


def outdoes_a_charge(state: Battlefield, unit: Unit) -> bool:
    """Whether it has a power to use at close quarters. Lancers give up their charge only for an encounter power."""
    return any(
        power.hit and power.action == "standard" and not is_ranged(unit.card, power) and power.name not in unit.spent
        for power in state.powers(unit)
        if power.usage == "encounter" or not unit.card.charge_damage
    )


def _engage(mover: Mover, enemies: list[Unit], spare_move: bool) -> AnyOrder | None:
    """A charge on the most tempting enemy; or a march to it, where a flank, a power or an escalade is to be had."""
    state, unit = mover.state, mover.unit
    reach = state.within(unit, allowance(unit, "march") + 1)
    near = [enemy for enemy in enemies if reach & state.within(enemy, 0)]
    if not near:
        return None
    near.sort(key=lambda enemy: hit_point_worth(state, unit, enemy) * (0.5 if enemy.inside else 1), reverse=True)
    danger = mover.danger()
    march = mover.reach("march", danger) if spare_move else 0
    for enemy in near:
        if not mover.free & state.within(enemy, 1) and not state.adjacent(unit, enemy):
            continue  # it is hemmed in
        beside, charges = march & state.within(enemy, 1), landings(mover, enemy, danger)
        if not beside | charges:
            continue
        flanks = flanking_squares(state, unit, enemy)
        walled = enemy.inside and not state.besiegers(state.place_of(enemy))
        outflanks = beside & flanks and not charges & flanks and not unit.card.charge_damage
        if beside and (not charges or walled or outflanks or outdoes_a_charge(state, unit)):
            return move_to(mover, beside & flanks or beside)
        to = state.grid.nearest(charges & flanks or charges, unit.at)
        return Charge(unit.name, enemy.name, state.grid.point(to))
    return None


def _outruns_the_foot(state: Battlefield, unit: Unit, enemies: list[Unit]) -> bool:
    """In the opening rounds, cavalry does not ride alone into a whole army."""
    if unit.card.speed <= ON_FOOT or state.clock > 2 or len(enemies) < 3 or in_a_hurry(state, unit.side):
        return False
    companies = [ally for ally in state.fighting(unit.side) if ally.card.kind == "company" and not ally.inside]
    foot = sum(only(ally.at) for ally in companies if ally.card.speed <= ON_FOOT and not ally.card.artillery)
    return bool(foot) and not foot & near_any(state, enemies, 3)


def _in_for_a_charge(state: Battlefield, unit: Unit, enemies: list[Unit], advance: int) -> bool:
    """Whether, after an advance, some enemy could march and then charge it."""
    return any(
        covers(state.within(enemy, advance + 2 * enemy.card.speed + 1), unit.at)
        for enemy in enemies
        if not enemy.card.artillery and not enemy.inside
    )


def close_in(mover: Mover, enemies: list[Unit]) -> AnyOrder | None:
    """For a company that fights hand to hand."""
    state, unit = mover.state, mover.unit
    armed = not why_not_act(state, unit, "charge")
    spare_move = armed and can_pay(state, "move", "standard") and not unit.hindered("one action")
    if armed and (order := _engage(mover, enemies, spare_move)):
        return order
    beside = near_any(state, enemies, 1)
    if _outruns_the_foot(state, unit, enemies):
        return head_for(mover, beside, near_any(state, enemies, HURRY_BEYOND + 1), hurry=False)
    goal = beside & mover.free & mover.going.region(unit.at) or beside
    if spare_move:  # it stops short, so as to charge
        charge, double = allowance(unit, "charge"), allowance(unit, "double-time")
        strikes_first = covers(near_any(state, enemies, double + charge + 1), unit.at)
        hurry = strikes_first or not _in_for_a_charge(state, unit, enemies, double + charge)
        return head_for(mover, goal, beside, charge, hurry) or head_for(mover, goal)
    return head_for(mover, goal, hurry=not covers(near_any(state, enemies, HURRY_BEYOND), unit.at))


def _firing_square(mover: Mover, enemies: list[Unit], area: int) -> int:
    """The square in an area that has a shot, and is farthest from the enemy."""
    state, reach = mover.state, mover.unit.card.range
    area &= near_any(state, enemies, reach)
    for keep_off in range(reach - 1, 0, -1) if area else ():
        ring = area & ~near_any(state, enemies, keep_off)
        area ^= ring
        for square in sorted(squares_of(ring), key=lambda square: state.grid.crow_flies(square, mover.unit.at)):
            if any(
                covers(state.within(enemy, reach), square) and sees_square(state, enemy, square) for enemy in enemies
            ):
                return only(square)
    return 0


def find_a_shot(mover: Mover, enemies: list[Unit]) -> Move | None:
    """For artillery and siege equipment."""
    state, unit, danger = mover.state, mover.unit, mover.danger()
    for double in (False, True):
        if square := _firing_square(mover, enemies, mover.reach("double-time" if double else "march", danger)):
            if not double and not can_pay(state, "move", "standard"):
                return None  # it could not shoot from there until its next turn, and can march there then
            return move_to(mover, square, double)
    beside, in_range = near_any(state, enemies, 1), near_any(state, enemies, unit.card.range)
    if covers(in_range, unit.at) and mover.going.region(unit.at) & beside:  # the line is blocked, so it goes round
        return head_for(mover, beside, beside, hurry=False)
    return head_for(mover, in_range, beside, allowance(unit, "march"))


def step_back(mover: Mover) -> Move | None:
    """A shift that takes artillery out of melee."""
    clear = mover.reach("shift")
    for zone in mover.zones:
        clear &= ~zone
    if not clear:
        return None
    grid, threats = mover.state.grid, [enemy.at for enemy in mover.threats]
    farthest = max(squares_of(clear), key=lambda square: min(grid.crow_flies(square, enemy) for enemy in threats))
    return Move("shift", mover.unit.name, grid.point(farthest))


def advance(mover: Mover, enemies: list[Unit]) -> AnyOrder | None:
    return find_a_shot(mover, enemies) if mover.unit.card.artillery else close_in(mover, enemies)


def fall_back(mover: Mover, enemies: list[Unit]) -> Move | None:
    """The march that takes it farthest from the nearest enemy."""
    grid = mover.grid

    def room(square: int) -> int:
        return min(grid.crow_flies(square, enemy.at) for enemy in enemies)

    stops = squares_of(mover.reach("march", mover.danger()))
    best = max([mover.start, *stops], key=room)
    return None if best == mover.start else move_to(mover, only(best))
