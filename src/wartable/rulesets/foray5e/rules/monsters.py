"""The card of a monster, alone or in numbers, from its stat block. These are our own rulings."""

from math import log2

from wartable.kit import THIRDS, USUAL_SCALE
from wartable.rulesets.foray5e.model.fighters import StatBlock
from wartable.rulesets.foray5e.model.scenario import Adds, CustomOrder, UnitType
from wartable.rulesets.foray5e.model.stat_block import CreatureSpec, SaveEffect
from wartable.rulesets.foray5e.rules.commanders import creature_block
from wartable.rulesets.foray5e.rules.foray.spellcasting import needs_a_slot, spell_level

BRUTAL_FROM = 40  # damage in one round, or from one breath
CATCHES_ANOTHER_AT = (20, 60)  # feet of area


def worth_of(cr: float) -> float:
    """In foot soldiers. It grows about as the experience points do."""
    return 0.25 + 3 * cr + 1.5 * cr * cr


def die_for(size: float) -> int:
    """A usual unit, of size 1, is a d6."""
    thirds = round(size * THIRDS)
    return 20 if thirds > 7 else 2 * min(6, max(2, thirds))


def usual_die(creature: CreatureSpec, troops: int) -> int:
    return die_for(troops * worth_of(creature.cr) / USUAL_SCALE)


def type_of(creature: CreatureSpec) -> UnitType:
    return "Flying" if creature.flies else "Infantry"


def _damage_a_round(block: StatBlock) -> float:
    """Of its attacks or, if that is more, half of its best spell, since those run out."""
    attacks = [weapon for weapon in block.attacks if weapon.action == "action"]
    routine = sum(weapon.damage.average * weapon.count for weapon in attacks)
    spells = [effect.damage.average / 2 for effect in block.effects if effect.damage and spell_level(effect)]
    return max(routine, *spells, 1)


def _power(damage: float) -> int:
    return 1 + round(1.5 * log2(max(damage, 1) / 8))


def _attack(bonus: int) -> int:
    return round(bonus * 2 / 3)


def stats_of(creature: CreatureSpec) -> Adds:
    """In place of the rows for ancestry, equipment and type."""
    block = creature_block(creature)
    bonuses = [weapon.bonus for weapon in block.attacks] + [effect.dc - 8 for effect in block.effects if effect.dc]
    return Adds(
        name=creature.name,
        attack=_attack(max(bonuses)),
        power=_power(_damage_a_round(block)),
        defense=round((block.ac - 10) * 2 / 3),
        toughness=1 + round(log2(block.hp / 15)),
        morale=1 + round(2 * log2(1 + creature.cr)),
    )


def traits_of(creature: CreatureSpec) -> list[str]:
    frightens = any(effect.condition == "Frightened" for effect in creature.effects)
    has = {
        "Brutal": _damage_a_round(creature_block(creature)) >= BRUTAL_FROM,
        "Horrify": frightens,
        "Regenerate": bool(creature.regeneration),
        "Siege Engine": any(feature.name == "Siege Monster" for feature in creature.features),
        "Undead": (creature.creature_type or "").lower() == "undead",
    }
    return [trait for trait in has if has[trait]]


def _order_from(creature: CreatureSpec, effect: SaveEffect, damage: float, weight: int) -> CustomOrder:
    level = spell_level(effect)
    slots = sum(creature.slots[(level or 1) - 1 :]) if needs_a_slot(creature.slots, effect) else None
    return CustomOrder(
        name=effect.name,
        attack=_attack((effect.dc or 8) - 8) + weight,
        power=_power(damage) + weight,
        casualties=2 if damage >= BRUTAL_FROM else 1,
        targets=1 + sum((effect.area or 0) >= feet for feet in CATCHES_ANOTHER_AT),
        recharge=effect.recharge,
        uses=effect.uses or (slots and min(slots, 20)) or None,
        reach="Archers" if level is not None and not creature.flies else None,
    )


def orders_of(creature: CreatureSpec, weight: int) -> list[CustomOrder]:
    """Its breath, or else whatever of its spells and powers does most to an area."""
    areas = [each for each in creature.effects if each.area and each.dc and each.action != "legendary action"]
    harms = [(effect.damage.average, effect) for effect in areas if effect.damage]
    if not harms:
        return []
    damage, effect = max(harms, key=lambda harm: harm[0])
    return [_order_from(creature, effect, damage, weight)]
