"""What can be wrong with a scenario that has the right shape."""

from collections import Counter
from collections.abc import Iterator

from wartable.kit import MOST_SQUARES, ON_CUE, TERRAIN, Fault, Path, find, fold, held_back, unknown_name, used_twice
from wartable.rulesets.warfare4e.model.cards import ROLES
from wartable.rulesets.warfare4e.model.catalogue import Power
from wartable.rulesets.warfare4e.model.scenario import CommanderSpec, CompanySpec, Spec
from wartable.rulesets.warfare4e.prepare.deploy import misplaced
from wartable.rulesets.warfare4e.rules.companies import card_of

PICKS = {"at-will": 2, "encounter": 1}
_ONLY_FOR = {
    "size": ("fortification",),
    "capacity": ("transport",),
    "cover": ("fortification", "transport"),
    "commander": ("company", "siege"),
    "mercenaries": ("company", "siege"),
    "own_powers": ("company", "siege"),
}


def may_pick(commander: CommanderSpec, power: Power) -> bool:
    return power.role == commander.role or power.source == commander.source


def _map_faults(spec: Spec) -> Iterator[Fault]:
    rows = [row.strip() for row in spec.map]
    if len(rows) > MOST_SQUARES or any(len(row) > MOST_SQUARES for row in rows):
        yield Fault(("map",), f"A map has at most {MOST_SQUARES} × {MOST_SQUARES} squares.")
        return
    usual = Counter(map(len, rows)).most_common(1)
    for y, row in enumerate(rows):
        if len(row) != usual[0][0]:
            yield Fault(("map", y), f"The map is ragged: this row has {len(row)} squares, and others {usual[0][0]}.")
        if strange := [mark for mark in row if mark.upper() not in TERRAIN]:
            legend = "  ".join(f"{mark} {name}" for mark, name in TERRAIN.items())
            message = f"Unknown terrain '{strange[0]}'. Choose from: {legend}."
            yield Fault(("map", y), message, code="unknown", about=(strange[0],))


def _pick_faults(spec: Spec, path: Path, commander: CommanderSpec) -> Iterator[Fault]:
    known = spec.all_powers()
    picked: list[Power] = []
    for place, name in enumerate(commander.powers):
        where = (*path, "powers", place)
        if (power := known.get(fold(name))) is None:
            yield unknown_name(where, "power", name, [power.name for power in known.values()])
        elif power in picked:
            yield Fault(where, f"{power.name} is picked twice.")
        elif not may_pick(commander, power):
            whose = f"{commander.name}'s role ({commander.role}) nor source ({commander.source})"
            needs = " or ".join(filter(None, (power.role, power.source)))
            why = f"It is a {needs} power." if needs else "It comes only with a mercenary."
            yield Fault(where, f"{power.name} matches neither {whose}. {why}")
        else:
            picked.append(power)
            if sum(other.usage == power.usage for other in picked) > PICKS[power.usage]:
                rule = "a commander has two at-will powers and one encounter power"
                yield Fault(where, f"Too many picks: {rule}, and {power.name} is one {power.usage} power more.")


