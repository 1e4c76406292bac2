"""The Charms and stunts that can change a roll or a DV, and the one way in which they are offered."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace

from wartable.kit import Choice, Fate, Modifier, Modifiers, Pool, Roller, added, counted, percent, remembered
from wartable.rulesets.exalted2e.model.charms import BOOSTS, PERFECT, Charm, Moment
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.charms.standing_answers import DEFENCES, is_offered, standing_answer
from wartable.rulesets.exalted2e.rules.charms.stunts import reward, spend_stunt
from wartable.rulesets.exalted2e.rules.charms.using import can_pay, kept_up, pay, price, remind
from wartable.rulesets.exalted2e.rules.dice import chance_of

# The one offer of Charms, which is made at every roll and DV that a Charm can name.


DICE_A_SUCCESS = 2  # towards the cap, and in a DV
CERTAIN = 999  # successes, which settle any roll
NO_CHARM = "No Charm"

PROMPTS: dict[str, tuple[str, str]] = {  # the topic for the tactics, and the words
    "attack": ("boost", "Strengthen the attack on {subject}?"),
    "damage": ("boost", "Add to the damage on {subject}?"),
    "command": ("boost", "Strengthen the command roll of {subject}?"),
    "join war": ("boost", "Strengthen the Join War roll of {subject}?"),
    "disengage": ("boost", "Help {subject} to disengage?"),
    "rout": ("steady", "{subject} must check for a rout ({cause}). Use a Charm?"),
    "dv": ("defend", "{cause} will attack {subject}. Defend before it is rolled?"),
    "hit": ("defend", "{cause} hit {subject}. Soak it?"),
    "reroll": ("reroll", "The {moment} roll fell short. Roll it again, and keep the better?"),
}
BLOWS = ("attack", "damage", "dv", "hit")  # whose stakes are told in health levels
LEAST_DANGER = 2.5  # health levels
RISKY = 0.25  # the chance of failing, at which any other roll is a danger

Worth = Callable[[int, int], float]  # in health levels, with so many more dice and successes; for the tactics
About = tuple[str | int, ...]  # of a Choice: three things about the roll, and then four about each option
Known = Mapping[str, list[Charm]]  # the Charms that may serve a roll, by their users' names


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
    danger: float = LEAST_DANGER  # the health levels that a blow must be likely to deal, to be one


@dataclass(frozen=True, slots=True, eq=False)
class Option:
    user: str
    charm: Charm  # at one size
    name: str  # of the Charm, with its size
    button: str = ""  # where that says more than its name, or is just its size
    rate: str = ""  # what each step of that costs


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
def _sizes(user: str, charm: Charm, cap: int, moment: Moment, motes: int) -> tuple[Option, ...]:
    """None for one that must be ordered, or that the cap leaves no room for."""
    step = DICE_A_SUCCESS if moment == "dv" and charm.kind == "add dice" else 1
    if not is_offered(charm) or (charm.kind in BOOSTS and _most(charm, cap) < step):
        return ()
    what = "DV" if moment == "dv" else charm.kind.removeprefix("add ")
    if not charm.any_size:
        adds = f"{charm.name}: {what} +{_most(charm, cap) // step} ({price(charm)})" if charm.kind in BOOSTS else ""
        return (_option_of(user, charm, f"{charm.name} ({price(charm)})", adds),)
    rate = f"{charm.name}: {what}, at {price(replace(charm, motes=step * charm.motes))}"
    options = []
    for amount in range(step, _most(charm, cap) + 1, step):
        sized, more = replace(charm, amount=amount, motes=amount * charm.motes, any_size=False), f"+{amount // step}"
        options.append(_option_of(user, sized, f"{charm.name} {more} ({price(sized)})", more, rate))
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
def _about(
    options: tuple[Option, ...], subject: str, moment: Moment, cap: int, worth: Worth, has_a_number: bool
) -> About:
    """The tactics count in tenths of a health level."""
    about: About = (subject, moment, int(abs(worth(0, 0)) * 10))
    for option in options:
        charm = option.charm
        about += option.user, charm.name, charm.motes, int(_gain(charm, cap, worth, has_a_number) * 10)
    return about


def _chance_to_fail(attempt: Attempt) -> float:
    return 1 - chance_of(added(attempt.dice), added(attempt.against) - added(attempt.bonus))


def _is_a_danger(attempt: Attempt, again: bool) -> bool:
    """Any roll but a blow's that has already fallen short is one."""
    if attempt.moment in BLOWS:
        return abs(attempt.worth(0, 0)) >= attempt.danger
    return bool(attempt.against) and (again or _chance_to_fail(attempt) >= RISKY)


