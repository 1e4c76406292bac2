"""The GM's last word: dials, and removing a unit or a character."""

from dataclasses import replace

from wartable.kit import ON_CUE, Dial, Fate, Forbidden, Moves, dial
from wartable.rulesets.exalted2e.model.charms import SCENE
from wartable.rulesets.exalted2e.model.numbers import MOST_RANGE, MOST_TRAIT
from wartable.rulesets.exalted2e.model.scenario import MOST_DRILL, MOST_MEMBERS
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.characters.spells import end_lapsed
from wartable.rulesets.exalted2e.rules.combat.engagement import meet
from wartable.rulesets.exalted2e.rules.field import TOUCHING, distance, part
from wartable.rulesets.exalted2e.rules.time.join_war import arrive
from wartable.rulesets.exalted2e.rules.units.formations import FORMATIONS, can_hold
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of, middle
from wartable.rulesets.exalted2e.rules.units.relays import add_ordinary_relays
from wartable.rulesets.exalted2e.rules.units.slots import resize, room, take_off_the_field
from wartable.rulesets.exalted2e.rules.units.succession import lose, put_in_command
from wartable.rulesets.exalted2e.rules.units.traits import traits
from wartable.rulesets.exalted2e.rules.units.wounds import fall

TRAITS = ("strength", "dexterity", "charisma", "wits", "valor", "melee", "archery", "dodge", "war", "soak", "hardness")


def _coordinate_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    def signal_move(_: int, fate: Fate) -> None:
        if unit.status == "fighting":
            fate.signal(Moves(unit.name, (unit.x, unit.y)))

    def along(axis: str, low: int, high: int) -> Dial:
        now = round(getattr(unit, axis))
        return Dial(axis, now, lambda yards: setattr(unit, axis, float(yards)), low, high, then=signal_move)

    return [along("x", state.edges.left, state.edges.right), along("y", state.edges.top, state.edges.bottom)]


def _time_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    if unit.status == "fighting":
        return [dial(unit, "next_tick", state.clock, state.clock + 999)]
    return [] if unit.on_cue else [dial(unit, "arrives", state.clock + 1, ON_CUE - 1)]


def _place_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    return [
        *_coordinate_dials(state, unit),
        *_time_dials(state, unit),
        dial(unit, "dv_penalty", 0, MOST_TRAIT, name="DV penalty"),
        dial(unit, "hesitating"),
        dial(unit, "troops.move", 0, MOST_TRAIT),
    ]


def _relay_dial(state: Battlefield, unit: Unit) -> Dial:
    ordinary = [person for person in state.specials(unit, "relay") if person.ordinary]

    def set_to(count: int) -> None:
        for person in ordinary[count:]:
            unit.let_go(person)
            del state.people[person.name]
        add_ordinary_relays(state, [(unit, max(0, count - len(ordinary)))])

    return Dial("ordinary relays", len(ordinary), set_to, 0, len(ordinary) + max(0, room(state, unit)))


def _magnitude_dial(state: Battlefield, unit: Unit) -> Dial:
    def set_to(magnitude: int) -> None:
        if magnitude_of(unit.members, state.numbers) != magnitude:  # members typed with it may already agree
            unit.members = min(middle(magnitude, state.numbers), MOST_MEMBERS)

    return Dial("magnitude", traits(state, unit).magnitude, set_to, 1, magnitude_of(MOST_MEMBERS, state.numbers))


def _troop_dials(state: Battlefield, unit: Unit) -> list[Dial]:
    found = [
        replace(dial(unit, "members", max(2, len(unit.specials) + 1), MOST_MEMBERS), exact=False),
        _magnitude_dial(state, unit),
        dial(unit, "wounds", 0, traits(state, unit).track - 1),
        dial(unit, "endurance", 0, MOST_DRILL + MOST_TRAIT),
        dial(unit, "formation", choices=FORMATIONS),
        dial(unit, "scattered", 0, 9, name="scattered dots"),
        _relay_dial(state, unit),
        dial(unit, "troops.drill", 0, MOST_DRILL),
        *(dial(unit, f"troops.{name}", 0, MOST_TRAIT) for name in ("might", "valor", "stamina", "armor", "fatigue")),
        dial(unit, "troops.fearless"),
    ]
    for arms in ("close", "ranged"):
        if getattr(unit.troops, arms):
            found += [
                dial(unit, f"troops.{arms}.{key}", 0, MOST_TRAIT, name=f"{arms} {key}") for key in ("rating", "damage")
            ]
    return [*found, dial(unit, "troops.ranged.range", 1, MOST_RANGE)] if unit.troops.ranged else found


