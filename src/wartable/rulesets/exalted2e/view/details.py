"""The small print on an order's button: its chance, its dice and its cost, as far as the seat may know them."""

from wartable.core.dice import added
from wartable.core.seat import Seat
from wartable.core.words import counted, listed, percent, signed
from wartable.rulesets.exalted2e.chances import chance_of
from wartable.rulesets.exalted2e.prepare.printed import charm_words
from wartable.rulesets.exalted2e.rules import orders
from wartable.rulesets.exalted2e.rules.attacks import Assault
from wartable.rulesets.exalted2e.rules.changing_formation import formation_difficulty
from wartable.rulesets.exalted2e.rules.charms import price, struck_by
from wartable.rulesets.exalted2e.rules.command import command_attempt, own_difficulty
from wartable.rulesets.exalted2e.rules.duel_blows import at_range, duel_odds
from wartable.rulesets.exalted2e.rules.engagement import disengage_attempt
from wartable.rulesets.exalted2e.rules.names import charm_named
from wartable.rulesets.exalted2e.rules.offers import Attempt, add_lasting
from wartable.rulesets.exalted2e.rules.rallying import reform_difficulty
from wartable.rulesets.exalted2e.rules.rolling import roller_of
from wartable.rulesets.exalted2e.rules.state import Battlefield, Unit


def _chance_of(state: Battlefield, attempt: Attempt) -> tuple[int, float]:
    """The dice, with a stunt and the Charms that are kept up, and their chance."""
    add_lasting(state, attempt)
    dice = added(attempt.dice) + roller_of(state, attempt).stunt
    return dice, chance_of(dice, added(attempt.against) - added(attempt.bonus))


def _chance(state: Battlefield, unit: Unit, order: orders.AnyOrder, both_known: bool) -> str:
    """Of the roll that the order turns on."""
    if isinstance(order, orders.Disengage) and both_known:
        attempt = disengage_attempt(state, unit)
    elif isinstance(order, orders.ChangeFormation):
        attempt = command_attempt(state, unit, formation_difficulty(state, unit))
    elif isinstance(order, orders.Reform):
        attempt = command_attempt(state, unit, reform_difficulty(state, state.away[order.troops]))
    elif isinstance(order, orders.Charge | orders.Rally | orders.Split | orders.Merge):
        attempt = command_attempt(state, unit, own_difficulty(state, unit))
    else:
        return ""
    dice, chance = _chance_of(state, attempt)
    if isinstance(order, orders.Merge):
        other = state.units[order.other]
        chance *= _chance_of(state, command_attempt(state, other, own_difficulty(state, other)))[1]
    pool = f" on {counted(dice, 'die', 'dice')}" if roller_of(state, attempt).stunt else ""
    return f"{percent(chance)} to succeed{pool}"


def _duel_details(state: Battlefield, order: orders.Challenge, both_known: bool) -> list[str]:
    hero, rival = state.people[order.character], state.people[order.rival]
    odds = duel_odds(state, hero, rival)
    return [str(odds) if both_known else odds.roughly, "at range" if at_range(state, hero, rival) else ""]


def _charm_details(state: Battlefield, unit: Unit, order: orders.Use) -> list[str]:
    charm = charm_named(state.people[order.character], order.charm)
    if not order.target:
        return [price(charm) if order.point else charm_words(charm)]
    struck = struck_by(state, unit, charm, state.units[order.target])
    enemies = [other.name for other in struck[1:] if other.side != unit.side]
    return [price(charm), f"also strikes {listed(enemies)}" if enemies else ""]


def detail(state: Battlefield, unit: Unit, order: orders.AnyOrder, assault: Assault | None, seat: Seat) -> str:
    both_known = seat.knows_numbers(1 - unit.side)
    details = [_chance(state, unit, order, both_known)]
    if assault:
        working = assault.working
        dice = counted(max(0, added(working.dice)), "die", "dice")
        details.append(f"{dice} {signed(added(working.bonus))} against DV {working.total_dv}" if both_known else dice)
    if isinstance(order, orders.Challenge):
        details += _duel_details(state, order, both_known)
    if isinstance(order, orders.Use):
        details += _charm_details(state, unit, order)
    if isinstance(order, orders.Action) and order.place and order.do not in ("guard", "charge", "use"):
        details.append("on the move")
    return " · ".join(filter(None, details))
