"""The unit sheets beside the field, as far as a seat may know them."""

from dataclasses import dataclass, field

from wartable.kit import Seat, added, counted, listed, signed
from wartable.rulesets.exalted2e.model.orders import Commit
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.prepare import printed
from wartable.rulesets.exalted2e.prepare.printed import Pairs
from wartable.rulesets.exalted2e.rules.character_stats import people_of, role_of, wound_penalty
from wartable.rulesets.exalted2e.rules.charms.using import committed, until_words
from wartable.rulesets.exalted2e.rules.combat.attacks import unit_dv
from wartable.rulesets.exalted2e.rules.units.magnitude import slots
from wartable.rulesets.exalted2e.rules.units.rallying import able_to_reform
from wartable.rulesets.exalted2e.rules.units.relays import relays_needed
from wartable.rulesets.exalted2e.rules.units.slots import room
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.view.standings import condition, health_word, share_left, size_word, strength

Tag = tuple[str, str]  # its words, and "", "bad" or "gold"


@dataclass
class Track:
    left: int
    full: int
    dot: int  # how many boxes go together


@dataclass
class Link:
    """One character in the chain of command."""

    name: str
    role: str
    tags: list[Tag]
    health: Track | None = None
    stats: Pairs = field(default_factory=list)
    entries: Pairs = field(default_factory=list)
    held: str = ""  # motes and Willpower


@dataclass
class Sheet:
    name: str
    side: int
    emblem: str
    kind: str
    condition: str
    tags: list[Tag]
    chain: list[Link]
    ordinary_relays: int = 0
    without_a_slot: int = 0
    health: Track | None = None
    stats: Pairs = field(default_factory=list)
    entries: Pairs = field(default_factory=list)
    slots: list[str] = field(default_factory=list)  # a role, "missing" or "free" for each
    notes: str = ""
    commit: Commit | None = None
    force: str | None = None
    share: float = 1  # of its health levels, as far as the seat may know


def motes_held(person: Person) -> str:
    return counted(person.motes, "mote") + (f", {committed(person)} committed" if committed(person) else "")


def _link(state: Battlefield, unit: Unit, person: Person, numbers: bool) -> Link:
    left = person.health - person.wounds
    link = Link(person.name, role_of(unit, person), [])
    if state.clock < person.casting_until:
        link.tags.append((f"casting until tick {person.casting_until}", "gold"))
    if not numbers:
        link.tags += [(health_word(left, person.health), "bad")] if person.wounds else []
        return link
    if wound_penalty(person):
        link.tags.append((f"wounds {signed(wound_penalty(person))}", "bad"))
    if person.raised:
        link.tags.append((f"rating +{person.raised}", "gold"))
    link.tags += [(f"{name} {until_words(until)}", "gold") for name, until in person.lasting]
    link.health = Track(left, person.health, person.health)
    link.stats, link.entries = printed.person_stats(state, unit, person), printed.person_entries(state, unit, person)
    link.held = motes_held(person) if person.charms else ""
    return link


def _tags(state: Battlefield, unit: Unit, seat: Seat) -> list[Tag]:
    if unit.status == "in reserve":
        return [("arrives by an event" if unit.on_cue else f"in reserve until tick {unit.arrives}", "gold")]
    tags = [
        (unit.engaged and f"engaged with {listed(unit.engaged)}", "gold"),
        (unit.action and unit.next_tick > state.clock and f"{unit.action} until tick {unit.next_tick}", ""),
        (isinstance(unit.heading, str) and f"{'charging' if unit.charging else 'making for'} {unit.heading}", ""),
        (unit.aim and f"aiming at {unit.aim}", ""),
        (unit.hesitating and "hesitating", "bad"),
        (not unit.alone and not unit.endurance and "exhausted", "bad"),
        (unit.scattered and seat.knows_numbers(unit.side) and f"{counted(unit.scattered, 'dot')} scattered", "bad"),
    ]
    return [(words, tone) for words, tone in tags if isinstance(words, str) and words]


def _stats(state: Battlefield, unit: Unit) -> Pairs:
    now, troops = traits(state, unit), unit.troops
    close, missile = (added(unit_dv(state, unit, missile=missile)) for missile in (False, True))
    defence = [("DV", str(close)), ("Missile DV", str(missile)), ("Soak", str(-added(now.defence.soak)))]
    if unit.alone:
        return [("Magnitude", "0"), defence[0], defence[2]]
    return [
        ("Magnitude", str(now.magnitude)),
        ("Drill", str(now.drill) if now.drill >= troops.drill else f"{now.drill} of {troops.drill}"),
        ("Morale", "fearless" if troops.fearless else str(now.morale)),
        ("Endurance", f"{unit.endurance} of {troops.endurance}"),
        *defence,
        ("Might", str(now.might)),
    ]


def _slots(state: Battlefield, unit: Unit) -> list[str]:
    """A missing relay shows even where the others have left it no room."""
    now = traits(state, unit)
    filled: list[str] = [person.role for person in people_of(state, unit)[1:]]
    filled += ["missing"] * (relays_needed(now.magnitude) - now.relays)
    return filled + ["free"] * (slots(now.magnitude) - len(filled))


def sheet(state: Battlefield, unit: Unit, seat: Seat) -> Sheet:
    numbers, now, people = seat.knows_numbers(unit.side), traits(state, unit), people_of(state, unit)
    size = counted(unit.members, "member") if numbers else size_word(now.magnitude).capitalize()
    found = Sheet(
        unit.name,
        unit.side,
        printed.emblem(state, unit),
        "Alone" if unit.alone else f"{size}, {unit.formation}{'' if unit.formation == 'unordered' else ' formation'}",
        condition(state, unit),
        _tags(state, unit, seat),
        [_link(state, unit, person, numbers) for person in people if not person.ordinary],
        notes=unit.notes if seat.gm else "",
        commit=Commit(unit=unit.name) if unit.status == "in reserve" else None,
        force=unit.force,
        share=share_left(state, unit, seat),
    )
    if numbers:
        found.ordinary_relays = sum(person.ordinary for person in people)
        found.without_a_slot = max(0, -room(state, unit))
        found.health = Track(*strength(state, unit), now.track)
        found.stats, found.entries, found.slots = (
            _stats(state, unit),
            printed.unit_entries(state, unit),
            _slots(state, unit),
        )
    return found


def fate_of(state: Battlefield, unit: Unit) -> str:
    """Of a unit that is out of the battle."""
    able = able_to_reform(state, unit)
    return f"scattered; {' or '.join(able)} can reform it" if able else unit.status
