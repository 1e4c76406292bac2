"""A war of mass combat units: the scattered come back, the dead are replaced, and Drill is trained.

A purse counts members, and so does every price.
"""

from collections.abc import Iterator
from typing import Any

from wartable.kit import Campaigning, Dealing, Missing, counted, share, unused
from wartable.rulesets.exalted2e.model.scenario import MOST_DRILL, MOST_MEMBERS, Character, Company, Spec
from wartable.rulesets.exalted2e.model.state import Battlefield
from wartable.rulesets.exalted2e.prepare.deploy import troops_of
from wartable.rulesets.exalted2e.prepare.outcomes import (
    MEMBERSHIP,
    at_endurance,
    character_outcomes,
    endurance_of,
    unit_outcome,
)
from wartable.rulesets.exalted2e.prepare.recruiting import CAPTAIN
from wartable.rulesets.exalted2e.rules.units.magnitude import band, magnitude_of, slots_of
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed

TRAINING_PRICE = 10  # percent of its members
RELAY_PRICE = 1
HERO_PRICE = 10


def _specials(unit: Company) -> int:
    return len(unit.heroes) + len(unit.sorcerers) + unit.relay_count


def _room(spec: Spec, unit: Company) -> int:
    """Its free slots. Below 0, it has too many special characters."""
    return slots_of(unit.members, spec.numbers) - _specials(unit)


def at_strength(spec: Spec, unit: Company, members: int) -> Company:
    """Ordinary relays rejoin the ranks for want of slots. It never gets too small for those who have names."""
    resized = unit.changed(members=min(members, MOST_MEMBERS))
    if isinstance(unit.relays, int) and _room(spec, resized) < 0:
        resized = resized.changed(relays=max(0, unit.relays + _room(spec, resized)) or None)
    while _room(spec, resized) < 0:
        resized = resized.changed(members=resized.members + 1)
    return resized


def heal(spec: Spec, unit: Company, percent: int) -> Company:
    """Health levels come back at the army's pace, and Endurance all at once."""

    def wounds_left(wounds: int, card: Character) -> int | None:
        return max(0, wounds - share(card.health or spec.numbers.health, percent)) or None

    def healed(card: Character) -> dict[str, Any]:
        return card.changed(wounds=wounds_left(card.wounds, card)).written()

    groups = {"heroes": unit.heroes, "sorcerers": unit.sorcerers, "relays": unit.relays}
    specials = {key: list(map(healed, group)) for key, group in groups.items() if group and isinstance(group, list)}
    wounds = wounds_left(unit.wounds, unit.commander)
    tended = unit.changed(wounds=wounds, commander=healed(unit.commander), **specials)
    fresh = troops_of(unit, spec.numbers).endurance
    return at_endurance(spec, tended, fresh) if endurance_of(spec, unit) < fresh else tended


def lose_heart(spec: Spec, unit: Company) -> Company:
    return unit.changed(valor=max(0, unit.valor - 1))


def training(spec: Spec, unit: Company) -> Dealing[Company] | None:
    if unit.members == 1 or unit.drill == MOST_DRILL:
        return None
    drill = unit.drill + 1
    price = share(unit.members, TRAINING_PRICE)
    return Dealing(f"Train to Drill {drill}", f"trained to Drill {drill}", unit.changed(drill=drill), price)


def _new_name(spec: Spec, unit: Company, post: str, also_taken: list[str]) -> str:
    return unused(f"{unit.name[:60]} {post}", [*(name for _, name in spec.names()), *also_taken])


def _replacements(spec: Spec, unit: Company, dead: int) -> Iterator[Dealing[Company]]:
    """All of them or, for a thin purse, just enough for the next dot of Magnitude."""
    next_dot = band(magnitude_of(unit.members, spec.numbers) + 1, spec.numbers)[0] - unit.members
    for count in (dead, next_dot) if next_dot < dead else (dead,):
        members = counted(count, "member")
        larger = at_strength(spec, unit, unit.members + count)
        reaches = f" (to Magnitude {magnitude_of(larger.members, spec.numbers)})" if count < dead else ""
        yield Dealing(f"Replace {members}{reaches}", f"took in {members}", larger, count, Missing(dead=count))


def _new_relays(spec: Spec, unit: Company, count: int) -> Dealing[Company]:
    relays: int | list[dict[str, Any]] = unit.relay_count + count
    if isinstance(unit.relays, list):
        names: list[str] = []
        for _ in range(count):
            names.append(_new_name(spec, unit, "signaller", names))
        relays = [card.written() for card in unit.relays] + [{"name": name} for name in names]
    words, fills = counted(count, "relay"), Missing(posts={"relays": count})
    return Dealing(f"Appoint {words}", f"appointed {words}", unit.changed(relays=relays), count * RELAY_PRICE, fills)


def _new_hero(spec: Spec, unit: Company) -> Dealing[Company]:
    name = _new_name(spec, unit, "champion", [])
    led = unit.changed(heroes=[*(card.written() for card in unit.heroes), {"name": name, **CAPTAIN}])
    done = f"raised a hero from the ranks: {name}"
    return Dealing("Raise a hero", done, led, HERO_PRICE, Missing(posts={"heroes": 1}))


def dealings(spec: Spec, unit: Company, gone: Missing) -> Iterator[Dealing[Company]]:
    if gone.dead:
        yield from _replacements(spec, unit, gone.dead)
    short = relays_needed(magnitude_of(unit.members, spec.numbers)) - unit.relay_count
    if (relays := min(_room(spec, unit), max(short, gone.posts.get("relays", 0)))) > 0:
        yield _new_relays(spec, unit, relays)
    if gone.posts.get("heroes") and _room(spec, unit) > 0:
        yield _new_hero(spec, unit)


CAMPAIGNING: Campaigning[Spec, Company, Battlefield] = Campaigning(
    one_battle_only=[("options", "tick_limit")],
    strength=lambda spec, unit: (unit.members, unit.members),
    at_strength=at_strength,
    heal=heal,
    membership=MEMBERSHIP,
    unit_outcome=unit_outcome,
    character_outcomes=character_outcomes,
    is_troops=lambda unit: unit.members > 1,
    lose_heart=lose_heart,
    promotion=training,
    dealings=dealings,
)
