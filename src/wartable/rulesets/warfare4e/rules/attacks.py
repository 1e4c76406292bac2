"""Attack rolls and the damage that they would deal. Nothing here changes the battle, so the odds use it too."""

from collections.abc import Sequence
from typing import NamedTuple

from wartable.kit import Check, Fate, Modifier, Modifiers, Total, added, at_least, covers
from wartable.rulesets.warfare4e.model.cards import Card
from wartable.rulesets.warfare4e.model.catalogue import ESCALADE, RANGED, Power, Result
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.combat_advantage import combat_advantage
from wartable.rulesets.warfare4e.rules.companies import amount, damage_dice
from wartable.rulesets.warfare4e.rules.conditions import attack_penalties, bonuses, halved, with_weakness
from wartable.rulesets.warfare4e.rules.reminders import remind

# Resistance and vulnerability. Of each, only the greatest that fits the damage counts.


def _greatest(unit: Unit, what: str, own: tuple[str, ...], damage_type: str) -> int:
    greatest = 0
    for effect in unit.effects:
        if effect.what == what and effect.type in ("all", damage_type):
            greatest = max(greatest, effect.amount)
    for number, kind in map(str.split, own):
        if kind in ("all", damage_type):
            greatest = max(greatest, int(number))
    return greatest


def takes_damage_as_dealt(unit: Unit) -> bool:
    return not (unit.card.resist or unit.card.vulnerable or unit.has("resist") or unit.has("vulnerable"))


def with_resistance(unit: Unit, damage: list[Modifier], damage_type: str) -> list[Modifier]:
    """Against two types a unit has the lesser of its resistances, and the greater of its vulnerabilities."""
    card, dealt = unit.card, added(damage)
    if dealt <= 0:
        return at_least(0, damage)
    if takes_damage_as_dealt(unit):
        return damage
    types = damage_type.split(" and ")
    extra = max(_greatest(unit, "vulnerable", card.vulnerable, each) for each in types)
    resisted = min(_greatest(unit, "resist", card.resist, each) for each in types)
    terms = [("for vulnerability", extra), ("resisted", -min(resisted, dealt + extra))]
    return damage + [(label, amount) for label, amount in terms if amount]


MISS, HIT, CRITICAL = range(3)


def _judge(face: int, total: int, defence: int) -> int:
    if face == 20:
        return CRITICAL if total >= defence else HIT
    return HIT if face > 1 and total >= defence else MISS


DEFENCES = {"ac": "AC", "fortitude": "Fortitude", "reflex": "Reflex", "will": "Will"}
DAMAGE = Total("Damage")
_ATTACKS = {  # by the defence, and by whether its damage can be called with it
    (key, then): Check(
        "Attack", name, ("misses", "hits", "critical hit"), _judge, opposed=True, then=DAMAGE.name if then else ""
    )
    for key, name in DEFENCES.items()
    for then in (False, True)
}
ARTILLERY_IN_MELEE = -2
CHARGE_BONUS = 1
HIGHER_GROUND = 1
_COVER = {"none": ("no cover", 0), "cover": ("cover", -2), "superior": ("superior cover", -5)}


class Stroke(NamedTuple):
    """What an attack comes to against one target."""

    hit: bool
    damage: list[Modifier]  # the terms that add up to it; none where it deals none


def range_of(card: Card, power: Power) -> int:
    return power.range or (card.range if card.artillery or power is RANGED else 1)


def is_melee(card: Card, power: Power) -> bool:
    return not power.area and range_of(card, power) == 1


def is_ranged(card: Card, power: Power) -> bool:
    """A burst at range is ranged too. A blast, or a burst round the company, is neither ranged nor melee."""
    return not power.close and (power.area or range_of(card, power) > 1)


def cover(state: Battlefield, unit: Unit, power: Power, target: Unit) -> Modifier | None:
    best = _COVER[state.units[target.inside].card.cover] if target.inside else None
    if covers(state.grid.woods, target.at) and is_ranged(unit.card, power) and not (best and best[1]):
        return _COVER["cover"]
    return best


