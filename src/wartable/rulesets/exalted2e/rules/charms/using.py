"""Using a Charm: whom it may serve, what it costs, and how long it lasts."""

from wartable.kit import Fate, Modifier, counted, listed
from wartable.rulesets.exalted2e.model.charms import HOSTILE, ONLY_FOR_THE_UNIT, SCENE, Charm, Kind
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.character_stats import people_of
from wartable.rulesets.exalted2e.rules.field import distance

# The source's limits on whom a hero's, a sorcerer's or a relay's Charms may serve, for every kind alike.


HERO_CHARMS = (
    "A hero's Charms strengthen only their own attack or their own close rating. "
    "A hero cannot defend or otherwise aid the unit with them."
)


def why_not_in_this_role(state: Battlefield, unit: Unit, person: Person, charm: Charm, *, for_unit: bool) -> str | None:
    if person.name == unit.commander:
        return None
    if person.role == "relay":
        return "A relay uses no Charms for the unit." if for_unit or charm.ordered else None
    if person.role == "sorcerer":
        if for_unit and not charm.circle and not state.options.sorcerer_charms_aid_unit:
            return "In this battle a sorcerer's Charms cannot aid the unit."
        return None
    if charm.area:
        return "A hero strikes only at the unit's target, and so never at an area."
    if for_unit and state.options.hero_charms_aid_unit:
        return None
    if charm.circle:
        return "A hero is in the thick of it, and casts no sorcery."
    return HERO_CHARMS if for_unit else None


def why_not_order(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> str | None:
    """One that lasts is allowed for its user's own sake, even where it cannot cover the unit."""
    for_unit = charm.kind in ONLY_FOR_THE_UNIT or (charm.kind == "text" and charm.aids_unit)
    return why_not_in_this_role(state, unit, person, charm, for_unit=for_unit)


def covers_unit(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> bool:
    """A commander wears the unit, so any Charm of theirs does."""
    if person.name == unit.commander:
        return True
    return charm.aids_unit and not why_not_in_this_role(state, unit, person, charm, for_unit=True)


# Charms with a duration: which are kept up, and what they add.


def kept_up(person: Person) -> list[Charm]:
    if not person.lasting:
        return []
    names = dict(person.lasting)
    return [charm for charm in person.charms if charm.name in names]


def kept_up_for_unit(state: Battlefield, unit: Unit) -> list[Charm]:
    """Each counts once, however many of its characters keep it up."""
    people = [state.people[name] for name in (unit.commander, *unit.specials)]
    charms = (charm for one in people if one.lasting for charm in kept_up(one) if covers_unit(state, unit, one, charm))
    return list(dict.fromkeys(charms))


def added_by(charms: list[Charm], kind: Kind) -> tuple[Modifier, ...]:
    return tuple((charm.name, charm.amount) for charm in charms if charm.kind == kind)


def soaked_by(charms: list[Charm]) -> tuple[Modifier, ...]:
    return tuple((name, -amount) for name, amount in added_by(charms, "add soak"))


def committed(person: Person) -> int:
    return sum(charm.motes for charm in kept_up(person))


def until_words(tick: int) -> str:
    return "for the scene" if tick >= SCENE else f"until tick {tick}"


# Paying for a Charm, and the reach of one that is aimed at the enemy.


CASTING_TICKS = 5


def price(charm: Charm) -> str:
    motes = counted(charm.motes, "mote") + (" each" if charm.any_size else "")
    return f"{motes}, {charm.willpower} Willpower" if charm.willpower else motes


def can_pay(state: Battlefield, person: Person, charm: Charm) -> bool:
    return charm.motes <= person.motes and charm.willpower <= person.willpower and state.clock >= person.casting_until


def pay(person: Person, charm: Charm, fate: Fate) -> None:
    person.motes -= charm.motes
    person.willpower -= charm.willpower
    fate.tell("{} cast {}." if charm.circle else "{} used {}.", person.name, charm.name)
    fate.tell_numbers(person.side, "That cost {}.", price(charm))


def charm_reach(state: Battlefield, charm: Charm) -> int:
    return charm.range * (state.numbers.reach if charm.kind == "damage" else 1)


def hostile_charms(state: Battlefield, unit: Unit, person: Person) -> list[Charm]:
    return [
        charm
        for charm in person.charms
        if charm.kind in HOSTILE and can_pay(state, person, charm) and not why_not_order(state, unit, person, charm)
    ]


def struck_by(state: Battlefield, unit: Unit, charm: Charm, target: Unit) -> list[Unit]:
    """The target, and then every other unit in the area. Its user's own comes last, since that may fell them."""
    if not charm.area:
        return [target]
    caught = [other for other in state.units.values() if distance(other, target) <= charm.area]
    return sorted(caught, key=lambda other: (other is not target, other is unit))


# Charms that are only text. The GM applies them, and is reminded before the roll or at the moment that they name.


def remind(state: Battlefield, person: Person, charms: list[Charm], fate: Fate) -> None:
    """Of those that they could pay for, or are keeping up."""
    for charm in charms:
        if charm.text and (can_pay(state, person, charm) or charm in kept_up(person)):
            fate.remind(person.name, charm.name, charm.text)


def remind_at_turn(state: Battlefield, unit: Unit, fate: Fate) -> None:
    for person in people_of(state, unit):
        due = [charm for charm in person.charms if "turn" in charm.when]
        remind(state, person, [charm for charm in due if not why_not_order(state, unit, person, charm)], fate)


def ignored(state: Battlefield) -> list[str]:
    users: dict[str, list[str]] = {}
    for unit in (*state.units.values(), *state.reserves()):
        for person in people_of(state, unit):
            for charm in person.charms:
                if charm.text:
                    users.setdefault(charm.name, []).append(person.name)
    why = "has a rule that is only text, which is not applied"
    return [f"{name} ({listed(who)}) {why}." for name, who in users.items()]
