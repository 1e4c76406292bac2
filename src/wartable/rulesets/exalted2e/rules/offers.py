"""The one offer of Charms, which is made at every roll and DV that a Charm can name."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from wartable.core.dice import Modifier, Modifiers
from wartable.core.fate import Choice, Fate
from wartable.rulesets.exalted2e.prepare.grimoire import Moment
from wartable.rulesets.exalted2e.rules.charms import can_pay, pay, price
from wartable.rulesets.exalted2e.rules.kinds import BOOSTS, PERFECT, Charm
from wartable.rulesets.exalted2e.rules.lasting import kept_up, kept_up_for_unit
from wartable.rulesets.exalted2e.rules.reminders import remind
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.wearing import traits

DICE_A_SUCCESS = 2  # towards the cap, and in a DV
CERTAIN = 999  # successes, which settle any roll
NO_CHARM = "No Charm"

PROMPTS: dict[str, tuple[str, str]] = {  # the topic for the tactics, and the words
    "attack": ("boost", "{user} may strengthen the attack on {subject}."),
    "damage": ("boost", "{user} may add to the damage on {subject}."),
    "command": ("boost", "{user} may strengthen the command roll of {subject}."),
    "join war": ("boost", "{user} may strengthen the Join War roll of {subject}."),
    "disengage": ("boost", "{user} may help {subject} to disengage."),
    "rout": ("steady", "{subject} must check for a rout ({cause}). {user} may steady it."),
    "dv": ("defend", "{cause} attacks {subject}. {user} may defend before it is rolled."),
    "hit": ("defend", "{cause} hits {subject}. {user} may soak it."),
    "reroll": ("reroll", "The {moment} roll falls short. {user} may roll it again, and keep the better."),
}


@dataclass(slots=True)
class Attempt:
    """A roll or a defence that is about to be made, with all that has been added to it."""

    moment: Moment
    unit: Unit
    person: Person | None  # None where it is the whole unit's
    cap: int  # the dice that Charms may still add
    worth: Callable[[int, int], float]  # in health levels, with so many more dice and successes; for the tactics
    subject: str
    cause: str = ""
    dice: Modifiers = ()
    bonus: Modifiers = ()
    against: Modifiers = ()
    stunt: int = 0


class Option(NamedTuple):
    charm: Charm  # at one size
    words: str
    button: tuple[str, str]


def _most(charm: Charm, cap: int) -> int:
    room = cap if charm.kind == "add dice" else cap // DICE_A_SUCCESS
    return min(charm.amount, room) if charm.amount else room


def strengthen(attempt: Attempt, charm: Charm) -> None:
    added: Modifier = (charm.name, _most(charm, attempt.cap))
    if charm.kind == "add dice":
        attempt.dice = (*attempt.dice, added)
        attempt.cap -= added[1]
    elif charm.kind == "add successes":
        attempt.bonus = (*attempt.bonus, added)
        attempt.cap -= added[1] * DICE_A_SUCCESS


def add_lasting(state: Battlefield, attempt: Attempt) -> None:
    if traits(state, attempt.unit).keeps_up:
        for charm in kept_up(attempt.person) if attempt.person else kept_up_for_unit(state, attempt.unit):
            if attempt.moment in charm.when:
                strengthen(attempt, charm)


@lru_cache(1024)
def _sizes(charm: Charm, cap: int, moment: Moment) -> list[Option]:
    """None for one that must be ordered, or that the cap leaves no room for."""
    step = DICE_A_SUCCESS if moment == "dv" and charm.kind == "add dice" else 1
    if charm.lasts or charm.circle or (charm.kind in BOOSTS and _most(charm, cap) < step):
        return []
    if not charm.any_size:
        words = f"{charm.name} ({price(charm)})"
        return [Option(charm, words, ("", words))]
    what = "DV" if moment == "dv" else charm.kind.removeprefix("add ")
    heading = f"{charm.name}: {what}, at {price(replace(charm, motes=step * charm.motes))}"
    options = []
    for amount in range(step, _most(charm, cap) + 1, step):
        sized, more = replace(charm, amount=amount, motes=amount * charm.motes, any_size=False), f"+{amount // step}"
        options.append(Option(sized, f"{charm.name} {more} ({price(sized)})", (heading, more)))
    return options


def _gain(attempt: Attempt, charm: Charm, as_it_is: float) -> float:
    if charm.kind in PERFECT:
        return attempt.worth(0, CERTAIN) - as_it_is
    if charm.kind == "reroll":
        return as_it_is - attempt.worth(0, -CERTAIN if attempt.against else -1)
    if charm.kind in BOOSTS:
        amount = _most(charm, attempt.cap)
        return (attempt.worth(amount, 0) if charm.kind == "add dice" else attempt.worth(0, amount)) - as_it_is
    return 0


def _choice(attempt: Attempt, person: Person, options: list[Option], *, again: bool) -> Choice:
    topic, prompt = PROMPTS["reroll" if again else attempt.moment]
    asked = prompt.format(user=person.name, subject=attempt.subject, cause=attempt.cause, moment=attempt.moment)
    as_it_is = attempt.worth(0, 0)
    about: tuple[str | int, ...] = (person.name, attempt.subject, attempt.moment, int(abs(as_it_is) * 10))
    for charm, _, _ in options:  # the tactics count in tenths of a health level
        about += charm.name, charm.motes, int(_gain(attempt, charm, as_it_is) * 10)
    words = (*[option.words for option in options], NO_CHARM)
    buttons = (*[option.button for option in options], ("", NO_CHARM))
    reaction = attempt.moment in ("dv", "hit", "rout")
    return Choice(topic, person.side, asked, words, about, reaction, person.name, buttons=buttons)


def charms_at(state: Battlefield, unit: Unit, person: Person | None, moment: Moment) -> dict[str, list[Charm]] | None:
    """By their users' names. None where there are none, as for most rolls."""
    known = traits(state, unit).charms_at
    return known.get((moment, person.name if person else None)) if known else None


def offer(state: Battlefield, attempt: Attempt, fate: Fate, *, again: bool = False) -> Charm | None:
    """Asks each who has a Charm for it, until one pays. `again` is after the roll, when only rerolls are offered."""
    known = charms_at(state, attempt.unit, attempt.person, attempt.moment) or {}
    for name, charms in known.items():
        person, options = state.people[name], []
        for charm in charms:
            if (charm.kind == "reroll") == again and can_pay(state, person, charm):
                sizes = _sizes(charm, attempt.cap, attempt.moment)
                options += [one for one in sizes if one.charm.motes <= person.motes]
        if options:
            taken = fate.choose(_choice(attempt, person, options, again=again))
            if taken < len(options):
                pay(person, options[taken].charm, fate)
                return options[taken].charm
    return None


def use_charms(state: Battlefield, attempt: Attempt, fate: Fate) -> bool:
    """Adds those that are kept up, and any that is paid for now. Says whether a perfect one makes the roll needless."""
    if not (known := charms_at(state, attempt.unit, attempt.person, attempt.moment)):
        return False
    for name, charms in known.items():
        remind(state, state.people[name], charms, fate)
    add_lasting(state, attempt)
    if (charm := offer(state, attempt, fate)) is None:
        return False
    strengthen(attempt, charm)
    return charm.kind in PERFECT
