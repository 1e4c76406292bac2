"""Attack rolls and the damage that they would deal. Nothing here changes the battle, so the odds use it too."""

from collections.abc import Sequence

from wartable.core.dice import Check, Modifier, Modifiers, Total, added
from wartable.core.fate import Fate
from wartable.core.ruleset import Blow
from wartable.rulesets.warfare4e.grid import covers
from wartable.rulesets.warfare4e.rules.catalogue import ESCALADE, RANGED, Power
from wartable.rulesets.warfare4e.rules.combat_advantage import combat_advantage
from wartable.rulesets.warfare4e.rules.companies import Card, amount, damage_dice
from wartable.rulesets.warfare4e.rules.conditions import after_weakness, bonuses
from wartable.rulesets.warfare4e.rules.resistance import after_resistance
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit

MISS, HIT, CRITICAL = range(3)


def _judge(face: int, total: int, defence: int) -> int:
    if face == 20:
        return CRITICAL if total >= defence else HIT
    return HIT if face > 1 and total >= defence else MISS


DEFENCES = {"ac": "AC", "fortitude": "Fortitude", "reflex": "Reflex", "will": "Will"}
_ATTACKS = {
    key: Check("Attack", name, ("misses", "hits", "critical hit"), _judge, opposed=True)
    for key, name in DEFENCES.items()
}
DAMAGE = Total("Damage")
ARTILLERY_IN_MELEE = -2
_COVER = {"none": ("no cover", 0), "cover": ("cover", -2), "superior": ("superior cover", -5)}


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


def attack_bonus(
    state: Battlefield, unit: Unit, power: Power, target: Unit, advantage: str | None, targets: Sequence[Unit] = ()
) -> list[Modifier]:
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
    if covered := cover(state, unit, power, target):
        bonus.append(covered)
    if unit.effects:
        bonus += bonuses(unit, "attack")
        names = [each.name for each in targets or (target,)]
        if any(effect.what == "marked" and effect.by not in names for effect in unit.effects):
            bonus.append(("marked", -2))
    return bonus


def defence(target: Unit, against: str) -> list[Modifier]:
    own = [(DEFENCES[against], getattr(target.card, against))]
    return own + bonuses(target, against, "defences") if target.effects else own


def strike(
    state: Battlefield,
    unit: Unit,
    power: Power,
    targets: Sequence[Unit],
    fate: Fate,
    charged_to: int | None = None,
    among: Sequence[Unit] = (),
) -> list[Blow]:
    """One attack roll for each target, and one damage roll for them all. `among` is the whole of an area, for odds."""
    square = unit.at if charged_to is None else charged_to
    rolls = []
    for target in targets:
        advantage = combat_advantage(state, unit, target, square)
        bonus = attack_bonus(state, unit, power, target, advantage, among or targets)
        if charged_to is not None:
            bonus.append(("charge", 1))
        outcome = fate.check(_ATTACKS[power.against], unit, bonus, defence(target, power.against), target=target)
        rolls.append((target, advantage, outcome))

    hit = power.hit
    if hit is None or hit.damage is None:
        return [Blow(outcome != MISS, 0) for _, _, outcome in rolls]
    dice = damage_dice(unit.card.damage, hit.damage)
    extra: Modifiers = bonuses(unit, "damage") if unit.effects else ()
    if charged_to is not None:
        extra = [*extra, ("charge", unit.card.charge_damage)]
    rolled = None
    blows = []
    for target, advantage, outcome in rolls:
        if outcome == MISS and not power.half_on_miss:
            blows.append(Blow(False, 0))
            continue
        if outcome == CRITICAL:
            damage = dice.maximum + added(extra)
        else:
            if rolled is None:
                rolled = fate.total(DAMAGE, unit, dice, extra, target=target if len(targets) == 1 else None)
            damage = rolled
        if advantage and outcome != MISS:
            damage += amount(unit.card, hit.extra_with_advantage)
        damage = after_resistance(target, damage, hit.type)
        if outcome == MISS:
            damage //= 2
        blows.append(Blow(outcome != MISS, after_weakness(unit, damage)))
    return blows
