"""What is wrong with a scenario, beyond its shape."""

from collections.abc import Iterator, Sequence

from wartable.kit import Fault, Mend, Path, Place, counted, fold, listed, missing, unknown_name, unused, used_twice
from wartable.rulesets.exalted2e.model.charms import (
    ALWAYS_LASTING,
    BOOSTS,
    HOSTILE,
    ON_A_ROLL,
    ORDERED,
    Charm,
    CharmSpec,
    Kind,
)
from wartable.rulesets.exalted2e.model.numbers import MOST_TRAIT
from wartable.rulesets.exalted2e.model.scenario import Character, Company, Edges, Spec
from wartable.rulesets.exalted2e.prepare.deploy import charm_of, drill_of, known
from wartable.rulesets.exalted2e.rules.charms.using import price
from wartable.rulesets.exalted2e.rules.units.formations import can_hold, effects_of
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of, slots
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed

# Charms and spells that cannot work.


NEED_AN_AMOUNT: tuple[Kind, ...] = (*BOOSTS, *ALWAYS_LASTING, "raise rating")
READ_BY: dict[str, tuple[Kind, ...]] = {  # the kinds that each key means something to
    "when": (*ON_A_ROLL, "text"),
    "any_size": BOOSTS,
    "lasts": (*NEED_AN_AMOUNT, "text"),
    "successes": ("damage",),
    "area": HOSTILE,
}


def _left_out(path: Path, charm: Charm) -> Iterator[Fault]:
    needs = f"One of the kind '{charm.kind}' needs"
    if charm.kind in NEED_AN_AMOUNT and not charm.amount and not charm.any_size:
        yield missing((*path, "amount"), f"{needs} 1 or more.")
    if charm.kind == "damage" and not charm.dice:
        yield missing((*path, "dice"), f"{needs} 1 or more.")
    if charm.kind == "text" and not charm.text:
        yield missing((*path, "text"), f"{needs} the words to remind the GM of.")


def _at_odds(path: Path, written: CharmSpec, charm: Charm) -> Iterator[Fault]:
    for key, kinds in READ_BY.items():
        if getattr(written, key) and charm.kind not in kinds:
            yield Fault((*path, key), f"'{key}' does nothing for the kind '{charm.kind}'. It is for {listed(kinds)}.")
    if charm.any_size and charm.lasts:
        yield Fault((*path, "any_size"), "A Charm that lasts has one size. Give it an amount instead.")
    if charm.circle and not charm.ordered:
        message = f"A spell is too slow for that: make it a Charm, or choose from: {', '.join(ORDERED)}."
        yield Fault((*path, "kind"), message)
    for moment in charm.when if charm.kind in ON_A_ROLL else ():
        if moment in ("hit", "turn"):
            yield Fault((*path, "when"), f"Nothing is rolled at '{moment}', so only a Charm of text can name it.")
        elif moment == "dv" and charm.kind == "reroll":
            yield Fault((*path, "when"), "A DV is not rolled, so it cannot be rerolled.")
        elif moment == "dv" and charm.kind == "add dice" and charm.amount == 1:
            yield Fault((*path, "amount"), "It takes 2 dice to add 1 to a DV.")


def charm_faults(spec: Spec) -> Iterator[Fault]:
    own = [((key, place), charm) for key in ("charms", "spells") for place, charm in enumerate(getattr(spec, key))]
    yield from used_twice([((*path, "name"), charm.name) for path, charm in own], " among the Charms and spells.")
    for path, written in own:
        charm = charm_of(written, spec.numbers)
        yield from _left_out(path, charm)
        yield from _at_odds(path, written, charm)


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


def _more_relays(spec: Spec, unit: Company, how_many: int) -> Mend:
    label = f"Add {counted(how_many, 'relay')}"
    if isinstance(unit.relays, int):
        return Mend(label, unit.relays + how_many)
    taken = [name for _, name in spec.names()]
    for _ in range(how_many):
        taken.append(unused(f"{unit.name[:66].strip()} relay 1", taken))
    return Mend(label, [relay.written() for relay in unit.relays] + [{"name": name} for name in taken[-how_many:]])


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
        has_room = specials + short <= min(slots(magnitude), unit.members - 1)
        yield Fault(
            (*path, "relays"), message, warning=True, mend=_more_relays(spec, unit, short) if has_room else None
        )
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
