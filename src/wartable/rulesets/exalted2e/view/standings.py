"""Units and characters as a seat may know them, for `check`, the API and the reports."""

from operator import attrgetter
from typing import Any

from wartable.kit import Seat, Standing, added
from wartable.rulesets.exalted2e.model.state import GONE_FOR_GOOD, SURVIVING, Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.character_stats import people_of, role_of
from wartable.rulesets.exalted2e.rules.combat.attacks import unit_dv
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of, slots
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.rules.units.wounds import levels_left

SIZES = ("alone", "a handful", "a band", "a company", "a large company", "a battalion", "a regiment", "a host")
ROUGHLY = {"fresh": 1.0, "bloodied": 0.75, "battered": 0.4, "failing": 0.15}
LEFT = ("left the field", "merged", "removed")  # out of the battle, and not lost


def visible(state: Battlefield, seat: Seat) -> list[Unit]:
    """By side. A reserve is known only to those who command it, even once the GM has removed it."""
    everyone = (*state.units.values(), *state.away.values())
    seen = [unit for unit in everyone if unit.is_known_to(seat)]
    return sorted(seen, key=lambda unit: unit.side)


def size_word(magnitude: int) -> str:
    return SIZES[min(magnitude, len(SIZES) - 1)]


def strength(state: Battlefield, unit: Unit) -> tuple[int, int]:
    """Its health levels now, and when whole."""
    track = traits(state, unit).track
    left = levels_left(state, unit) if unit.status in SURVIVING else 0
    return left, max(left, max(1, magnitude_of(unit.mustered, state.numbers)) * track)


def health_word(left: int, full: int) -> str:
    return "fresh" if left == full else "bloodied" if left * 2 > full else "battered" if left * 4 > full else "failing"


def share_left(state: Battlefield, unit: Unit, seat: Seat) -> float:
    left, full = strength(state, unit)
    return left / full if seat.knows_numbers(unit.side) else ROUGHLY[health_word(left, full)]


def condition(state: Battlefield, unit: Unit) -> str:
    return health_word(*strength(state, unit)) if unit.status == "fighting" else unit.status


def _character(unit: Unit, person: Person, numbers: bool) -> dict[str, Any]:
    left = person.health - person.wounds
    seen: dict[str, Any] = {
        "name": person.name,
        "role": role_of(unit, person),
        "condition": health_word(left, person.health),
    }
    return seen | {"health": left, "motes": person.motes, "willpower": person.willpower} if numbers else seen


def _numbers(state: Battlefield, unit: Unit) -> dict[str, Any]:
    now, present = traits(state, unit), unit.status in SURVIVING
    magnitude = now.magnitude if present else 0
    return {
        "magnitude": magnitude,
        "effective_drill": now.drill,
        "relays_needed": relays_needed(magnitude),
        "close_rating": now.close_rating.value if now.close_rating else None,
        "ranged_rating": now.ranged_rating.value if now.ranged_rating else None,
        "war_cap": state.people[unit.commander].card.war,
        "troops": unit.mustered,
        "members": unit.members if present else 0,
        "relays": now.relays,
        "slots": slots(magnitude),
        "morale": now.morale,
        "endurance": unit.endurance,
        "armor": unit.troops.armor,
        "close_damage": unit.troops.close.damage if unit.troops.close else None,
        "ranged_damage": unit.troops.ranged.damage if unit.troops.ranged else None,
        "dv": added(unit_dv(state, unit, missile=False)),
        "health": strength(state, unit)[0],
    }


def units(state: Battlefield, seat: Seat) -> list[dict[str, Any]]:
    rows = []
    for unit in visible(state, seat):
        numbers = seat.knows_numbers(unit.side)
        row: dict[str, Any] = {"name": unit.name, "side": state.sides[unit.side]}
        row |= _numbers(state, unit) if numbers else {"troops": None}
        row |= {
            "status": unit.status,
            "condition": condition(state, unit),
            "size": size_word(traits(state, unit).magnitude) if unit.status in SURVIVING else None,
            "formation": None if unit.alone else unit.formation,
            "commander": unit.commander,
            "force": unit.force,
            "at": [round(unit.x), round(unit.y)],
            "engaged": list(unit.engaged),
            "next_tick": unit.next_tick if state.begun and unit.status == "fighting" else None,
            "characters": [_character(unit, person, numbers) for person in people_of(state, unit)],
        }
        rows.append(row | {"notes": unit.notes} if seat.gm and unit.notes else row)
    return rows


def _spot(unit: Unit) -> tuple[float, float] | None:
    return (unit.x, unit.y) if unit.status == "fighting" else None


def _whereabouts(unit: Unit, person: Person) -> str:
    if unit.status != "fighting":
        return f"lost with {unit.name}" if unit.status in GONE_FOR_GOOD else unit.status
    if unit.alone:
        return "alone"
    placed = person.name in (unit.commander, *unit.specials)
    return f"{role_of(unit, person)} of {unit.name}" if placed else f"in the ranks of {unit.name}"


def _person_standing(state: Battlefield, person: Person) -> Standing:
    unit = state.units.get(person.unit) or state.away.get(person.unit)
    present = None if person.out else unit
    lost_with_unit = present is not None and present.status in (*GONE_FOR_GOOD, "removed")
    return Standing(
        person.name,
        person.side,
        character=True,
        alive=person.out in (None, "yielded") and not lost_with_unit,
        strength=person.health - person.wounds,
        full=person.health,
        dealt=person.dealt,
        status=_whereabouts(present, person) if present else str(person.out),
        reserve=unit is not None and unit.secret,
        deeds=person.deeds,
        on_cue=unit is not None and unit.on_cue,
        left=present.status in LEFT if present else person.out == "removed",
        at=_spot(present) if present else None,
        commander=present.commander if present else None,
        force=unit.force if unit else None,
    )


def _unit_standing(state: Battlefield, unit: Unit) -> Standing:
    alive, lone = unit.status in SURVIVING, unit.mustered == 1
    left, full = strength(state, unit)
    return Standing(
        unit.name,
        unit.side,
        alive=alive,
        strength=left,
        full=full,
        dealt=unit.dealt,
        status=health_word(left, full) if unit.status == "fighting" else unit.status,
        reserve=unit.secret,
        on_cue=unit.on_cue,
        left=unit.status in LEFT,
        at=_spot(unit),
        members=None if lone else (unit.members if alive else 0, unit.mustered),
        commander=unit.commander,
        force=unit.force,
        lone=lone,
    )


def unit_standings(state: Battlefield) -> list[Standing]:
    """A character who has stepped out of a unit is listed once, as a character."""
    everyone = (*state.units.values(), *state.away.values())
    return [_unit_standing(state, unit) for unit in everyone if unit.name != unit.commander]


def standings(state: Battlefield) -> list[Standing]:
    characters = [_person_standing(state, person) for person in state.people.values() if not person.ordinary]
    return sorted(unit_standings(state) + characters, key=attrgetter("side"))
