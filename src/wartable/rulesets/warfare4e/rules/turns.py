"""Initiative, the start and end of a turn, reserves, and the end of the battle."""

from wartable.core.dice import Dice, Total
from wartable.core.fate import Fate
from wartable.core.state import Outcome
from wartable.rulesets.warfare4e.rules.effects import after_resistance, expire, make_saves
from wartable.rulesets.warfare4e.rules.losses import hurt, see_to_the_fallen
from wartable.rulesets.warfare4e.rules.positions import build, has_room, put, room_for
from wartable.rulesets.warfare4e.rules.state import Battlefield, Turn, Unit

INITIATIVE, TIE = Total("Initiative"), Total("Initiative tie")
_D20 = Dice((20,))
ACTIONS = ("standard", "move", "minor")
_PAID_WITH = {"standard": ("standard",), "move": ("move", "standard"), "minor": ("minor", "move", "standard")}
SIEGE_DAMAGE = 5


def _payment(state: Battlefield, cost: str) -> str | None:
    """The least of the actions left that can be traded for one of this cost."""
    for action in _PAID_WITH[cost]:
        if action in state.now.actions:
            return action
    return None


def can_pay(state: Battlefield, lesser: str, keeping: str) -> bool:
    """Whether an action can be paid for without trading a greater one for it."""
    return _payment(state, lesser) not in (None, keeping)


def why_not_afford(state: Battlefield, unit: Unit, cost: str) -> str | None:
    if unit.effects:
        if unit.has("stunned"):
            return f"{unit.name} is stunned, and takes no actions."
        if cost != "free" and state.now.acted and unit.has("dazed"):
            return f"{unit.name} is dazed, and has had its one action."
    return None if cost == "free" or _payment(state, cost) else f"{unit.name} has no {cost} action left."


def spend(state: Battlefield, cost: str) -> None:
    if cost != "free":
        now = state.now
        place = now.actions.index(_payment(state, cost))
        now.actions, now.acted = now.actions[:place] + now.actions[place + 1 :], True


def rank(unit: Unit) -> tuple[int, int]:
    """Sorts units into initiative order."""
    return -(unit.initiative or 0), -unit.card.initiative


def roll_initiative(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """Among those with the same total and modifier, one more die picks its place."""
    if unit.card.kind == "fortification":
        return
    unit.initiative = fate.total(INITIATIVE, unit, _D20, (("initiative", unit.card.initiative),))
    own, ranks = rank(unit), [rank(state.units[name]) for name in state.order]
    place = sum(other < own for other in ranks)
    if tied := ranks.count(own):
        place += tied + 1 - fate.total(TIE, unit, Dice((tied + 1,)))
    state.order.insert(place, unit.name)


def arrive(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """A reserve takes its place, or the nearest free square. With none, it waits for the next round."""
    host = state.place_of(unit)
    if unit.inside and host.status == "fighting" and host.side == unit.side and has_room(state, host):
        put(state, unit, host.at, fate, host.name)
    elif free := room_for(state, unit):
        put(state, unit, state.grid.nearest(free, unit.at), fate)
        build(state, unit)
    else:
        return
    due, unit.status, unit.arrives = unit.arrives or 0, "fighting", None
    fate.tell("{} takes the field.", unit.name)
    if state.begun and unit.name not in state.order:
        roll_initiative(state, unit, fate)
    for passenger in state.units.values():
        if passenger.inside == unit.name and passenger.status == "reserve" and (passenger.arrives or 0) <= due:
            arrive(state, passenger, fate)


def begin(state: Battlefield, fate: Fate) -> None:
    for unit in state.units.values():
        if unit.status in ("fighting", "wreck"):
            roll_initiative(state, unit, fate)
    fate.tell("Initiative is rolled.")
    if not fate.decided():
        _next_turn(state, fate)


def _holds_field(state: Battlefield, side: int) -> bool:
    for unit in state.units.values():
        if unit.side == side and unit.status in ("fighting", "reserve"):
            kind = unit.card.kind
            if kind == "company" or (kind == "siege" and (unit.crew or state.engines_only[side])):
                return True
    return False


def defeat(state: Battlefield) -> Outcome | None:
    first, second = _holds_field(state, 0), _holds_field(state, 1)
    if not first and not second:
        return Outcome(None, "Neither side has a company left.")
    if not first or not second:
        return Outcome(int(second), f"No company is left to {state.sides[first]}.")
    if hold := state.hold:
        prize = state.units[hold.fortification]
        if prize.status != "fighting" or prize.side != hold.side:
            return Outcome(1 - hold.side, f"{prize.name} has fallen.")
    return None


def _arrivals(state: Battlefield, fate: Fate) -> None:
    for unit in state.units.values():
        due = unit.status == "reserve" and (unit.arrives or 0) <= state.clock
        if due and not (unit.inside and state.units[unit.inside].status == "reserve"):
            arrive(state, unit, fate)


def _next_round(state: Battlefield, fate: Fate) -> None:
    if state.hold and state.clock >= state.hold.until:
        state.end(state.hold.side, f"{state.hold.fortification} has held.", fate)
    elif state.end_round(fate, state.round_limit):
        state.begin_round(fate, _arrivals)


def _take_ongoing_damage(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """A siege's is untyped, so only the larger of it and other untyped ongoing damage is taken."""
    due = {effect.type: (effect.amount, effect.by) for effect in unit.effects if effect.what == "ongoing"}
    if unit.inside and (besiegers := state.besiegers(state.units[unit.inside])):
        due[""] = max(due.get("", (0, "")), (SIEGE_DAMAGE, besiegers[0].name))
    for damage_type, (damage, by) in due.items():
        if unit.hp:
            fate.tell("{} suffers ongoing {}damage.", unit.name, damage_type and damage_type + " ")
            hurt(state, unit, after_resistance(unit, damage, damage_type), state.units.get(by), fate)
    if not unit.hp:
        see_to_the_fallen(state, (unit,), 1 - unit.side, fate)
        fate.decided()


def _next_turn(state: Battlefield, fate: Fate) -> None:
    while state.outcome is None:
        place = state.order.index(state.now.unit) + 1 if state.now.unit else len(state.order)
        if place == len(state.order):
            _next_round(state, fate)
            if state.outcome or not state.order:
                continue
            place = 0
        unit = state.units[state.order[place]]
        state.now = Turn(unit.name, ACTIONS)
        expire(state, unit.name, "start", fate)
        if unit.status == "fighting" and (unit.effects or unit.inside):
            _take_ongoing_damage(state, unit, fate)
        if unit.status == "fighting" and state.now.unit == unit.name:
            state.turn = unit.side
            return
        expire(state, state.now.unit, "end", fate)


def end_turn(state: Battlefield, fate: Fate) -> None:
    unit = state.units[state.now.unit]
    if unit.effects:
        make_saves(unit, fate)
    expire(state, unit.name, "end", fate)
    _next_turn(state, fate)


def run_on(state: Battlefield, fate: Fate) -> None:
    """The acting unit may have lost its life, or changed sides."""
    unit = state.units[state.now.unit]
    if unit.status == "fighting":
        state.turn = unit.side
    else:
        end_turn(state, fate)
