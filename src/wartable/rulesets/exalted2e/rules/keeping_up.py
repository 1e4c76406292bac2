"""A Charm with a duration begins, and ends."""

from wartable.core.fate import Fate
from wartable.rulesets.exalted2e.prepare.grimoire import SCENE
from wartable.rulesets.exalted2e.rules.charm_limits import covers_unit
from wartable.rulesets.exalted2e.rules.formations import can_hold
from wartable.rulesets.exalted2e.rules.kinds import Charm
from wartable.rulesets.exalted2e.rules.lasting import until_words
from wartable.rulesets.exalted2e.rules.slots import resize, tell_of_drill
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits


def keep_up(state: Battlefield, unit: Unit, person: Person, charm: Charm, fate: Fate) -> None:
    until, drill = min(state.clock + charm.lasts, SCENE), traits(state, unit).drill
    person.lasting += ((charm.name, until),)
    state.next_lapse = min(state.next_lapse, until)
    covered = unit if covers_unit(state, unit, person, charm) else person
    fate.tell_numbers(person.side, "It covers {} {}, with its motes committed.", covered.name, until_words(until))
    tell_of_drill(state, unit, drill, fate)


def _lapse(state: Battlefield, person: Person, name: str, fate: Fate) -> None:
    person.lasting = tuple(each for each in person.lasting if each[0] != name)
    if person.out or (unit := state.units.get(person.unit)) is None:
        return
    state.mark_time(fate)
    fate.tell("{}'s {} ends.", person.name, name)
    if not can_hold(unit.formation, traits(state, unit).drill, state.numbers):
        resize(state, unit, unit.members, fate)


def end_lapsed(state: Battlefield, fate: Fate) -> None:
    for person in list(state.people.values()):
        for name, until in person.lasting:
            if until <= state.clock:
                _lapse(state, person, name, fate)
    state.next_lapse = min((until for one in state.people.values() for _, until in one.lasting), default=SCENE)