def unit_faults(spec: Spec, path: Path, unit: CompanySpec) -> Iterator[Fault]:
    """Wherever it stands."""
    card = card_of(spec, unit)
    for key, kinds in _ONLY_FOR.items():
        if getattr(unit, key) and card.kind not in kinds:
            whom = " or ".join("siege equipment" if kind == "siege" else f"a {kind}" for kind in kinds)
            yield Fault((*path, key), f"Only {whom} has '{key}'.")
    if unit.commander:
        yield from _pick_faults(spec, (*path, "commander"), unit.commander)
    known = spec.all_mercenaries() if unit.mercenaries else {}
    for place, name in enumerate(unit.mercenaries):
        if fold(name) not in known:
            names = [mercenary.name for mercenary in known.values()]
            yield unknown_name((*path, "mercenaries", place), "mercenary", name, names)
    for place, name in enumerate(unit.own_powers):
        if fold(name) not in (powers := spec.all_powers()):
            yield unknown_name((*path, "own_powers", place), "power", name, [power.name for power in powers.values()])
    if unit.remaining and unit.remaining > card.hp:
        yield Fault((*path, "remaining"), f"It has {card.hp} HP in all, so it cannot have {unit.remaining} left.")
    if unit.damage and unit.average_damage is not None and int(unit.damage.average) != unit.average_damage:
        yield Fault((*path, "damage"), f"{unit.damage} does not average {unit.average_damage}. Give one of the two.")
    if card.kind == "siege" and card.range == 1:
        yield Fault((*path, "range"), "Siege equipment has no melee attack, so its range is at least 2.")
    if unit.at and unit.inside:
        yield Fault((*path, "at"), f"It starts inside {unit.inside}, so 'at' is not used.", warning=True)
    if card.kind == "company" and unit.speed is not None and unit.speed not in (2, 3, 5, 6):
        message = f"A speed of {unit.speed} is unusual: 2 or 3 on foot, and 5 or 6 when mounted or carried."
        yield Fault((*path, "speed"), message, warning=True)


def _homebrew_faults(spec: Spec) -> Iterator[Fault]:
    own = {"powers": [each.name for each in spec.powers], "mercenaries": [each.name for each in spec.mercenaries]}
    for key, names in own.items():
        yield from used_twice((((key, place, "name"), name) for place, name in enumerate(names)), ".")
    for place, power in enumerate(spec.powers):
        if not (power.has_results or power.text):
            message = f"{power.name} does nothing: give it 'hit', 'effect', 'itself', 'allies' or 'text'."
            yield Fault(("powers", place), message, code="missing", about=("hit", "effect", "itself", "allies"))
        if power.text and power.when == "damage" and power.hit and not power.hit.damage:
            yield Fault(("powers", place, "when"), f"{power.name} deals no damage, so this reminder would never come.")
        if power.burst and power.blast:
            yield Fault(("powers", place, "blast"), "A power is a burst or a blast, not both.")
        if power.hit and power.target == "ally":
            yield Fault(("powers", place, "hit"), "No attack is rolled against an ally. Use 'effect'.")
    known = spec.all_powers()
    for place, mercenary in enumerate(spec.mercenaries):
        for number, name in enumerate(mercenary.powers):
            if fold(name) not in known:
                names = [power.name for power in known.values()]
                yield unknown_name(("mercenaries", place, "powers", number), "power", name, names)


def holdable(spec: Spec) -> list[str]:
    return [
        unit.name
        for _, _, unit in held_back(spec).placed()
        if unit.role == "Fortification" and (unit.arrives or 0) <= 1
    ]


def faults(spec: Spec) -> Iterator[Fault]:
    spec = held_back(spec)
    yield from _map_faults(spec)
    yield from _homebrew_faults(spec)
    for number, side in enumerate(spec.sides):
        for key, units in (("units", side.units), ("for_hire", side.for_hire)):
            for place, unit in enumerate(units):
                yield from unit_faults(spec, ("sides", number, key, place), unit)
        troops = [unit for unit in side.units if ROLES[unit.role].kind in ("company", "siege")]
        if troops and all(unit.arrives == ON_CUE for unit in troops):
            message = f"All the troops of {side.name} wait for an event, so it would be beaten before they came."
            yield Fault(("sides", number, "units"), message)
        if side.units and not troops:
            message = "Fortifications and transports cannot hold the field alone. Add a company or siege equipment."
            yield Fault(("sides", number, "units"), message)
    yield from misplaced(spec)
    if hold := spec.hold:
        if not find(hold.fortification, holdable(spec)):
            yield unknown_name(("hold", "fortification"), "fortification", hold.fortification, holdable(spec))
        if hold.until > spec.options.round_limit:
            message = f"The battle is a draw after round {spec.options.round_limit}. Raise the option 'round_limit'."
            yield Fault(("hold", "until"), message)