def _lasting_dial(person: Person, charm: str, until: int) -> Dial:
    def end_on(tick: int) -> None:
        person.lasting = tuple((dict(person.lasting) | {charm: tick}).items())

    return Dial(f"{charm} ends on tick", until, end_on, 0, SCENE)


def _person_dials(unit: Unit, person: Person) -> list[Dial]:
    found = [
        dial(person, "wounds", 0, MOST_TRAIT),
        dial(person, "health", 1, MOST_TRAIT),
        dial(person, "motes", 0, 9999),
        dial(person, "willpower", 0, MOST_TRAIT),
        *(_lasting_dial(person, charm, until) for charm, until in person.lasting),
        dial(person, "card.essence", 1, MOST_TRAIT),
        *(dial(person, f"card.{name}", 0, MOST_TRAIT) for name in TRAITS),
        dial(person, "card.weapon.accuracy", -10, 10, name="weapon accuracy"),
        dial(person, "card.weapon.damage", 0, MOST_TRAIT, name="weapon damage"),
        dial(person, "card.weapon.defense", -10, 10, name="weapon defense"),
        dial(person, "card.weapon.speed", 1, MOST_TRAIT, name="weapon speed"),
    ]
    if person.name in unit.specials:
        found.append(dial(person, "role", choices=("hero", "sorcerer", "relay")))
    return found


def _in_play(unit: Unit) -> bool:
    return unit.status in ("fighting", "in reserve")


def dials(state: Battlefield, name: str) -> list[Dial]:
    if person := state.people.get(name):
        if person.out or not _in_play(unit := state.unit(person.unit)):
            return []
        return _person_dials(unit, person) + (_place_dials(state, unit) if unit.name == name else [])
    if not _in_play(unit := state.unit(name)):
        return []
    return ([] if unit.alone else _troop_dials(state, unit)) + _place_dials(state, unit)


def _remove_from_afar(state: Battlefield, unit: Unit, person: Person, fate: Fate) -> None:
    """Out of a unit that is not on the field, of which the enemy is told nothing."""
    if person.name == unit.commander and unit.status == "in reserve" and not unit.alone:
        if not (heroes := state.specials(unit, "hero")):
            raise Forbidden(f"There is no hero in {unit.name} to take command. Remove the whole unit instead.")
        put_in_command(unit, heroes[0])
    elif person.name in unit.specials:
        unit.let_go(person)
    person.out = "removed"
    unit.tell_secret(fate, "{} lost {}.", unit.name, person.name)
    if unit.alone:
        unit.status = "removed"
    else:
        unit.members = max(2, unit.members - 1)


def remove(state: Battlefield, name: str, fate: Fate) -> None:
    if (person := state.people.get(name)) is None:
        take_off_the_field(state, state.unit(name), "removed")
    elif person.out:
        person.out = "removed"
    elif person.unit in state.units:
        lose(state, person, "removed", fate)
    else:
        _remove_from_afar(state, state.away[person.unit], person, fate)


def _settle_unit(state: Battlefield, unit: Unit, fate: Fate) -> None:
    if not unit.alone:
        unit.mustered = max(unit.mustered, unit.members)
        unit.endurance = min(unit.endurance, unit.troops.endurance)
    if unit.status == "in reserve":
        if not can_hold(unit.formation, traits(state, unit).drill, state.numbers):
            unit.formation = "unordered"
        if room(state, unit) < 0:
            raise Forbidden(f"{unit.name} would have no room for so many special characters.")
        unit.wounds = min(unit.wounds, traits(state, unit).track - 1)
        if unit.arrives <= state.clock:
            arrive(state, unit.name, fate)
        return
    if unit.hesitating:
        unit.heading = None
    for name in unit.engaged:
        if distance(unit, state.units[name]) > 2 * TOUCHING:  # a merge can leave a fight up to two contacts wide
            part(unit, state.units[name])
    if not unit.alone:
        resize(state, unit, unit.members, fate)


def _can_duel(state: Battlefield, hero: Person) -> bool:
    return hero.role == "hero" and hero.unit in state.units and hero.name in state.units[hero.unit].specials


def settle(state: Battlefield, fate: Fate) -> None:
    end_lapsed(state, fate)
    for person in list(state.people.values()):
        if person.wounds > person.health:
            raise Forbidden(f"{person.name} cannot have more wounds than their {person.health} health levels.")
        if person.wounds == person.health and not person.out:
            if person.unit not in state.units:
                raise Forbidden(f"{person.name} is not on the field to fall. Remove them instead.")
            fall(state, person, fate)
    for unit in (*state.units.values(), *state.reserves()):
        _settle_unit(state, unit, fate)
    if state.duel and not all(_can_duel(state, state.people[name]) for name in state.duel.heroes):
        state.duel = None
    if state.begun:
        for unit in list(state.units.values()):
            meet(state, unit, fate)
