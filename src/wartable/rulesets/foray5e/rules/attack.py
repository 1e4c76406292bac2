"""One unit's attack on another: Attack, then Power."""

from dataclasses import replace

from wartable.core.dice import Check
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder
from wartable.rulesets.foray5e.rules.casualties import destroy, how_destroyed, suffer
from wartable.rulesets.foray5e.rules.charge import engage
from wartable.rulesets.foray5e.rules.custom_orders import attack_of, power_of
from wartable.rulesets.foray5e.rules.fortifications import breach, cover, storms
from wartable.rulesets.foray5e.rules.standing_modifiers import edges
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.stats import working
from wartable.rulesets.foray5e.rules.targets import attacks_as
from wartable.rulesets.foray5e.rules.traits import dreads, faces_the_undead, horrify, hurls_rocks


def _power_checks(face: int, total: int, defense: int) -> int:
    """How many an Attack check earns."""
    return 2 if face == 20 else total >= defense


POWER = Check("Power", "Toughness", ("no harm", "casualties"), opposed=True)
ATTACK = Check("Attack", "Defense", ("misses", "hits", "critical hit"), _power_checks, opposed=True, then=POWER.name)
ATTACK_WITH_ROCKS = replace(ATTACK, then="")


def shoots(unit: Unit, custom: CustomOrder | None) -> bool:
    return attacks_as(unit, custom) == "Archers"


def _doubled_by(unit: Unit, target: Unit, charge: bool) -> str | None:
    if charge:
        return "The charge"
    if "Brutal" in unit.card.traits:
        return "Brutal"
    return "Martial" if "Martial" in unit.card.traits and unit.remaining > target.remaining else None


def casualties_inflicted(unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None) -> int:
    """The casualties of one Power success against a unit."""
    if custom:
        return custom.casualties
    return 2 if _doubled_by(unit, target, charge) else 1


def _roll_attack(
    state: Battlefield, unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None, rocks: bool, fate: Fate
) -> int:
    advantage, disadvantage = edges(unit, "Attack")
    if charge:
        advantage.append("charge")
    if "Savage" in unit.card.traits and not unit.savagery_spent:
        unit.savagery_spent = True
        advantage.append("Savage")
    if target.card.type == "Cavalry" and shoots(unit, custom):
        disadvantage.append("shooting at cavalry")
    bonus = working(state, unit, "Attack", attack_of(unit, custom))
    defense = working(state, target, "Defense", target.card.defense)
    if target.behind:
        defense += cover(state, target, attacks_as(unit, custom))
        if storms(state, target, attacks_as(unit, custom)):
            disadvantage.append(f"storming {target.behind}")
    return fate.check(ATTACK_WITH_ROCKS if rocks else ATTACK, unit, bonus, defense, advantage, disadvantage, target)


def _roll_power(state: Battlefield, unit: Unit, target: Unit, custom: CustomOrder | None, fate: Fate) -> int:
    advantage, disadvantage = edges(unit, "Power")
    if target.sapped:
        advantage.append("sapped walls")
    if custom and custom.battle_magic and "Stalwart" in target.card.traits:
        disadvantage.append("Stalwart")
    bonus = working(state, unit, "Power", power_of(unit, custom))
    toughness = working(state, target, "Toughness", target.card.toughness)
    return fate.check(POWER, unit, bonus, toughness, advantage, disadvantage, target)


def blow(
    state: Battlefield, unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None, fate: Fate
) -> int | None:
    """The dice of one attack: the casualties, or None for a miss. It changes these two units, and nothing else."""
    walls = target.card.type == "Fortification"
    rocks = hurls_rocks(unit, custom)
    checks = 1 if walls else _roll_attack(state, unit, target, charge, custom, rocks, fate)
    if not checks:
        fate.tell("It misses.")
        return None
    if rocks:
        fate.tell("The rocks crash home.")
        return suffer(state, target, breach(unit, target, fate) if walls else 2, fate)
    if checks == 2:
        fate.tell("A critical hit!")
    lost = 0
    for _ in range(checks):
        if target.remaining and _roll_power(state, unit, target, custom, fate):
            if walls:
                fate.tell("The walls crack.")
                casualties = breach(unit, target, fate)
            else:
                fate.tell("It strikes home again." if lost else "It strikes home.")
                casualties = casualties_inflicted(unit, target, charge, custom)
                if casualties > 1:
                    cause = custom.name if custom else _doubled_by(unit, target, charge)
                    fate.tell_numbers(unit.side, "{} makes that {} casualties.", cause or "", casualties)
            lost += suffer(state, target, casualties, fate, shaken=target.diminished)
    if not lost:
        fate.tell("It hits, but does no harm.")
    return lost


def _after_casualties(
    state: Battlefield, unit: Unit, target: Unit, lost: int, charge: bool, custom: CustomOrder | None, fate: Fate
) -> None:
    unit.dealt += lost
    if not target.remaining:
        destroy(state, target, how_destroyed(target), unit.name, fate)
        return
    if custom and custom.battle_magic and not target.burned and "Regenerate" in target.card.traits:
        target.burned = True
        fate.tell("{} will regenerate no more.", target.name)
    if charge:
        engage(unit, target, fate)
    if "Horrify" in unit.card.traits:
        horrify(state, target, fate)


def attack(state: Battlefield, unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None, fate: Fate) -> None:
    if dreads(unit, target) and not faces_the_undead(state, unit, target, fate):
        return
    unit.attacked_in = state.clock
    may_frenzy = "Frenzy" in unit.card.traits and not target.diminished
    if not (lost := blow(state, unit, target, charge, custom, fate)):
        return
    _after_casualties(state, unit, target, lost, charge, custom, fate)
    if may_frenzy and target.remaining and target.diminished:
        fate.tell("In a frenzy, {} attacks again.", unit.name)
        attack(state, unit, target, False, None, fate)
