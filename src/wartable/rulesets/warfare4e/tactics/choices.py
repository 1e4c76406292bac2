"""How the tactics answer in the middle of an order."""

from wartable.kit import Choice, covers
from wartable.rulesets.warfare4e.model.orders import Occupy
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.basic_attacks import granted_attacks
from wartable.rulesets.warfare4e.rules.combat_advantage import flanking_squares, threatens
from wartable.rulesets.warfare4e.rules.siege_equipment import wrecks_at_hand
from wartable.rulesets.warfare4e.tactics.attacks import attack_worth, cost_of_provoking

# When a company gives itself up to crew a wreck.


def worth_taking(company: Unit, engine: Unit) -> bool:
    """Whether the equipment, whole, would do more than what is left of the company."""
    return engine.card.hp * engine.card.damage.average > 1.3 * company.hp * company.card.damage.average


def salvage(state: Battlefield, unit: Unit) -> Occupy | None:
    for wreck in wrecks_at_hand(state, unit):
        if worth_taking(unit, wreck):
            return Occupy("take control", unit.name, wreck.name)
    return None


def _place_worth(state: Battlefield, unit: Unit, square: int) -> float:
    """How good a square is for a unit."""
    enemies = state.fighting_in(state.grid.around(square, 1), 1 - unit.side)
    worth = 10.0 * sum(enemy.name in unit.besieging for enemy in enemies)
    beset = sum(map(threatens, enemies))
    if unit.card.artillery:
        return worth - 3 * beset
    if any(covers(flanking_squares(state, unit, enemy), square) for enemy in enemies):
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
        worths = [
            attack_worth(state, unit, *attack) - cost_of_provoking(state, unit, attack[0]) for attack in attacks
        ] + [0]
    else:
        chooser, moved = units
        squares = [square for square in choice.about if isinstance(square, int)]
        liking = 1 if moved.side == chooser.side else -1
        worths = [liking * _place_worth(state, moved, square) for square in [*squares, moved.at]]
        if liking < 0 and not chooser.card.artillery and not moved.besieging:  # keep it within reach
            reach = state.within(chooser, 1)
            worths = [worth + covers(reach, square) for worth, square in zip(worths, [*squares, moved.at], strict=True)]
        worths[-1] += 0.01
    return worths.index(max(worths))
