"""What outlasts a battle: its survivors, and a war of them."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from wartable.kit import Campaigning, Dealing, Missing, counted, share, unused
from wartable.rulesets.exalted2e.model.scenario import MOST_DRILL, MOST_MEMBERS, Character, Company, Spec
from wartable.rulesets.exalted2e.model.state import SURVIVING, Battlefield, Person, Unit
from wartable.rulesets.exalted2e.prepare.deploy import troops_of
from wartable.rulesets.exalted2e.prepare.recruiting import CAPTAIN
from wartable.rulesets.exalted2e.rules.units.magnitude import band, magnitude_of, middle, slots_of
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed

# The scenario in which those who are left fight on.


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
    before = spec.units_by_name()
    order = {name: place for place, name in enumerate(before)}
    left = [unit for unit in (*state.units.values(), *state.away.values()) if unit.status in SURVIVING]
    left.sort(key=lambda unit: order.get(unit.name, len(order)))
    armies: tuple[list[dict[str, Any]], list[dict[str, Any]]] = ([], [])
    for unit in left:
        armies[unit.side].extend(_veterans(state, unit, before.get(unit.origin), wounds))
    return spec.with_armies(armies)


# A war of mass combat units: the scattered come back, the dead are replaced, and Drill is trained.
# A purse counts members, and so does every price.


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
