"""Moving tick by tick, becoming engaged, and disengaging."""

from math import hypot, sqrt

from wartable.core.dice import Modifier, added, at_least
from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.rules.ground import CONTACT, TOUCHING, lock, release
from wartable.rulesets.exalted2e.rules.ranks import retire
from wartable.rulesets.exalted2e.rules.rolls import DISENGAGE, penalty
from wartable.rulesets.exalted2e.rules.rout import shock
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit
from wartable.rulesets.exalted2e.rules.traits import traits

FAR_LARGER = 3


def pace(state: Battlefield, unit: Unit, *, charging: bool = False) -> int:
    """Yards a tick."""
    return (unit.troops.move + (state.numbers.charge_move if charging else 0)) * traits(state, unit).ranks.pace


def end_guard(state: Battlefield, unit: Unit) -> None:
    if unit.action == "Guard":
        unit.next_tick = min(unit.next_tick, state.clock)


def _kept_apart(unit: Unit, enemy: Unit) -> bool:
    return enemy.name in unit.slipped or unit.name in enemy.slipped


def _engage(state: Battlefield, unit: Unit, enemy: Unit, fate: Fate) -> None:
    state.head_tick(fate)
    fate.tell("{} engages {}.", unit.name, enemy.name)
    lock(unit, enemy)
    numbers, larger = state.numbers, traits(state, enemy).magnitude - traits(state, unit).magnitude
    end_guard(state, unit)
    end_guard(state, enemy)
    for one, other, odds in ((unit, enemy, larger), (enemy, unit, -larger)):
        dread = (
            numbers.rout_far_larger if odds >= FAR_LARGER else numbers.rout_larger if odds > 0 else numbers.rout_engaged
        )
        shock(state, one, other, ("engaged", dread), fate)


def meet(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """Engages every enemy within contact."""
    x, y, side = unit.x, unit.y, unit.side
    for enemy in list(state.units.values()):  # a rout on contact changes who is on the field
        if enemy.side == side or enemy.name in unit.engaged or hypot(enemy.x - x, enemy.y - y) > TOUCHING:
            continue
        if unit.status == enemy.status == "fighting" and not _kept_apart(unit, enemy):
            _engage(state, unit, enemy, fate)


def march(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """One tick's move, which stops at the first enemy that it comes within contact of."""
    goal = unit.heading
    if goal is None:
        return
    x, y = unit.x, unit.y
    to_x, to_y, short = (state.units[goal].x, state.units[goal].y, CONTACT) if isinstance(goal, str) else (*goal, 0)
    apart = hypot(to_x - x, to_y - y)
    yards = min(pace(state, unit, charging=unit.charging), apart - short)
    if yards <= 0:
        return
    east, south, near = (to_x - x) / apart, (to_y - y) / apart, False
    for enemy in state.units.values():
        if enemy.side != unit.side:
            aside = abs((enemy.x - x) * south - (enemy.y - y) * east)
            if aside <= CONTACT and not _kept_apart(unit, enemy):
                ahead, half = (enemy.x - x) * east + (enemy.y - y) * south, sqrt(CONTACT**2 - aside**2)
                if ahead + half >= 0 and ahead - half <= yards + (TOUCHING - CONTACT):
                    yards, near = max(0.0, ahead - half), True
    if yards == apart:
        unit.x, unit.y, unit.heading = to_x, to_y, None
    else:
        unit.x, unit.y = x + east * yards, y + south * yards
    if not state.edges.hold(unit.x, unit.y, TOUCHING - CONTACT):
        state.head_tick(fate)
        fate.tell("{} leaves the field.", unit.name)
        retire(state, unit, "left the field")
    elif near:
        meet(state, unit, fate)


def disengage_roll(state: Battlefield, unit: Unit) -> tuple[list[Modifier], list[Modifier]]:
    """The dice, and the difficulty set by the best drilled of its enemies."""
    now, card = traits(state, unit), state.people[unit.commander].card
    dice = [("Wits", card.wits), ("War", card.war), ("Drill", now.drill), ("Magnitude", -now.magnitude)]
    drill = max(traits(state, state.units[name]).drill for name in unit.engaged)
    return at_least(1, [*dice, penalty(state, unit)]), [
        ("enemy's Drill", drill),
        ("base", state.numbers.disengage_difficulty),
    ]


def disengage(state: Battlefield, unit: Unit, fate: Fate) -> None:
    dice, difficulty = disengage_roll(state, unit)
    if fate.pool(DISENGAGE, unit, dice, (), difficulty) < added(difficulty):
        fate.tell("{} fails to disengage.", unit.name)
        return
    fate.tell("{} disengages.", unit.name)
    enemies, unit.slipped = [state.units[name] for name in unit.engaged], unit.engaged
    release(state, unit)
    for enemy in enemies:
        shock(state, unit, enemy, ("disengaging", state.numbers.rout_disengaging), fate)