def _stakes(attempt: Attempt, again: bool) -> tuple[str, str]:
    """Exactly, and without giving away the enemy's numbers."""
    if attempt.moment in BLOWS:
        levels, blow = abs(attempt.worth(0, 0)), "A new roll" if again else "As it is, the blow"
        roughly = "could do real harm" if _is_a_danger(attempt, again) else "would likely do little"
        return f"{blow} would deal {levels:.1f} health levels on average.", f"{blow} {roughly}."
    if not attempt.against:
        return "", ""
    exactly = f"{'A new roll' if again else 'As it is, it'} fails {percent(_chance_to_fail(attempt))} of the time."
    return exactly, "" if attempt.moment == "disengage" else exactly


def _put_into_words(
    state: Battlefield, choice: Choice, attempt: Attempt, options: tuple[Option, ...], again: bool
) -> None:
    """Each Charm stands under its user's name, with the motes that they have left."""
    people, prompt = state.people, PROMPTS["reroll" if again else attempt.moment][1]
    several = any(option.user != options[0].user for option in options)
    headings = (f"{each.user} has {counted(people[each.user].motes, 'mote')}. {each.rate}".strip() for each in options)
    choice.prompt = prompt.format(subject=attempt.subject, cause=attempt.cause, moment=attempt.moment)
    if len({each.charm.name for each in options}) > 1:
        choice.prompt += " It can take one Charm."
    choice.options = (*(f"{each.user}: {each.name}" if several else each.name for each in options), NO_CHARM)
    choice.buttons = (*zip(headings, (each.button or each.name for each in options), strict=True), ("", NO_CHARM))
    choice.stakes = _stakes(attempt, again)
    only_in_danger = all(standing_answer(people[each.user], each.charm) == "ask in danger" for each in options)
    choice.is_slight = only_in_danger and not _is_a_danger(attempt, again)


def _ask(state: Battlefield, attempt: Attempt, users: Iterable[str], again: bool, fate: Fate) -> Option | None:
    """A Charm that is always used is taken at its largest, with no question."""
    options: tuple[Option, ...] = ()
    for name in users:
        person = state.people[name]
        for charm in attempt.known[name]:
            if (charm.kind == "reroll") == again and can_pay(state, person, charm):
                sizes = _sizes(name, charm, attempt.cap, attempt.moment, person.motes)
                answer = standing_answer(person, charm) if person.answers else None
                if sizes and answer == "always":
                    return sizes[-1]
                options += () if answer == "never" else sizes
    if not options:
        return None
    moment, user = attempt.moment, state.people[options[0].user]
    about = _about(options, attempt.subject, moment, attempt.cap, attempt.worth, bool(attempt.against))
    topic, unworded = PROMPTS["reroll" if again else moment][0], (NO_CHARM,) * (len(options) + 1)
    choice = Choice(topic, user.side, "", unworded, about, moment in DEFENCES, user.name)
    if not fate.is_forecast:  # where nobody reads it
        _put_into_words(state, choice, attempt, options, again)
    taken = fate.choose(choice)
    return options[taken] if taken < len(options) else None


def offer(state: Battlefield, attempt: Attempt, fate: Fate, *, again: bool = False) -> Charm | None:
    """One question for each seat, until someone pays. `again` is after the roll, when only rerolls are offered."""
    for users in fate.by_seat(attempt.known):
        if option := _ask(state, attempt, users, again, fate):
            pay(state.people[option.user], option.charm, fate)
            return option.charm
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
