"""Stunts: the GM gives dice for a deed well told, and its success is rewarded."""

from wartable.kit import Award, Choice, Dial, Fate, counted
from wartable.rulesets.exalted2e.model.numbers import MOST_STUNT_DICE
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Unit
from wartable.rulesets.exalted2e.rules.charms.using import committed

STUNT = Award("stunt", MOST_STUNT_DICE)
MOTES_A_DIE = 2
DICE_FOR_WILLPOWER = 2
RATINGS = {counted(dice, "die", "dice"): dice for dice in range(1, STUNT.most + 1)} | {"No dice": 0}


def why_not_stunt(person: Person) -> str | None:
    if person.role == "relay":
        return "A relay makes no roll of their own to stunt."
    return f"{person.name} already has stunt dice for their next roll." if person.stunt else None


def stunt(person: Person, fate: Fate) -> None:
    fate.tell("{}", STUNT.asked(person.name))
    prompt, options = f"{person.name} tries a stunt. What is it worth?", tuple(RATINGS)
    person.stunt = RATINGS[options[fate.choose(Choice("stunt", None, prompt, options))]]
    fate.tell("{}", STUNT.given(person.name, person.stunt))


def spend_stunt(state: Battlefield, person: Person, fate: Fate) -> int:
    """The dice that they were given or, in a forecast, those that their side usually gets."""
    dice, person.stunt = person.stunt, 0
    return dice or (state.usual_stunts[person.side] if fate.is_forecast else 0)


def assumptions(state: Battlefield, side: int) -> list[Dial]:
    def assume(dice: int) -> None:
        first, second = state.usual_stunts
        state.usual_stunts = (dice, second) if side == 0 else (first, dice)

    return [Dial("usual stunt dice", state.usual_stunts[side], assume, 0, STUNT.most)]


def reward(unit: Unit, person: Person, dice: int, fate: Fate) -> None:
    """Nobody regains more than they began with, nor the motes that are committed."""
    motes = min(MOTES_A_DIE * dice, person.card.motes - committed(person) - person.motes)
    rewards = {counted(motes, "mote"): (motes, 0)} if motes > 0 else {}
    if dice >= DICE_FOR_WILLPOWER and person.willpower < person.card.willpower:
        rewards["1 Willpower"] = (0, 1)
    if not rewards:
        fate.tell_numbers(person.side, "The stunt succeeded, but {} had nothing to regain.", person.name)
        return
    options = tuple(rewards)
    choice = Choice("reward", person.side, f"The stunt succeeds. What does {person.name} regain?", options)
    choice.about = (person.name,)
    choice.unit = whose_stunt(unit, person)
    taken = options[fate.choose(choice)]
    person.motes += rewards[taken][0]
    person.willpower += rewards[taken][1]
    fate.tell_numbers(person.side, "The stunt succeeded, and {} regained {}.", person.name, taken)


def whose_stunt(unit: Unit, person: Person) -> str:
    """A commander's belongs to whoever gives the unit's orders."""
    return unit.name if person.name == unit.commander and not unit.alone else person.name
