"""One character's own dice, defence and ratings."""

from dataclasses import dataclass

from wartable.kit import Modifier, remembered
from wartable.rulesets.exalted2e.model.charms import Charm
from wartable.rulesets.exalted2e.model.scenario import Bow, Character
from wartable.rulesets.exalted2e.model.state import SURVIVING, Battlefield, Person, Unit

WOUND_PENALTIES = (0, -1, -1, -2, -2, -4)  # the last health levels before falling
NO_CAP = 999


@dataclass(frozen=True, slots=True, eq=False)
class AttackTerms:
    """An attack before it has a target."""

    dice: tuple[Modifier, ...]
    bonus: tuple[Modifier, ...]
    harm: tuple[Modifier, ...]
    least: int  # damage dice
    range: int  # 0 in close combat
    speed: int
    skill: int  # Attribute + Ability, which is the most that a Charm can add


strike_of = remembered(AttackTerms)  # so that equal strikes are one, and share their sums


def rating(dexterity: int, ability: int, accuracy: int) -> int:
    return max(0, (dexterity + ability + accuracy) // 2)


def close_rating(card: Character) -> int:
    return rating(card.dexterity, card.melee, card.weapon.accuracy) if card.close_rating is None else card.close_rating


def ranged_rating(card: Character) -> int | None:
    if card.ranged_rating is None and card.bow:
        return rating(card.dexterity, card.archery, card.bow.accuracy)
    return card.ranged_rating


def wound_penalty(person: Person) -> int:
    if not person.wounds:
        return 0
    left = person.health - person.wounds
    return WOUND_PENALTIES[-left] if 0 < left <= len(WOUND_PENALTIES) else 0


def own_strike(card: Character, cap: int, bow: Bow | None = None) -> AttackTerms:
    name, ability, weapon = ("Archery", card.archery, bow) if bow else ("Melee", card.melee, card.weapon)
    if ability > cap:
        name, ability = "Archery capped by War" if bow else "Melee capped by War", cap
    dice = (("Dexterity", card.dexterity), (name, ability), ("Accuracy", weapon.accuracy))
    harm = (("Strength", card.strength), ("weapon", weapon.damage))
    return strike_of(dice, (), harm, card.essence, bow.range if bow else 0, weapon.speed, card.dexterity + ability)


@remembered
def charm_strike(essence: int, charm: Charm) -> AttackTerms:
    bonus = (("automatic", charm.successes),) if charm.successes else ()
    return strike_of(((charm.name, charm.dice),), bonus, ((charm.name, charm.damage),), essence, charm.range, 0, 0)


def own_dv(card: Character, cap: int, unit_rating: int = 0) -> tuple[Modifier, ...]:
    """The better of parry and dodge. Half of a worn unit's close rating adds to the parry."""
    parry = (card.dexterity + min(card.melee, cap) + card.weapon.defense + card.exalted) // 2
    dodge = (card.dexterity + min(card.dodge, cap) + (card.essence if card.essence >= 2 else 0) + card.exalted) // 2
    if dodge > parry + unit_rating // 2:
        return (("dodge", dodge),)
    return ("parry", parry), ("half of close rating", unit_rating // 2)


def role_of(unit: Unit, person: Person) -> str:
    return "commander" if person.name == unit.commander else person.role


def people_of(state: Battlefield, unit: Unit) -> list[Person]:
    """In the order of the chain of command."""
    if unit.status not in SURVIVING:
        return []
    return [
        state.people[unit.commander],
        *(one for role in ("hero", "sorcerer", "relay") for one in state.specials(unit, role)),
    ]
