"""Attack rolls and the damage that they would deal. Nothing here changes the battle, so the odds use it too."""

from collections.abc import Sequence

from wartable.core.dice import Check, Modifier, Modifiers, Total, added
from wartable.core.fate import Fate
from wartable.core.ruleset import Blow
from wartable.rulesets.warfare4e.rules.companies import Card, amount, damage_dice
from wartable.rulesets.warfare4e.rules.effects import after_resistance, bonuses, reeling
from wartable.rulesets.warfare4e.rules.powers import ESCALADE, RANGED, Power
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


def menaces(unit: Unit) -> bool:
    """Whether it can flank, and make opportunity attacks."""
    return unit.status == "fighting" and unit.card.kind == "company" and not unit.inside and not reeling(unit)


def flanking_squares(state: Battlefield, unit: Unit, target: Unit) -> int:
    """Where a unit would flank a target: opposite each ally that is next to it."""
    if target.inside or target.card.kind == "fortification" or target.side == unit.side:
        return 0
    area, centre, beside = 0, target.at, state.grid.beside
    for ally in state.units.values():
        if abs(ally.at - centre) in beside and ally.side == unit.side and ally is not unit and menaces(ally):
            area |= 1 << 2 * centre >> ally.at
    return area


def combat_advantage(state: Battlefield, unit: Unit, target: Unit, square: int) -> str | None:
    """Why a unit on a square has it against a target, if it does."""
    if (
        abs(square - target.at) in state.grid.beside
        and flanking_squares(state, unit, target) >> square & 1
        and menaces(unit)
    ):
        return "flanking"
    if target.inside and state.besiegers(state.units[target.inside]):
        return "besieged"
    for effect in target.effects:
        if effect.what in ("dazed", "stunned") or (effect.what == "exposed" and target.side != unit.side):
            return effect.power if effect.what == "exposed" else effect.what
    return None


def cover(state: Battlefield, unit: Unit, power: Power, target: Unit) -> Modifier | None:
    best = _COVER[state.units[target.inside].card.cover] if target.inside else None
    if state.grid.woods >> target.at & 1 and is_ranged(unit.card, power) and not (best and best[1]):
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
        rolls.append(
            (target, advantage, fate.check(_ATTACKS[power.against], unit, bonus, defence(target, power.against)))
        )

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
            damage = rolled = fate.total(DAMAGE, unit, dice, extra) if rolled is None else rolled
        if advantage and outcome != MISS:
            damage += amount(unit.card, hit.extra_with_advantage)
        damage = after_resistance(target, damage, hit.type)
        if outcome == MISS:
            damage //= 2
        if unit.has("weakened"):
            damage //= 2
        blows.append(Blow(outcome != MISS, damage))
    return blows
