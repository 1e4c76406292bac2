"""The attacks that moving and shooting provoke."""

from wartable.kit import Choice, Fate
from wartable.rulesets.warfare4e.model.catalogue import MELEE, Power
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.attacks import is_ranged
from wartable.rulesets.warfare4e.rules.combat_advantage import threatens
from wartable.rulesets.warfare4e.rules.hit_points import roll_and_hurt, see_to_the_fallen


def may_react(state: Battlefield, enemy: Unit) -> bool:
    return threatens(enemy) and enemy.name not in state.now.reacted and enemy.name != state.now.unit


def would_react(state: Battlefield, unit: Unit) -> list[Unit]:
    """The enemies that a unit would provoke where it stands. None strikes across a wall."""
    if unit.inside and state.units[unit.inside].card.kind == "fortification":
        return []
    side, beside = unit.side, state.grid.neighbours(unit.at)
    return [
        enemy for enemy in state.units.values() if enemy.side != side and enemy.at in beside and may_react(state, enemy)
    ]


def provoked_by_power(state: Battlefield, unit: Unit, power: Power) -> list[Unit]:
    """A ranged or area attack provokes."""
    return would_react(state, unit) if power.hit and is_ranged(unit.card, power) else []


def make_opportunity_attacks(state: Battlefield, unit: Unit, asked: list[str], fate: Fate) -> Unit | None:
    """Gives the enemy that brought the unit to 0 HP, if one did. Each is `asked` only once in a move."""
    for enemy in would_react(state, unit):
        if enemy.name in asked:
            continue
        asked.append(enemy.name)
        choice = Choice(
            "opportunity",
            enemy.side,
            f"{enemy.name} may make an opportunity attack on {unit.name}.",
            ("Attack", "Let it pass"),
            reaction=True,
            unit=enemy.name,
        )
        if fate.choose(choice) == 0:
            state.now.reacted += (enemy.name,)
            fate.tell("{} made an opportunity attack on {}.", enemy.name, unit.name)
            roll_and_hurt(state, enemy, MELEE, unit, fate)
            if not unit.hp:
                return enemy
    return None


def provoke(state: Battlefield, unit: Unit, fate: Fate) -> bool:
    """Gives whether the unit can go on."""
    if victor := make_opportunity_attacks(state, unit, [], fate):
        see_to_the_fallen(state, (unit,), victor, fate)
    return victor is None
