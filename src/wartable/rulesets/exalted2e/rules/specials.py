"""What heroes and sorcerers can do apart from their unit."""

from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.rules.attack import by_charm, resolve
from wartable.rulesets.exalted2e.rules.charms import HOSTILE, can_pay, may_aid_unit, pay
from wartable.rulesets.exalted2e.rules.ground import distance, release
from wartable.rulesets.exalted2e.rules.movement import meet
from wartable.rulesets.exalted2e.rules.ranks import join, offshoot, resize
from wartable.rulesets.exalted2e.rules.rout import rout_check, shock
from wartable.rulesets.exalted2e.rules.state import Battlefield, Charm, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.traits import traits
from wartable.rulesets.exalted2e.rules.wounds import take_command

CASTING_TICKS = 5
LEAVING_TICKS = 3


def bow_reach(state: Battlefield, unit: Unit, person: Person) -> int:
    return traits(state, unit).fighters[person.name].reach


def charm_reach(state: Battlefield, charm: Charm) -> int:
    return charm.range * (state.numbers.reach if charm.kind == "damage" else 1)


def may_order(state: Battlefield, unit: Unit, person: Person, charm: Charm) -> bool:
    """Whether their place in the unit allows a Charm or spell. A hero's reach only their own attack and rating."""
    own = charm.kind in ("damage", "raise rating")
    if person.role == "hero":
        return (
            (own and not charm.circle)
            or person.name == unit.commander
            or (not own and may_aid_unit(state, unit, person))
        )
    return person.role == "sorcerer" and (own or charm.circle > 0 or may_aid_unit(state, unit, person))


def hostile_charms(state: Battlefield, unit: Unit, person: Person) -> list[Charm]:
    return [
        charm
        for charm in person.charms
        if charm.kind in HOSTILE and can_pay(state, person, charm) and may_order(state, unit, person, charm)
    ]


def furthest_reach(state: Battlefield, unit: Unit, person: Person) -> int:
    reach = bow_reach(state, unit, person)
    for charm in hostile_charms(state, unit, person):
        reach = max(reach, charm_reach(state, charm))
    return reach


def can_strike(state: Battlefield, unit: Unit, turn: Turn, person: Person) -> bool:
    """Whether a hero or a sorcerer has their own attack left, and a target for it. The turn waits for them."""
    if person.name in turn.spent or state.clock < person.casting_until:
        return False
    if person.role == "hero":
        target = state.units.get(turn.target or "")
        return target is not None and (target.name in unit.engaged or _reaches(state, unit, person, target))
    for enemy in state.units.values():  # noqa: SIM110 (asked after every order, and any() is slower)
        if enemy.side != unit.side and _reaches(state, unit, person, enemy):
            return True
    return False


def _reaches(state: Battlefield, unit: Unit, person: Person, target: Unit) -> bool:
    yards = distance(unit, target)  # the bow first, as it is the quicker to ask
    return yards <= bow_reach(state, unit, person) or yards <= furthest_reach(state, unit, person)


def use(
    state: Battlefield, unit: Unit, person: Person, charm: Charm, at: Unit | tuple[float, float] | None, fate: Fate
) -> None:
    pay(person, charm, fate)
    if charm.circle and person.name != unit.commander:
        person.casting_until = state.clock + CASTING_TICKS
    if isinstance(at, Unit):
        dread = state.numbers.rout_spell * charm.circle
        fate.tell("It is aimed at {}.", at.name)
        if charm.kind == "damage":
            resolve(state, by_charm(state, unit, person, charm, at), fate)
            shock(
                state, at, unit, ("a spell", dread) if charm.circle else ("missiles", state.numbers.rout_missiles), fate
            )
        else:
            rout_check(state, at, (charm.name, charm.amount + dread), fate)
    elif at:
        fate.tell("{} is carried across the field.", unit.name)
        release(state, unit)
        unit.x, unit.y, unit.heading = *at, None
        meet(state, unit, fate)
    else:
        person.raised, unit.worked_out = charm.amount, None


def change_role(unit: Unit, person: Person, fate: Fate) -> None:
    to_the_front = person.role == "sorcerer"
    person.role, person.raised, unit.worked_out = "hero" if to_the_front else "sorcerer", 0, None
    fate.tell("{} goes to the front, as a hero." if to_the_front else "{} falls back, as a sorcerer.", person.name)


def leave(state: Battlefield, unit: Unit, sorcerer: Person, fate: Fate) -> None:
    fate.tell("{} leaves {}, alone.", sorcerer.name, unit.name)
    unit.specials.remove(sorcerer.name)
    offshoot(state, unit, sorcerer).next_tick = state.clock + LEAVING_TICKS
    unit.mustered -= 1
    resize(state, unit, unit.members - 1, fate)


def usurp(state: Battlefield, unit: Unit, hero: Person, fate: Fate) -> None:
    deposed = state.people[unit.commander]
    take_command(unit, hero, fate)
    deposed.role, deposed.raised = "hero", 0
    join(unit, deposed)
    fate.tell("{} is now one of its heroes.", deposed.name)
    resize(state, unit, unit.members, fate)
