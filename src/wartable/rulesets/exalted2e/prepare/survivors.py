"""The scenario in which those who are left fight on."""

from dataclasses import asdict
from typing import Any

from wartable.rulesets.exalted2e.prepare.deploy import troops_of
from wartable.rulesets.exalted2e.prepare.scenario import MOST_MEMBERS, Company, Spec
from wartable.rulesets.exalted2e.rules.magnitude import slots_of
from wartable.rulesets.exalted2e.rules.state import SURVIVING, Battlefield, Person, Unit


def _character(state: Battlefield, person: Person, wounds: bool) -> dict[str, Any]:
    """Motes and Willpower always come back."""
    health = None if person.health == state.numbers.health else person.health
    card = person.card.model_copy(update={"health": health, "wounds": person.wounds if wounds else 0})
    return card.model_dump(mode="json", exclude_defaults=True)


def _troops(state: Battlefield, unit: Unit, before: Company | None) -> dict[str, Any]:
    """As they were written, unless a merge or the GM has changed them."""
    traits = asdict(unit.troops)
    if unit.alone:
        return {} if unit.troops.move == state.numbers.move else {"move": unit.troops.move}
    if before and troops_of(before, state.numbers) == unit.troops:
        kept = {key: value for key, value in before.written().items() if key in (*traits, "soldier", "formation")}
        return kept | {"stamina": unit.troops.stamina} if before.endurance else kept
    if traits["close"]:
        del traits["close"]["range"]
    return traits


def _relays(state: Battlefield, unit: Unit, wanted: int, wounds: bool) -> int | list[dict[str, Any]]:
    """Named ones come first, those who had rejoined the ranks among them."""
    relays = [one for one in state.people.values() if (one.unit, one.role, one.out) == (unit.name, "relay", None)]
    relays.sort(key=lambda person: person.name not in unit.specials)
    named = [_character(state, person, wounds) for person in relays if not person.ordinary][:wanted]
    others = [{"name": f"{unit.name[:60]} signaller {number + 1}"} for number in range(wanted - len(named))]
    return named + [{"name": state.free_name(other["name"])} for other in others] if named else wanted


def _name_when_alone(state: Battlefield, character: str) -> str:
    return state.free_name(f"{character[:66]} alone")


def _on_their_own(state: Battlefield, unit: Unit, person: Person, wounds: bool) -> dict[str, Any]:
    name = _name_when_alone(state, person.name)
    force = {"force": unit.force} if unit.force else {}
    return {"name": name, "members": 1, "commander": _character(state, person, wounds), **force}


def _veterans(state: Battlefield, unit: Unit, before: Company | None, wounds: bool) -> list[dict[str, Any]]:
    """The unit, and those who leave it now that the battle is over, for want of slots. Relays give way first."""
    members = unit.members if wounds or unit.alone else min(MOST_MEMBERS, max(unit.members, unit.mustered))
    heroes, sorcerers = state.specials(unit, "hero"), state.specials(unit, "sorcerer")
    leavers = []
    while (room := slots_of(members, state.numbers) - len(heroes) - len(sorcerers)) < 0:
        leavers.append(_on_their_own(state, unit, (heroes or sorcerers).pop(), wounds))
        members -= 1
    relays = min(room, max(len(state.specials(unit, "relay")), before.relay_count if before and not wounds else 0))
    fields = {
        "name": _name_when_alone(state, unit.name) if unit.name == unit.commander else unit.name,
        "members": members,
        "notes": unit.notes,
        "force": unit.force,
        "at": before.at if before and before.name == unit.name else None,
        "wounds": unit.wounds if wounds else None,
        "commander": _character(state, state.people[unit.commander], wounds),
        "heroes": [_character(state, person, wounds) for person in heroes],
        "sorcerers": [_character(state, person, wounds) for person in sorcerers],
        "relays": _relays(state, unit, relays, wounds),
    }
    tired = wounds and not unit.alone and unit.endurance < unit.troops.endurance
    written = {key: value for key, value in fields.items() if value} | ({"endurance": unit.endurance} if tired else {})
    troops = {key: value for key, value in _troops(state, unit, before).items() if value is not None}
    return [written | troops, *leavers]


def survivors(spec: Spec, state: Battlefield, wounds: bool) -> Spec:
    before = {unit.name: unit for side in spec.sides for unit in side.units}
    order = {name: place for place, name in enumerate(before)}
    left = [unit for unit in (*state.units.values(), *state.away.values()) if unit.status in SURVIVING]
    left.sort(key=lambda unit: order.get(unit.name, len(order)))
    sides: list[dict[str, Any]] = [side.written() | {"units": []} for side in spec.sides]
    for unit in left:
        sides[unit.side]["units"] += _veterans(state, unit, before.get(unit.origin), wounds)
    return Spec.model_validate(spec.written() | {"sides": sides})
