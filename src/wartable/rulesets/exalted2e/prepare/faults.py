"""What is wrong with a scenario, beyond its shape."""

from collections.abc import Iterator, Sequence

from wartable.core.faults import Fault, Path, unknown_name
from wartable.core.story.spec import Place
from wartable.core.words import counted, fold
from wartable.rulesets.exalted2e.prepare.charm_faults import charm_faults
from wartable.rulesets.exalted2e.prepare.deploy import charm_of, drill_of, known
from wartable.rulesets.exalted2e.prepare.scenario import Character, Company, Edges, Spec
from wartable.rulesets.exalted2e.rules.charms import price
from wartable.rulesets.exalted2e.rules.formations import can_hold, effects_of
from wartable.rulesets.exalted2e.rules.magnitude import magnitude_of, slots
from wartable.rulesets.exalted2e.rules.numbers import MOST_TRAIT
from wartable.rulesets.exalted2e.rules.relays import relays_needed


def _character_faults(spec: Spec, path: Path, card: Character) -> Iterator[Fault]:
    for key, kind, other, other_kind in (
        ("charms", "Charm", "spells", "spell"),
        ("spells", "spell", "charms", "Charm"),
    ):
        for place, name in enumerate(getattr(card, key)):
            if found := known(spec, key).get(fold(name)):
                charm = charm_of(found, spec.numbers)
                if charm.motes > card.motes or charm.willpower > card.willpower:
                    has = f"{counted(card.motes, 'mote')} and {card.willpower} Willpower"
                    message = f"With {has}, {card.name} cannot pay for {charm.name} ({price(charm)})."
                    yield Fault((*path, key, place), message, warning=True)
            elif fold(name) in known(spec, other):
                yield Fault((*path, key, place), f"'{name}' is a {other_kind}. List it under '{other}'.")
            else:
                yield unknown_name((*path, key, place), kind, name, [one.name for one in known(spec, key).values()])
    if card.wounds >= (health := card.health or spec.numbers.health):
        yield Fault((*path, "wounds"), f"With {counted(health, 'health level')}, {card.name} would have fallen.")


def _slot_faults(spec: Spec, path: Path, unit: Company) -> Iterator[Fault]:
    magnitude = magnitude_of(unit.members, spec.numbers)
    specials = len(unit.heroes) + len(unit.sorcerers) + unit.relay_count
    has = counted(specials, "special character")
    if specials >= unit.members:
        message = f"It has {has} and a commander, but only {counted(unit.members, 'member')}: they count as members."
        yield Fault((*path, "members"), message)
    if specials > slots(magnitude):
        message = (
            f"Too many special characters: it has {specials}, and Magnitude {magnitude} allows {slots(magnitude)}."
        )
        yield Fault(path, message)
    drill = drill_of(unit, spec.numbers)
    if (short := relays_needed(magnitude) - unit.relay_count) > 0:
        message = (
            f"Magnitude {magnitude} needs {relays_needed(magnitude)} relays, and it is {short} short: "
            f"its effective Drill is {drill}."
        )
        yield Fault((*path, "relays"), message, warning=True)
    if unit.members > 1 and unit.formation and not can_hold(unit.formation, drill, spec.numbers):
        least = effects_of(unit.formation, spec.numbers).least_drill
        message = (
            f"{unit.formation.capitalize()} formation needs an effective Drill of {least}, so it starts unordered."
        )
        yield Fault((*path, "formation"), message, warning=True)


def unit_faults(spec: Spec, path: Path, unit: Company) -> Iterator[Fault]:
    yield from _slot_faults(spec, path, unit)
    for within, card in unit.characters():
        yield from _character_faults(spec, (*path, *within), card)
    track = spec.numbers.unit_track or unit.commander.health or spec.numbers.health
    if unit.wounds >= track:
        yield Fault((*path, "wounds"), f"A dot has {counted(track, 'health level')}. For more, lower its members.")
    if (unit.endurance or 0) > unit.drill + MOST_TRAIT:
        yield Fault((*path, "endurance"), f"Endurance is Drill + Stamina, and so {unit.drill + MOST_TRAIT} at most.")
    if unit.members == 1 and (unit.close or unit.ranged or unit.soldier or unit.might or unit.armor or unit.wounds):
        message = "A unit of one has no troops, so only its commander's own numbers are used."
        yield Fault((*path, "members"), message, warning=True)
    if unit.at and spec.edges and not spec.edges.hold(*unit.at):
        yield Fault((*path, "at"), "That is beyond the edges of the field.")


def places_beyond(edges: Edges, places: Sequence[Place]) -> Iterator[Fault]:
    field = f"x {edges.left} to {edges.right}, y {edges.top} to {edges.bottom}"
    for number, place in enumerate(places):
        if not (edges.hold(*place.corner) and edges.hold(*place.opposite)):
            yield Fault(("places", number), f"'{place.name}' runs beyond the edges of the field: {field}.")


def faults(spec: Spec) -> Iterator[Fault]:
    yield from charm_faults(spec)
    if spec.edges and (spec.edges.left >= spec.edges.right or spec.edges.top >= spec.edges.bottom):
        yield Fault(("edges",), "'left' must be less than 'right', and 'top' less than 'bottom'.")
    if spec.edges:
        yield from places_beyond(spec.edges, spec.places)
    for number, side in enumerate(spec.sides):
        for key in ("units", "for_hire"):
            for place, unit in enumerate(getattr(side, key)):
                yield from unit_faults(spec, ("sides", number, key, place), unit)
