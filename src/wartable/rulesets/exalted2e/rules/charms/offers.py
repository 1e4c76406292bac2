"""The Charms and stunts that can change a roll or a DV, and the one way in which they are offered."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace

from wartable.kit import Choice, Fate, Modifier, Modifiers, Pool, Roller, added, remembered
from wartable.rulesets.exalted2e.model.charms import BOOSTS, PERFECT, Charm, Moment
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.charms.stunts import reward, spend_stunt
from wartable.rulesets.exalted2e.rules.charms.using import can_pay, kept_up, pay, price, remind
from wartable.rulesets.exalted2e.rules.dice import chance_of

# The one offer of Charms, which is made at every roll and DV that a Charm can name.


DICE_A_SUCCESS = 2  # towards the cap, and in a DV
CERTAIN = 999  # successes, which settle any roll
NO_CHARM = "No Charm"

PROMPTS: dict[str, tuple[str, str]] = {  # the topic for the tactics, and the words
    "attack": ("boost", "{user} may strengthen the attack on {subject}."),
    "damage": ("boost", "{user} may add to the damage on {subject}."),
    "command": ("boost", "{user} may strengthen the command roll of {subject}."),
    "join war": ("boost", "{user} may strengthen the Join War roll of {subject}."),
    "disengage": ("boost", "{user} may help {subject} to disengage."),
    "rout": ("steady", "{subject} must check for a rout ({cause}). {user} may help."),
    "dv": ("defend", "{cause} will attack {subject}. {user} may defend before it is rolled."),
    "hit": ("defend", "{cause} hit {subject}. {user} may soak it."),
    "reroll": ("reroll", "The {moment} roll falls short. {user} may roll it again, and keep the better."),
}

Worth = Callable[[int, int], float]  # in health levels, with so many more dice and successes; for the tactics
Known = Mapping[str, list[Charm]]  # the Charms that may serve a roll, by their users' names
Occasion = tuple[Moment, str, str, int, Worth, bool]  # all that an offer takes from its Attempt


@dataclass(slots=True)
class Attempt:
    """A roll or a defence that is about to be made, with all that has been added to it."""

    moment: Moment
    unit: Unit
    person: Person | None  # None where it is the whole unit's
    known: Known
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
    """Each counts once, however many keep it up."""
    lasting: list[Charm] = []
    for name, charms in attempt.known.items():
        for charm in kept_up(state.people[name]):
            if charm in charms and charm not in lasting:
                lasting.append(charm)
    for charm in lasting:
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


def offer(state: Battlefield, attempt: Attempt, fate: Fate, *, again: bool = False) -> Charm | None:
    """Asks each who has a Charm for it, until one pays. `again` is after the roll, when only rerolls are offered."""
    for name, charms in attempt.known.items():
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
    for name, charms in attempt.known.items():
        remind(state, state.people[name], charms, fate)
    add_lasting(state, attempt)
    if (charm := offer(state, attempt, fate)) is None:
        return False
    strengthen(attempt, charm)
    return charm.kind in PERFECT


# A roll that Charms and stunts can change: what is declared before it, a reroll, and a stunt's reward.


LEVELS_AN_ORDER = 3  # about what a wasted action costs
ORDERED_ROLLS = ("attack", "command", "disengage")  # a stunt that is told before an order waits for one of these


def staking(levels: float, dice: Modifiers, difficulty: Modifiers) -> Worth:
    """The worth of a roll whose failure costs about so many health levels."""
    return lambda more, successes: -levels * (1 - chance_of(added(dice) + more, added(difficulty) - successes))


def roller_of(state: Battlefield, attempt: Attempt) -> Person:
    return attempt.person or state.people[attempt.unit.commander]


def declare(state: Battlefield, attempt: Attempt, fate: Fate) -> bool:
    """Adds a stunt and Charms. Says whether a Charm makes the roll needless."""
    if attempt.moment in ORDERED_ROLLS and (dice := spend_stunt(state, roller_of(state, attempt), fate)):
        attempt.stunt, attempt.dice = dice, (*attempt.dice, ("stunt", dice))
    return bool(attempt.known) and use_charms(state, attempt, fate)


def _falls_short(attempt: Attempt, kind: Pool, successes: int) -> bool:
    """A roll with no number to reach falls short of its average."""
    if attempt.against:
        return successes < added(attempt.against) + kind.must_beat
    return successes - added(attempt.bonus) < added(attempt.dice) * sum(kind.worth) / len(kind.worth)


def throw(state: Battlefield, attempt: Attempt, kind: Pool, fate: Fate, target: Roller | None = None) -> int:
    """Rolls what has been declared, and gives the successes that count."""
    who = attempt.person or attempt.unit
    if attempt.stunt:
        kind = replace(kind, takes_award=False)
    successes = fate.pool(kind, who, attempt.dice, attempt.bonus, attempt.against, target)
    if fate.awarded_dice:
        attempt.stunt, attempt.dice = fate.awarded_dice, (*attempt.dice, ("stunt", fate.awarded_dice))
    if attempt.known and _falls_short(attempt, kind, successes) and offer(state, attempt, fate, again=True):
        again = replace(kind, takes_award=False)
        successes = max(successes, fate.pool(again, who, attempt.dice, attempt.bonus, attempt.against, target))
    if attempt.stunt and successes >= max(1, added(attempt.against) + kind.must_beat):
        reward(attempt.unit, roller_of(state, attempt), attempt.stunt, fate)
    return successes


def roll(state: Battlefield, attempt: Attempt, kind: Pool, fate: Fate, target: Roller | None = None) -> int:
    if declare(state, attempt, fate):
        return added(attempt.against)
    return throw(state, attempt, kind, fate, target)
