"""Who may use a Charm for whom, and the offer of one in the middle of an order."""

from wartable.core.fate import Choice, Fate
from wartable.rulesets.exalted2e.prepare.scenario import Kind
from wartable.rulesets.exalted2e.rules.state import Battlefield, Charm, Person, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits

BOOSTS: tuple[Kind, ...] = ("add dice", "add successes")
PERFECT_DEFENCES: tuple[Kind, ...] = ("perfect parry", "perfect dodge")
PERFECT_SOAK: tuple[Kind, ...] = ("perfect soak",)
STEADYING: tuple[Kind, ...] = ("pass rout check",)
HOSTILE: tuple[Kind, ...] = ("damage", "force rout check")
ORDERED: tuple[Kind, ...] = (*HOSTILE, "move unit", "raise rating")  # the rest are offered when they apply
CASTING_TICKS = 5

OFFERS = {
    BOOSTS: ("boost", "{user} may strengthen the attack on {subject}."),
    PERFECT_DEFENCES: ("defend", "{cause} attacks {subject}. {user} may stop it before it is rolled."),
    PERFECT_SOAK: ("defend", "{cause} hits {subject}. {user} may soak it."),
    STEADYING: ("steady", "{subject} must check for a rout ({cause}). {user} may spare it the roll."),
}


def price(charm: Charm) -> str:
    motes = f"{charm.motes} mote{'' if charm.motes == 1 else 's'}"
    return f"{motes}, {charm.willpower} Willpower" if charm.willpower else motes


def can_pay(state: Battlefield, person: Person, charm: Charm) -> bool:
    return charm.motes <= person.motes and charm.willpower <= person.willpower and state.clock >= person.casting_until


def pay(person: Person, charm: Charm, fate: Fate) -> None:
    person.motes -= charm.motes
    person.willpower -= charm.willpower
    fate.tell("{} casts {}." if charm.circle else "{} uses {}.", person.name, charm.name)
    fate.tell_numbers(person.side, "That costs {}.", price(charm))


def may_aid_unit(state: Battlefield, unit: Unit, person: Person) -> bool:
    if person.name == unit.commander:
        return True
    if person.role == "hero":
        return state.options.hero_charms_aid_unit
    return person.role == "sorcerer" and state.options.sorcerer_charms_aid_unit


def _covers_unit(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> bool:
    """A commander wears the unit, so any Charm of theirs does."""
    return person.name == unit.commander or (charm.aids_unit and may_aid_unit(state, unit, person))


def usable(
    state: Battlefield, unit: Unit, only: Person | None, kinds: tuple[Kind, ...]
) -> list[tuple[Person, list[Charm]]]:
    """Who has Charms of these kinds ready for the whole unit or, given a character, for that one's own sake."""
    now = traits(state, unit)
    if now.charm_kinds.isdisjoint(kinds):
        return []
    ready = []
    for name in (only.name,) if only else now.charm_users:
        person, charms = state.people[name], []
        for charm in person.charms:
            if (
                charm.kind in kinds
                and can_pay(state, person, charm)
                and (only or _covers_unit(state, unit, person, charm))
            ):
                charms.append(charm)
        if charms:
            ready.append((person, charms))
    return ready


def offer(
    ready: list[tuple[Person, list[Charm]]], kinds: tuple[Kind, ...], subject: str, cause: str, stake: float, fate: Fate
) -> Charm | None:
    """Asks each in turn until one pays. `stake` is the health levels likely to turn on it, for the tactics."""
    topic, prompt = OFFERS[kinds]
    for person, charms in ready:
        options = (*[f"{charm.name} ({price(charm)})" for charm in charms], "No Charm")
        about: tuple[str | int, ...] = (person.name, subject, int(stake * 10), *[charm.motes for charm in charms])
        asked = prompt.format(user=person.name, subject=subject, cause=cause)
        taken = fate.choose(Choice(topic, person.side, asked, options, about, kinds != BOOSTS, person.name))
        if taken < len(charms):
            pay(person, charms[taken], fate)
            return charms[taken]
    return None


def charm_reach(state: Battlefield, charm: Charm) -> int:
    return charm.range * (state.numbers.reach if charm.kind == "damage" else 1)


def may_order(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> bool:
    """Whether their place in the unit allows a Charm or spell. A hero's reach only their own attack and rating."""
    for_themselves = charm.kind in ("damage", "raise rating")
    if person.role == "sorcerer":
        return for_themselves or charm.circle > 0 or may_aid_unit(state, unit, person)
    if person.role == "relay":
        return False
    if for_themselves:
        return not charm.circle or person.name == unit.commander
    return may_aid_unit(state, unit, person)


def hostile_charms(state: Battlefield, unit: Unit, person: Person) -> list[Charm]:
    return [
        charm
        for charm in person.charms
        if charm.kind in HOSTILE and can_pay(state, person, charm) and may_order(state, unit, person, charm)
    ]
