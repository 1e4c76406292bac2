"""What a first battle tells the GM as it goes. Nothing is stored: the hints follow from the steps so far."""

from dataclasses import dataclass

from wartable.core.battle.referee import Referee
from wartable.core.chance.events import Roll, Rolled

LAST_STEP_WITH_HINTS = 150
ORDERS_A_TIP = 2
OPENING = "Press Begin the battle. You play both sides, Wartable rolls the dice, and all of it can be undone."
DICE = "Roll these dice yourself and type the total, or press Roll for me."
ENDING = "That was the whole battle. The aftermath has its report, and Scenarios on the home page builds your own."
TIPS = (
    "The line at the foot says what just happened. Press Log, and open an entry, to see its dice.",
    "A slip? Undo, at the top, takes back the last order.",
    "Autoplay gives one order for you. Under GM’s screen, you can hand a whole side over.",
    "To roll your own dice, switch on Real dice under GM’s screen.",
)


@dataclass(frozen=True)
class Hints:
    now: str  # what to press, in the game's own words
    tip: str = ""  # about the table, whatever the game


def hints_for(referee: Referee) -> Hints | None:
    """For a battle whose scenario has hints."""
    state = referee.state
    if state.outcome:
        return Hints(ENDING)
    if referee.question:
        return Hints(DICE) if isinstance(referee.question, Roll) else None
    if not state.begun:
        return Hints(OPENING)
    if referee.head.at > LAST_STEP_WITH_HINTS:
        return None
    steps = [step for step in referee.history.steps(0, referee.head.at) if step.order.get("do") != "begin"]
    given = {step.order.get("do") for step in steps if step.posted}
    untried = {order.do for order in referee.ruleset.orders(state)} - given
    now = next((hint.say for hint in referee.spec().hints if hint.order in untried), "")
    with_dice = {step.serial for step in steps if step.posted and any(isinstance(each, Rolled) for each in step.events)}
    place = (len(with_dice) - 1) // ORDERS_A_TIP
    tip = TIPS[place] if 0 <= place < len(TIPS) else ""
    return Hints(now, tip) if now or tip else None
