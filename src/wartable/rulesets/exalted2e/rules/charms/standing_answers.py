"""A Charm's standing answer, which says whether its user is asked about it."""

from wartable.kit import Fate, Forbidden, named
from wartable.rulesets.exalted2e.model.charms import Charm, StandingAnswer
from wartable.rulesets.exalted2e.model.orders import SetAnswer
from wartable.rulesets.exalted2e.model.state import Battlefield, Person
from wartable.rulesets.exalted2e.rules.field import charm_named

DEFENCES = ("dv", "hit", "rout")
ANSWERS: dict[StandingAnswer, str] = {
    "ask": "Always ask",
    "ask in danger": "Ask only in danger",
    "always": "Always use it",
    "never": "Never use it",
}


def is_offered(charm: Charm) -> bool:
    """The others have an order of their own, and are never asked about."""
    return not charm.lasts and not charm.circle and (not charm.ordered or charm.kind == "text")


def standing_answer(person: Person, charm: Charm) -> StandingAnswer:
    for name, answer in person.answers:
        if name == charm.name:
            return answer
    return "ask" if set(charm.moments).isdisjoint(DEFENCES) else "ask in danger"


def person_on_the_field(state: Battlefield, name: str) -> Person:
    """Those in reserve are left out, since a refusal may suggest a name."""
    return named("character", name, {one.name: one for one in state.people.values() if one.unit in state.units})


def why_not_set(state: Battlefield, order: SetAnswer) -> str | None:
    try:
        charm = charm_named(person_on_the_field(state, order.character), order.charm)
    except Forbidden as unknown_name:
        return str(unknown_name)
    return None if is_offered(charm) else f"{charm.name} is used by an order, and is never asked about."


def set_answer(state: Battlefield, order: SetAnswer, fate: Fate) -> None:
    person = person_on_the_field(state, order.character)
    charm = charm_named(person, order.charm)
    person.answers = tuple((dict(person.answers) | {charm.name: order.answer}).items())
    fate.tell_secret(person.side, "{}, {}: {}.", person.name, charm.name, ANSWERS[order.answer].lower())
