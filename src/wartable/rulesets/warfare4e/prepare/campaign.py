"""What outlasts a battle, and a war of companies."""

from collections.abc import Iterator
from dataclasses import replace

from wartable.kit import Campaigning, CharacterOutcome, Dealing, Dice, UnitOutcome
from wartable.rulesets.warfare4e.model.cards import ROLES
from wartable.rulesets.warfare4e.model.scenario import MOST_LEVEL, CompanySpec, Spec
from wartable.rulesets.warfare4e.model.state import Battlefield
from wartable.rulesets.warfare4e.rules.companies import card_of, price

# What came of a battle.


def unit_outcome(spec: Spec, state: Battlefield, plain: UnitOutcome) -> UnitOutcome:
    return replace(plain, end="prisoner") if state.units[plain.name].status == "captured" else plain


def character_outcomes(spec: Spec, state: Battlefield) -> Iterator[CharacterOutcome]:
    """A PC outlives their company. One who took control of siege equipment goes back to its crew."""
    led = {unit.commander: unit.crew or unit.name for unit in state.units.values() if unit.alive and unit.commander}
    for _, _, unit in spec.placed():
        if (pc := unit.commander) and not state.commanders[pc.name].removed:
            yield CharacterOutcome(pc.id, pc.name, "survives", led.get(pc.name))


# A war of companies: hit points come back, levels are earned, and a PC outlives the company that they led.


UNPAID_PENALTY = 2  # to attack and Will
_RISE_WITH_LEVEL = ("hp", "ac", "fortitude", "reflex", "will", "attack", "initiative")


def is_troops(unit: CompanySpec) -> bool:
    return ROLES[unit.role].kind in ("company", "siege")


def strength(spec: Spec, unit: CompanySpec) -> tuple[int, int]:
    hp = card_of(spec, unit).hp
    return unit.remaining or hp, hp


def at_strength(spec: Spec, unit: CompanySpec, hp: int) -> CompanySpec:
    return unit.changed(remaining=hp if hp < card_of(spec, unit).hp else None)


def lose_heart(spec: Spec, unit: CompanySpec) -> CompanySpec:
    own = card_of(spec, unit.changed(mercenaries=None))  # what mercenaries add comes on top of a typed number
    return unit.changed(attack=own.attack - UNPAID_PENALTY, will=max(0, own.will - UNPAID_PENALTY))


def promotion(spec: Spec, unit: CompanySpec) -> Dealing[CompanySpec] | None:
    """A number that was typed rises by as much as the level would have raised it."""
    if not is_troops(unit) or unit.level == MOST_LEVEL:
        return None
    level = unit.level + 1
    before, after = (card_of(spec, CompanySpec(name=unit.name, role=unit.role, level=at)) for at in (unit.level, level))
    more_damage = int(after.damage.average) - int(before.damage.average)
    rises = {key: getattr(after, key) - getattr(before, key) for key in _RISE_WITH_LEVEL}
    rises |= {"average_damage": more_damage, "cost": price(level) - price(unit.level)}
    raised = {key: typed + rise for key, rise in rises.items() if (typed := getattr(unit, key)) is not None}
    damage = unit.damage and str(Dice(unit.damage.sides, unit.damage.bonus + more_damage))
    promoted = unit.changed(level=level, damage=damage, **raised)
    return Dealing(f"Promote to level {level}", f"rose to level {level}", promoted)


CAMPAIGNING: Campaigning[Spec, CompanySpec, Battlefield] = Campaigning(
    one_battle_only=[("options", "round_limit"), ("hold",)],
    stays_put=lambda unit: unit.role == "Fortification",
    strength=strength,
    at_strength=at_strength,
    unit_outcome=unit_outcome,
    character_outcomes=character_outcomes,
    spared="commander",
    is_troops=is_troops,
    lose_heart=lose_heart,
    promotion=promotion,
)
