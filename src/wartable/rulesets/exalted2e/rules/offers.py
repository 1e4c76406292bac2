"""The one offer of Charms, which is made at every roll and DV that a Charm can name."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from wartable.core.dice import Modifier, Modifiers
from wartable.core.fate import Choice, Fate
from wartable.rulesets.exalted2e.cache import remembered
from wartable.rulesets.exalted2e.prepare.grimoire import Moment
from wartable.rulesets.exalted2e.rules.charms import can_pay, pay, price
from wartable.rulesets.exalted2e.rules.kinds import BOOSTS, PERFECT, Charm
from wartable.rulesets.exalted2e.rules.lasting import kept_up, kept_up_for_unit
from wartable.rulesets.exalted2e.rules.reminders import remind
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.wearing import Traits, traits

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

Worth = Callable[[int, int], float]  # in health levels, with so many more dice and successes; for the tactics
Occasion = tuple[Moment, str, str, int, Worth, bool]  # all that an offer takes from its Attempt


@dataclass(slots=True)
class Attempt:
    """A roll or a defence that is about to be made, with all that has been added to it."""

    moment: Moment
    unit: Unit
    person: Person | None  # None where it is the whole unit's
    cap: int  # the dice that Charms may still add
    worth: Worth
    subject: str
    cause: str = ""
    dice: Modifiers = ()
    bonus: Modifiers = ()
    against: Modifiers = ()
    stunt: int = 0


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    charm: Charm  # at one size
    words: str
    button: tuple[str, str]


_option_of = remembered(Option)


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


@remembered
def _sizes(charm: Charm, cap: int, moment: Moment, motes: int) -> tuple[Option, ...]:
    """None for one that must be ordered, or that the cap leaves no room for."""
    step = DICE_A_SUCCESS if moment == "dv" and charm.kind == "add dice" else 1
    if charm.lasts or charm.circle or (charm.kind in BOOSTS and _most(charm, cap) < step):
        return ()
    if not charm.any_size:
        words = f"{charm.name} ({price(charm)})"
        return (_option_of(charm, words, ("", words)),)
    what = "DV" if moment == "dv" else charm.kind.removeprefix("add ")
    heading = f"{charm.name}: {what}, at {price(replace(charm, motes=step * charm.motes))}"
    options = []
    for amount in range(step, _most(charm, cap) + 1, step):
        sized, more = replace(charm, amount=amount, motes=amount * charm.motes, any_size=False), f"+{amount // step}"
        options.append(_option_of(sized, f"{charm.name} {more} ({price(sized)})", (heading, more)))
    return tuple(option for option in options if option.charm.motes <= motes)


def _gain(charm: Charm, cap: int, worth: Worth, has_a_number: bool) -> float:
    as_it_is = worth(0, 0)
    if charm.kind in PERFECT:
        return worth(0, CERTAIN) - as_it_is
    if charm.kind == "reroll":
        return as_it_is - worth(0, -CERTAIN if has_a_number else -1)
    if charm.kind in BOOSTS:
        amount = _most(charm, cap)
        return (worth(amount, 0) if charm.kind == "add dice" else worth(0, amount)) - as_it_is
    return 0


@remembered
def _choice(user: str, side: int, options: tuple[Option, ...], occasion: Occasion, again: bool) -> Choice:
    moment, subject, cause, cap, worth, has_a_number = occasion
    topic, prompt = PROMPTS["reroll" if again else moment]
    asked = prompt.format(user=user, subject=subject, cause=cause, moment=moment)
    about: tuple[str | int, ...] = (user, subject, moment, int(abs(worth(0, 0)) * 10))
    for option in options:  # the tactics count in tenths of a health level
        charm = option.charm
        about += charm.name, charm.motes, int(_gain(charm, cap, worth, has_a_number) * 10)
    words = (*[option.words for option in options], NO_CHARM)
    buttons = (*[option.button for option in options], ("", NO_CHARM))
    return Choice(topic, side, asked, words, about, moment in ("dv", "hit", "rout"), user, buttons=buttons)


def charms_at(now: Traits, person: Person | None, moment: Moment) -> dict[str, list[Charm]] | None:
    """By their users' names. None where there are none, as for most rolls."""
    return now.charms_at.get((moment, person.name if person else None))


def offer(state: Battlefield, attempt: Attempt, fate: Fate, *, again: bool = False) -> Charm | None:
    """Asks each who has a Charm for it, until one pays. `again` is after the roll, when only rerolls are offered."""
    known = charms_at(traits(state, attempt.unit), attempt.person, attempt.moment) or {}
    for name, charms in known.items():
        person = state.people[name]
        options: tuple[Option, ...] = ()
        for charm in charms:
            if (charm.kind == "reroll") == again and can_pay(state, person, charm):
                options += _sizes(charm, attempt.cap, attempt.moment, person.motes)
        if options:
            occasion = attempt.moment, attempt.subject, attempt.cause, attempt.cap, attempt.worth, bool(attempt.against)
            taken = fate.choose(_choice(name, person.side, options, occasion, again))
            if taken < len(options):
                pay(person, options[taken].charm, fate)
                return options[taken].charm
    return None


def use_charms(state: Battlefield, attempt: Attempt, fate: Fate) -> bool:
    """Adds those that are kept up, and any that is paid for now. Says whether a perfect one makes the roll needless."""
    if not (known := charms_at(traits(state, attempt.unit), attempt.person, attempt.moment)):
        return False
    if not fate.is_forecast:
        for name, charms in known.items():
            remind(state, state.people[name], charms, fate)
    add_lasting(state, attempt)
    if (charm := offer(state, attempt, fate)) is None:
        return False
    strengthen(attempt, charm)
    return charm.kind in PERFECT
