"""A stunt on the roll that waits: its player asks, and the GM gives the dice."""

from dataclasses import replace

from wartable.core.battle.history import Step
from wartable.core.chance.answers import Boost, boosted
from wartable.core.chance.events import Roll, Told
from wartable.core.faults import Forbidden, NotYours
from wartable.core.state.seats import Seat
from wartable.core.words import counted

ASKS = "{} tries a stunt."
GIVES = "The GM gives {} {}."


def stunt_dice_in_words(dice: int) -> str:
    return counted(dice, "stunt die", "stunt dice") if dice else "no stunt dice"


def stunted(step: Step, roll: Roll, dice: int | None, seat: Seat) -> Step:
    """The step that follows, at which the roll still waits. With no `dice`, the stunt is only asked for."""
    if not roll.takes_stunt:
        raise Forbidden("This roll takes no stunt.")
    if dice is None:
        if step.stunt_asked or (step.boost and step.boost.stunt):
            raise Forbidden("A roll takes one stunt.")
        return replace(step, stunt_asked=True, posted=True, events=(Told(ASKS, (roll.who,)),))
    if not seat.gm:
        raise NotYours("Only the GM gives stunt dice.")
    boost = replace(step.boost or Boost(), stunt=dice)
    boosted(roll, boost)  # which refuses too many dice
    told = Told(GIVES, (roll.who, stunt_dice_in_words(dice)))
    return replace(step, boost=boost, stunt_asked=False, posted=True, events=(told,))
