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


def bow_reach(war: Battlefield, unit: Unit, person: Person) -> int:
    return traits(war, unit).fighters[person.name].reach


def charm_reach(war: Battlefield, charm: Charm) -> int:
    return charm.range * (war.numbers.reach if charm.kind == "damage" else 1)


def may_order(war: Battlefield, unit: Unit, person: Person, charm: Charm) -> bool:
    """Whether their place in the unit allows a Charm or spell. A hero's reach only their own attack and rating."""
    own = charm.kind in ("damage", "raise rating")
    if person.role == "hero":
        return (
            (own and not charm.circle) or person.name == unit.commander or (not own and may_aid_unit(war, unit, person))
        )
    return person.role == "sorcerer" and (own or charm.circle > 0 or may_aid_unit(war, unit, person))


def hostile_charms(war: Battlefield, unit: Unit, person: Person) -> list[Charm]:
    return [
        charm
        for charm in person.charms
        if charm.kind in HOSTILE and can_pay(war, person, charm) and may_order(war, unit, person, charm)
    ]


def furthest_reach(war: Battlefield, unit: Unit, person: Person) -> int:
    reach = bow_reach(war, unit, person)
    for charm in hostile_charms(war, unit, person):
        reach = max(reach, charm_reach(war, charm))
    return reach


def can_strike(war: Battlefield, unit: Unit, turn: Turn, person: Person) -> bool:
    """Whether a hero or a sorcerer has their own attack left, and a target for it. The turn waits for them."""
    if person.name in turn.spent or war.clock < person.casting_until:
        return False
    if person.role == "hero":
        target = war.units.get(turn.target or "")
        return target is not None and (target.name in unit.engaged or _reaches(war, unit, person, target))
    for enemy in war.units.values():  # noqa: SIM110 (asked after every order, and any() is slower)
        if enemy.side != unit.side and _reaches(war, unit, person, enemy):
            return True
    return False


def _reaches(war: Battlefield, unit: Unit, person: Person, target: Unit) -> bool:
    yards = distance(unit, target)  # the bow first, as it is the quicker to ask
    return yards <= bow_reach(war, unit, person) or yards <= furthest_reach(war, unit, person)


def use(
    war: Battlefield, unit: Unit, person: Person, charm: Charm, at: Unit | tuple[float, float] | None, fate: Fate
) -> None:
    pay(person, charm, fate)
    if charm.circle and person.name != unit.commander:
        person.casting_until = war.clock + CASTING_TICKS
    if isinstance(at, Unit):
        dread = war.numbers.rout_spell * charm.circle
        fate.tell("It is aimed at {}.", at.name)
        if charm.kind == "damage":
            resolve(war, by_charm(war, unit, person, charm, at), fate)
            shock(war, at, unit, ("a spell", dread) if charm.circle else ("missiles", war.numbers.rout_missiles), fate)
        else:
            rout_check(war, at, (charm.name, charm.amount + dread), fate)
    elif at:
        fate.tell("{} is carried across the field.", unit.name)
        release(war, unit)
        unit.x, unit.y, unit.heading = *at, None
        meet(war, unit, fate)
    else:
        person.raised, unit.worked_out = charm.amount, None


def change_role(unit: Unit, person: Person, fate: Fate) -> None:
    to_the_front = person.role == "sorcerer"
    person.role, person.raised, unit.worked_out = "hero" if to_the_front else "sorcerer", 0, None
    fate.tell("{} goes to the front, as a hero." if to_the_front else "{} falls back, as a sorcerer.", person.name)


def leave(war: Battlefield, unit: Unit, sorcerer: Person, fate: Fate) -> None:
    fate.tell("{} leaves {}, alone.", sorcerer.name, unit.name)
    unit.specials.remove(sorcerer.name)
    offshoot(war, unit, sorcerer).next_tick = war.clock + LEAVING_TICKS
    unit.mustered -= 1
    resize(war, unit, unit.members - 1, fate)


def usurp(war: Battlefield, unit: Unit, hero: Person, fate: Fate) -> None:
    deposed = war.people[unit.commander]
    take_command(unit, hero, fate)
    deposed.role, deposed.raised = "hero", 0
    join(unit, deposed)
    fate.tell("{} is now one of its heroes.", deposed.name)
    resize(war, unit, unit.members, fate)
