"""Basic attacks, and the opportunity attacks that moving and shooting provoke."""

from wartable.core.fate import Choice, Fate
from wartable.rulesets.warfare4e.rules.attacks import menaces, strike
from wartable.rulesets.warfare4e.rules.losses import hurt, see_to_the_fallen
from wartable.rulesets.warfare4e.rules.powers import MELEE, Power
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def basic_attack(
    state: Battlefield, unit: Unit, power: Power, target: Unit, fate: Fate, charged_to: int | None = None
) -> bool:
    """Gives whether the target was brought down."""
    (blow,) = strike(state, unit, power, (target,), fate, charged_to)
    fate.tell("It hits." if blow.hit else "It misses.")
    if blow.hit:
        hurt(state, target, blow.damage, unit, fate)
    if target.hp:
        return False
    see_to_the_fallen(state, (target,), unit.side, fate)
    return True


def may_react(state: Battlefield, enemy: Unit) -> bool:
    return menaces(enemy) and enemy.name not in state.now.reacted and enemy.name != state.now.unit


def would_react(state: Battlefield, unit: Unit) -> list[Unit]:
    """The enemies that a unit would provoke where it stands. None strikes across a wall."""
    if unit.inside and state.units[unit.inside].card.kind == "fortification":
        return []
    square, side, beside = unit.at, unit.side, state.grid.beside
    return [
        enemy
        for enemy in state.units.values()
        if enemy.side != side and abs(enemy.at - square) in beside and may_react(state, enemy)
    ]


def provoke(state: Battlefield, unit: Unit, fate: Fate, asked: list[str] | None = None) -> bool:
    """Gives whether the unit can go on. `asked` keeps an enemy that lets a move pass from being asked at each step."""
    for enemy in would_react(state, unit):
        if asked is not None:
            if enemy.name in asked:
                continue
            asked.append(enemy.name)
        choice = Choice(
            "opportunity",
            enemy.side,
            f"{unit.name} gives {enemy.name} an opportunity attack.",
            ("Attack", "Let it pass"),
            reaction=True,
            character=enemy.commander,
        )
        if fate.choose(choice) == 0:
            state.now.reacted += (enemy.name,)
            fate.tell("{} makes an opportunity attack on {}.", enemy.name, unit.name)
            if basic_attack(state, enemy, MELEE, unit, fate):
                return False
    return True
