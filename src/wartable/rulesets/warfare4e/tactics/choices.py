"""How the tactics answer in the middle of an order, and the big choices that a forecast can compare."""

from wartable.core.fate import Choice
from wartable.core.ruleset import WhatIf
from wartable.rulesets.warfare4e.rules.attacks import flanking_squares, menaces
from wartable.rulesets.warfare4e.rules.listing import every_order
from wartable.rulesets.warfare4e.rules.orders import Arrive, Attack, Charge, EndTurn, Occupy, UsePower
from wartable.rulesets.warfare4e.rules.positions import room_for
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.using_powers import granted_attacks
from wartable.rulesets.warfare4e.tactics.worth import attack_worth, exposure, worth_taking

MOST_WHAT_IFS = 6


def _place_worth(state: Battlefield, unit: Unit, square: int) -> float:
    """How good a square is for a unit."""
    near = state.grid.around(square, 1)
    enemies = [enemy for enemy in state.fighting(1 - unit.side) if near & state.within(enemy, 0)]
    worth = 10.0 * sum(enemy.name in unit.besieging for enemy in enemies)
    beset = sum(map(menaces, enemies))
    if unit.card.artillery:
        return worth - 3 * beset
    if any(flanking_squares(state, unit, enemy) >> square & 1 for enemy in enemies):
        worth += 2
    return worth + 1.5 * any(enemy.card.fights for enemy in enemies) - beset


def answer(state: Battlefield, choice: Choice) -> int:
    if choice.topic in ("opportunity", "lost"):
        return 0
    units = [state.units[name] for name in choice.about if isinstance(name, str)]
    if choice.topic == "capture":
        return 0 if worth_taking(*units) else 1
    if choice.topic == "attack":
        unit = units[0]
        attacks = granted_attacks(state, unit)
        worths = [attack_worth(state, unit, *attack) - exposure(state, unit, attack[0]) for attack in attacks] + [0]
    else:
        chooser, moved = units
        squares = [square for square in choice.about if isinstance(square, int)]
        liking = 1 if moved.side == chooser.side else -1
        worths = [liking * _place_worth(state, moved, square) for square in [*squares, moved.at]]
        if liking < 0 and not chooser.card.artillery and not moved.besieging:  # keep it within reach
            reach = state.within(chooser, 1)
            worths = [worth + (reach >> square & 1) for worth, square in zip(worths, [*squares, moved.at], strict=True)]
        worths[-1] += 0.01
    return worths.index(max(worths))


def what_ifs(state: Battlefield) -> list[WhatIf]:
    """Committing a reserve, and the ways to spend the standard action: one of each kind before a second of any."""
    unit = state.units[state.now.unit]
    reserves = [other for other in state.units.values() if other.status == "reserve" and other.side == unit.side]
    ways = [
        WhatIf(f"Commit {other.name} now", [Arrive(other.name)]) for other in reserves[:2] if room_for(state, other)
    ]
    seen: list[str] = []
    ranked = []
    for order in every_order(state):
        if isinstance(order, Attack | Charge | Occupy | UsePower):
            seen.append(order.power if isinstance(order, UsePower) else order.do)
            ranked.append((seen.count(seen[-1]), WhatIf(str(order), [order])))
    ways += [way for _, way in sorted(ranked, key=lambda each: each[0])][: MOST_WHAT_IFS - 1 - len(ways)]
    if ways or not state.now.acted:
        ways.append(WhatIf(f"{unit.name} holds its ground", [EndTurn(unit.name)]))
    return ways