def is_above(state: Battlefield, unit: Unit, square: int, target: Unit) -> bool:
    """From a hill, against one who is not on a hill. It is of no help to fliers or garrisons, nor against them."""
    hills = state.grid.hills
    if not covers(hills, square) or covers(hills, target.at):
        return False
    return all(
        each.card.travels != "air" and each.card.kind != "fortification" for each in map(state.place_of, (unit, target))
    )


def attack_bonus(
    state: Battlefield,
    unit: Unit,
    square: int,
    power: Power,
    target: Unit,
    advantage: str | None,
    targets: Sequence[Unit] = (),
) -> list[Modifier]:
    """For an attack that is made from that square."""
    card = unit.card
    bonus = [("attack", card.attack)]
    if power.attack:
        bonus.append((power.name, power.attack))
    if power is ESCALADE:
        bonus.append(("mercenaries", card.escalade))
    if card.artillery and is_melee(unit.card, power):
        bonus.append(("artillery in melee", ARTILLERY_IN_MELEE))
    if advantage:
        bonus.append((f"combat advantage ({advantage})", 2))
    if state.grid.hills and is_above(state, unit, square, target):
        bonus.append(("higher ground", HIGHER_GROUND))
    if covered := cover(state, unit, power, target):
        bonus.append(covered)
    if unit.effects:
        bonus += bonuses(unit, "attack") + attack_penalties(unit, targets or (target,))
    return bonus


def defence(target: Unit, against: str) -> list[Modifier]:
    own = [(DEFENCES[against], getattr(target.card, against))]
    return own + bonuses(target, against, "defences") if target.effects else own


def _landed(
    unit: Unit, result: Result, target: Unit, damage: list[Modifier], outcome: int, advantage: str | None
) -> Stroke:
    """All that comes after the damage roll."""
    if advantage and outcome != MISS and result.extra_with_advantage:
        damage = [*damage, ("for combat advantage", amount(unit.card, result.extra_with_advantage))]
    damage = with_resistance(target, damage, result.damage_type)
    if outcome == MISS:
        damage = halved(damage, "for a miss")
    return Stroke(outcome != MISS, with_weakness(unit, damage))


def strike(
    state: Battlefield,
    unit: Unit,
    power: Power,
    targets: Sequence[Unit],
    fate: Fate,
    charged_to: int | None = None,
    among: Sequence[Unit] = (),
) -> list[Stroke]:
    """One attack roll for each target, and one damage roll for them all. `among` is the whole of an area, for odds."""
    hit = power.hit
    dice = damage_dice(unit.card.damage, hit.damage) if hit and hit.damage else None
    sole_target = targets[0] if len(targets) == 1 else None
    attack = _ATTACKS[power.against, bool(dice and dice.sides and sole_target)]
    square = unit.at if charged_to is None else charged_to
    remind(state, unit, "attack", fate, power)
    if dice:  # before the attack roll too, since a player may call both at once
        remind(state, unit, "damage", fate, power)
    rolls = []
    for target in targets:
        advantage = combat_advantage(state, unit, target, square)
        bonus = attack_bonus(state, unit, square, power, target, advantage, among or targets)
        if charged_to is not None:
            bonus.append(("charge", CHARGE_BONUS))
        remind(state, target, "defence", fate)
        outcome = fate.check(attack, unit, bonus, defence(target, power.against), target=target)
        rolls.append((target, advantage, outcome))

    if hit is None or dice is None:
        return [Stroke(outcome != MISS, []) for _, _, outcome in rolls]
    extra: Modifiers = bonuses(unit, "damage") if unit.effects else ()
    if charged_to is not None:
        extra = [*extra, ("charge", unit.card.charge_damage)]
    rolled = None
    strokes = []
    for target, advantage, outcome in rolls:
        if outcome == MISS and not power.half_on_miss:
            strokes.append(Stroke(False, []))
            continue
        if outcome == CRITICAL:
            damage = [("for a critical hit", dice.maximum), *extra]
        else:
            if rolled is None:
                rolled = fate.total(DAMAGE, unit, dice, extra, target=sole_target)
            damage = [("", rolled)]
        strokes.append(_landed(unit, hit, target, damage, outcome, advantage))
    return strokes
