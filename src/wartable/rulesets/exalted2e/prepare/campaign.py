"""A war of mass combat units: the scattered come back, the dead are replaced, and Drill is trained.

A purse counts members, and so does every price.
"""

from collections.abc import Iterator
from typing import Any

from wartable.core.campaigning import Campaigning, Dealing, Missing, share
from wartable.core.words import counted, unused
from wartable.rulesets.exalted2e.prepare.recruiting import CAPTAIN
from wartable.rulesets.exalted2e.prepare.scenario import MOST_DRILL, MOST_MEMBERS, Character, Company, Spec
from wartable.rulesets.exalted2e.rules.magnitude import band, magnitude_of, middle, slots_of
from wartable.rulesets.exalted2e.rules.relays import relays_needed
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit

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
    return unit.changed(wounds=wounds, endurance=None, commander=healed(unit.commander), **specials)


def _written(spec: Spec, name: str) -> Company | None:
    return next((unit for side in spec.sides for unit in side.units if unit.name == name), None)


def missing(spec: Spec, state: Battlefield, survivor: Company) -> Missing:
    """The scattered are those that a Rally could still have brought back."""
    unit = state.units.get(survivor.name) or state.away.get(survivor.name)
    if unit is None:  # a character who stepped out of their unit
        return Missing()
    gone = max(0, unit.mustered - survivor.members)
    rallied = middle(magnitude_of(unit.members, state.numbers) + unit.scattered, state.numbers)
    scattered = min(gone, rallied - unit.members) if unit.scattered else 0
    before = _written(spec, unit.name) or survivor
    fallen_heroes = sum(state.people[card.name].out == "fallen" for card in (before.commander, *before.heroes))
    posts = {"relays": max(0, before.relay_count - survivor.relay_count), "heroes": fallen_heroes}
    return Missing(gone - scattered, scattered, posts)


def _reformed(state: Battlefield, unit: Unit, before: Company) -> Company | None:
    """Round the first who could have reformed it, with those of its heroes and sorcerers who are still alone."""

    def is_free(name: str) -> bool:
        person = state.people[name]
        return not person.out and state.unit(person.unit).alone

    leader = next(filter(is_free, unit.reformers), None)
    if leader is None:
        return None
    specials = {
        key: [card.written() for card in group if card.name != leader and is_free(card.name)] or None
        for key, group in (("heroes", before.heroes), ("sorcerers", before.sorcerers))
    }
    return before.changed(commander=state.people[leader].card.written(), **specials)


def scattered(spec: Spec, state: Battlefield) -> dict[str, Company]:
    return {
        unit.name: reformed
        for unit in state.away.values()
        if unit.status == "scattered"
        and (before := _written(spec, unit.name))
        and (reformed := _reformed(state, unit, before))
    }


def lose_heart(spec: Spec, unit: Company) -> Company:
    return unit.changed(valor=max(0, unit.valor - 1))


def training(spec: Spec, unit: Company) -> Dealing[Company] | None:
    if unit.members == 1 or unit.drill == MOST_DRILL:
        return None
    drill = unit.drill + 1
    price = share(unit.members, TRAINING_PRICE)
    return Dealing(f"Train to Drill {drill}", f"trains to Drill {drill}", unit.changed(drill=drill), price)


def _new_name(spec: Spec, unit: Company, post: str, also_taken: list[str]) -> str:
    return unused(f"{unit.name[:60]} {post}", [*(name for _, name in spec.names()), *also_taken])


def _replacements(spec: Spec, unit: Company, dead: int) -> Iterator[Dealing[Company]]:
    """All of them or, for a thin purse, just enough for the next dot of Magnitude."""
    next_dot = band(magnitude_of(unit.members, spec.numbers) + 1, spec.numbers)[0] - unit.members
    for count in (dead, next_dot) if next_dot < dead else (dead,):
        members = counted(count, "member")
        larger = at_strength(spec, unit, unit.members + count)
        yield Dealing(f"Replace {members}", f"takes in {members}", larger, count, Missing(dead=count))


def _new_relays(spec: Spec, unit: Company, count: int) -> Dealing[Company]:
    relays: int | list[dict[str, Any]] = unit.relay_count + count
    if isinstance(unit.relays, list):
        names: list[str] = []
        for _ in range(count):
            names.append(_new_name(spec, unit, "signaller", names))
        relays = [card.written() for card in unit.relays] + [{"name": name} for name in names]
    words, fills = counted(count, "relay"), Missing(posts={"relays": count})
    return Dealing(f"Appoint {words}", f"appoints {words}", unit.changed(relays=relays), count * RELAY_PRICE, fills)


def _new_hero(spec: Spec, unit: Company) -> Dealing[Company]:
    name = _new_name(spec, unit, "champion", [])
    led = unit.changed(heroes=[*(card.written() for card in unit.heroes), {"name": name, **CAPTAIN}])
    done = f"raises a hero from the ranks: {name}"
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
    missing=missing,
    scattered=scattered,
    is_troops=lambda unit: unit.members > 1,
    lose_heart=lose_heart,
    promotion=training,
    dealings=dealings,
)
