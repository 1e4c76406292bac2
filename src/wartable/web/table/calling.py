"""Totals that players call out. On a page, one that the dice cannot give is confirmed before it counts."""

from dataclasses import dataclass
from typing import Any
from urllib.parse import urlencode

from wartable.core.battle.log import sees_working
from wartable.core.battle.referee import Referee
from wartable.core.chance.answers import span
from wartable.core.chance.dice import added
from wartable.core.chance.events import Roll, Rolled
from wartable.core.state.seats import Seat


@dataclass(frozen=True)
class Totals:
    """What the dice and the known bonuses can come to."""

    least: int
    most: int


def totals_of(roll: Roll, seat: Seat) -> Totals | None:
    """None where the bonus is the enemy's secret, so that the seat can only say what the dice came to."""
    if roll.bonus and not sees_working(roll, seat):
        return None
    least, most = span(roll)
    return Totals(least + added(roll.bonus), most + added(roll.bonus))


def _to_confirm(referee: Referee, called: object, then: object = "") -> str:
    return "./?" + urlencode({"called": called, "then": then, "revision": referee.head.revision})


def give_called(referee: Referee, order: dict[str, Any], seat: Seat, *, confirmed: bool) -> str:
    """Gives as much of a call as needs no confirming, and says which page comes next."""
    roll = referee.question
    preview = referee.preview(order, seat)
    assert isinstance(roll, Roll)  # or the preview would have been refused
    unusual = {event.roll.name for event in preview.events if isinstance(event, Rolled) and event.as_called}
    if roll.name in unusual and not confirmed:
        return _to_confirm(referee, order["called"], order.get("then", ""))
    if roll.then not in unusual:
        referee.give(order, seat)
        return "./"
    # To ask about the damage tells the player that they hit, so the hit must stand first.
    referee.give({**order, "then": None}, seat)
    following = referee.question
    is_the_damage = isinstance(following, Roll) and (following.who, following.name) == (roll.who, roll.then)
    return _to_confirm(referee, order["then"]) if is_the_damage else "./"
