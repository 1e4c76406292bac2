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


def pace(war: Battlefield, unit: Unit, *, charging: bool = False) -> int:
    """Yards a tick."""
    return (unit.troops.move + (war.numbers.charge_move if charging else 0)) * traits(war, unit).ranks.pace


def end_guard(war: Battlefield, unit: Unit) -> None:
    if unit.action == "Guard":
        unit.next_tick = min(unit.next_tick, war.clock)


def _kept_apart(unit: Unit, enemy: Unit) -> bool:
    return enemy.name in unit.slipped or unit.name in enemy.slipped


def _engage(war: Battlefield, unit: Unit, enemy: Unit, fate: Fate) -> None:
    war.head_tick(fate)
    fate.tell("{} engages {}.", unit.name, enemy.name)
    lock(unit, enemy)
    numbers, larger = war.numbers, traits(war, enemy).magnitude - traits(war, unit).magnitude
    end_guard(war, unit)
    end_guard(war, enemy)
    for one, other, odds in ((unit, enemy, larger), (enemy, unit, -larger)):
        dread = (
            numbers.rout_far_larger if odds >= FAR_LARGER else numbers.rout_larger if odds > 0 else numbers.rout_engaged
        )
        shock(war, one, other, ("engaged", dread), fate)


def meet(war: Battlefield, unit: Unit, fate: Fate) -> None:
    """Engages every enemy within contact."""
    x, y, side = unit.x, unit.y, unit.side
    for enemy in list(war.units.values()):  # a rout on contact changes who is on the field
        if enemy.side == side or enemy.name in unit.engaged or hypot(enemy.x - x, enemy.y - y) > TOUCHING:
            continue
        if unit.status == enemy.status == "fighting" and not _kept_apart(unit, enemy):
            _engage(war, unit, enemy, fate)


def march(war: Battlefield, unit: Unit, fate: Fate) -> None:
    """One tick's move, which stops at the first enemy that it comes within contact of."""
    goal = unit.heading
    if goal is None:
        return
    x, y = unit.x, unit.y
    to_x, to_y, short = (war.units[goal].x, war.units[goal].y, CONTACT) if isinstance(goal, str) else (*goal, 0)
    apart = hypot(to_x - x, to_y - y)
    yards = min(pace(war, unit, charging=unit.charging), apart - short)
    if yards <= 0:
        return
    east, south, near = (to_x - x) / apart, (to_y - y) / apart, False
    for enemy in war.units.values():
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
    if not war.edges.hold(unit.x, unit.y, TOUCHING - CONTACT):
        war.head_tick(fate)
        fate.tell("{} leaves the field.", unit.name)
        retire(war, unit, "left the field")
    elif near:
        meet(war, unit, fate)


def disengage_roll(war: Battlefield, unit: Unit) -> tuple[list[Modifier], list[Modifier]]:
    """The dice, and the difficulty set by the best drilled of its enemies."""
    now, card = traits(war, unit), war.people[unit.commander].card
    dice = [("Wits", card.wits), ("War", card.war), ("Drill", now.drill), ("Magnitude", -now.magnitude)]
    drill = max(traits(war, war.units[name]).drill for name in unit.engaged)
    return at_least(1, [*dice, penalty(war, unit)]), [
        ("enemy's Drill", drill),
        ("base", war.numbers.disengage_difficulty),
    ]


def disengage(war: Battlefield, unit: Unit, fate: Fate) -> None:
    dice, difficulty = disengage_roll(war, unit)
    if fate.pool(DISENGAGE, unit, dice, (), difficulty) < added(difficulty):
        fate.tell("{} fails to disengage.", unit.name)
        return
    fate.tell("{} disengages.", unit.name)
    enemies, unit.slipped = [war.units[name] for name in unit.engaged], unit.engaged
    release(war, unit)
    for enemy in enemies:
        shock(war, unit, enemy, ("disengaging", war.numbers.rout_disengaging), fate)
