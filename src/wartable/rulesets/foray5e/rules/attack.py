"""One unit's attack on another: Attack, Power, and the traits that come into it."""

from wartable.core.dice import Check, Dice, Total
from wartable.core.fate import Fate
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder
from wartable.rulesets.foray5e.rules.field import engage, take_off
from wartable.rulesets.foray5e.rules.modifiers import edges, working
from wartable.rulesets.foray5e.rules.morale import passes_morale, suffer
from wartable.rulesets.foray5e.rules.state import Battlefield, Unit
from wartable.rulesets.foray5e.rules.targets import attacks_as


def _power_checks(face: int, total: int, defense: int) -> int:
    return 2 if face == 20 else total >= defense


ATTACK = Check("Attack", "Defense", ("misses", "hits", "critical hit"), _power_checks, opposed=True)
POWER = Check("Power", "Toughness", ("no harm", "casualties"), opposed=True)
FACE_UNDEAD = Check("Morale against the undead")
HORROR = Check("Morale against horror")
BREACH = Total("Damage to the walls")
D6 = Dice((6,))


def attack_of(unit: Unit, custom: CustomOrder | None) -> int:
    return unit.card.attack if custom is None or custom.attack is None else custom.attack


def power_of(unit: Unit, custom: CustomOrder | None) -> int:
    return unit.card.power if custom is None or custom.power is None else custom.power


def hurls_rocks(unit: Unit, custom: CustomOrder | None) -> bool:
    return custom is None and "Hurl Rocks" in unit.card.traits


def shoots(unit: Unit, custom: CustomOrder | None) -> bool:
    return attacks_as(unit, custom) == "Archers"


def worth(unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None) -> int:
    """The casualties of one Power success against a unit."""
    if custom:
        return custom.casualties
    traits = unit.card.traits
    return 2 if charge or "Brutal" in traits or ("Martial" in traits and unit.remaining > target.remaining) else 1


def dreads(unit: Unit, target: Unit) -> bool:
    return (
        "Undead" in target.card.traits
        and unit.card.seasoning in ("Green", "Regular")
        and "Eternal" not in unit.card.traits
        and target.name not in unit.undead_faced
    )


def _roll_attack(
    state: Battlefield, unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None, fate: Fate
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
    return fate.check(ATTACK, unit, bonus, defense, advantage, disadvantage)


def _roll_power(state: Battlefield, unit: Unit, target: Unit, custom: CustomOrder | None, fate: Fate) -> int:
    advantage, disadvantage = edges(unit, "Power")
    if target.sapped:
        advantage.append("sapped walls")
    if custom and custom.battle_magic and "Stalwart" in target.card.traits:
        disadvantage.append("Stalwart")
    bonus = working(state, unit, "Power", power_of(unit, custom))
    toughness = working(state, target, "Toughness", target.card.toughness)
    return fate.check(POWER, unit, bonus, toughness, advantage, disadvantage)


def blow(
    state: Battlefield, unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None, fate: Fate
) -> int | None:
    """The dice of one attack: the casualties, or None for a miss. It changes these two units, and nothing else."""
    walls = target.card.type == "Fortification"
    checks = 1 if walls else _roll_attack(state, unit, target, charge, custom, fate)
    if not checks:
        fate.tell("It misses.")
        return None
    if unit.card.traits and hurls_rocks(unit, custom):
        fate.tell("The rocks crash home.")
        return suffer(state, target, fate.total(BREACH, unit, D6) if walls else 2, fate)
    if checks == 2:
        fate.tell("A critical hit!")
    lost = 0
    for _ in range(checks):
        if target.remaining and _roll_power(state, unit, target, custom, fate):
            fate.tell("The walls crack." if walls else "It strikes home again." if lost else "It strikes home.")
            casualties = fate.total(BREACH, unit, D6) if walls else worth(unit, target, charge, custom)
            lost += suffer(state, target, casualties, fate, shaken=target.diminished)
    if not lost:
        fate.tell("It hits, but does no harm.")
    return lost


def _horrify(state: Battlefield, target: Unit, fate: Fate) -> None:
    immune = "Eternal" in target.card.traits or target.card.type == "Fortification"
    if not (immune or target.exhausted or passes_morale(state, target, HORROR, 15, fate)):
        target.exhausted = True
        fate.tell("{} is frozen with horror, and exhausted.", target.name)


def _after_casualties(
    state: Battlefield, unit: Unit, target: Unit, lost: int, charge: bool, custom: CustomOrder | None, fate: Fate
) -> None:
    unit.dealt += lost
    if not target.remaining:
        fate.tell("{} falls." if target.card.type == "Fortification" else "{} is destroyed.", target.name)
        take_off(state, target)
        return
    if custom and custom.battle_magic and not target.burned and "Regenerate" in target.card.traits:
        target.burned = True
        fate.tell("{} will regenerate no more.", target.name)
    if charge:
        engage(unit, target, fate)
    if "Horrify" in unit.card.traits:
        _horrify(state, target, fate)


def attack(state: Battlefield, unit: Unit, target: Unit, charge: bool, custom: CustomOrder | None, fate: Fate) -> None:
    if target.card.traits and dreads(unit, target):
        if not passes_morale(state, unit, FACE_UNDEAD, 13, fate):
            fate.tell("It will not face the undead, and the order is lost.")
            return
        unit.undead_faced.append(target.name)
    unit.attacked_in = state.clock
    may_frenzy = "Frenzy" in unit.card.traits and not target.diminished
    if not (lost := blow(state, unit, target, charge, custom, fate)):
        return
    _after_casualties(state, unit, target, lost, charge, custom, fate)
    if may_frenzy and target.remaining and target.diminished:
        fate.tell("In a frenzy, {} attacks again.", unit.name)
        attack(state, unit, target, False, None, fate)
