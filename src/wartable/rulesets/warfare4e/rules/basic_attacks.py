"""A company's own melee and ranged attacks, made as its action or granted by a power."""

from wartable.kit import Choice, Fate
from wartable.rulesets.warfare4e.model.catalogue import MELEE, RANGED, Power
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit
from wartable.rulesets.warfare4e.rules.hit_points import roll_and_hurt, see_to_the_fallen
from wartable.rulesets.warfare4e.rules.opportunity_attacks import provoke
from wartable.rulesets.warfare4e.rules.targets import targets_of, why_not_armed


def basic_attacks(state: Battlefield, unit: Unit) -> list[Power]:
    """Its main one first."""
    both = (RANGED, MELEE) if unit.card.artillery else (MELEE, RANGED)
    return [power for power in both if not why_not_armed(state, unit, power)]


def make_basic_attack(state: Battlefield, unit: Unit, power: Power, target: Unit, fate: Fate) -> None:
    if power is not RANGED or provoke(state, unit, fate):
        fate.tell("{} shot at {}." if power is RANGED else "{} attacked {}.", unit.name, target.name)
        roll_and_hurt(state, unit, power, target, fate)
        see_to_the_fallen(state, (target,), unit, fate)


def granted_attacks(state: Battlefield, unit: Unit) -> list[tuple[Power, Unit]]:
    if unit.hindered("no actions"):
        return []
    return [(power, target) for power in basic_attacks(state, unit) for target in targets_of(state, unit, power)]


def grant_attack(state: Battlefield, unit: Unit, fate: Fate) -> None:
    if not (attacks := granted_attacks(state, unit)):
        return
    options = [f"{'Shoot at' if power is RANGED else 'Attack'} {target.name}" for power, target in attacks]
    prompt = f"{unit.name} may make a basic attack."
    picked = fate.choose(Choice("attack", unit.side, prompt, (*options, "Hold"), (unit.name,), unit=unit.name))
    if picked < len(attacks):
        make_basic_attack(state, unit, *attacks[picked], fate)
