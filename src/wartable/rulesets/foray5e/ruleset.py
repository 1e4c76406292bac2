"""Hands each kind of order to its rule, and gives the whole to the rest of Wartable."""

from collections.abc import Callable, Sequence
from typing import Any, get_args

from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.overrides import side_named
from wartable.core.ruleset import Blow, Ruleset
from wartable.core.state import copied
from wartable.rulesets.foray5e.prepare.deploy import deploy
from wartable.rulesets.foray5e.prepare.faults import faults
from wartable.rulesets.foray5e.prepare.muster import MUSTER
from wartable.rulesets.foray5e.prepare.scenario import Spec, UnitCardSpec
from wartable.rulesets.foray5e.rules import army, declarations, encounter, field, rounds, victory_rush, wounds
from wartable.rulesets.foray5e.rules import overrides as rulings
from wartable.rulesets.foray5e.rules.attack import blow
from wartable.rulesets.foray5e.rules.foray import acting
from wartable.rulesets.foray5e.rules.orders import (
    AnyOrder,
    Attack,
    Custom,
    Declaration,
    Hold,
    LeadUnit,
    MakeForay,
    NextSide,
    Ready,
    Record,
    Ruling,
    Rush,
    Spend,
    StandAside,
    TurnOrder,
    UnitOrder,
)
from wartable.rulesets.foray5e.rules.state import Battlefield, Hero
from wartable.rulesets.foray5e.rules.targets import out_of_reach, why_not_charge
from wartable.rulesets.foray5e.tactics import hero_tactics
from wartable.rulesets.foray5e.tactics import steady as tactics
from wartable.rulesets.foray5e.view import standings as views
from wartable.rulesets.foray5e.view.board import board


def _check_turn(state: Battlefield, order: Hold | NextSide) -> None:
    if state.phase != "orders":
        raise Forbidden(f"The armies take no orders during the {state.phase}.")
    if isinstance(order, Hold):
        if state.turn is None:
            raise Forbidden("First say which side gives the next order.")
    elif state.turn is not None:
        raise Forbidden(f"The next order already goes to {state.sides[state.turn]}.")
    else:
        side_named(state, order.side)


def _pass_turn(state: Battlefield, order: Hold | NextSide, fate: Fate) -> None:
    if isinstance(order, NextSide):
        state.turn = side_named(state, order.side)
    elif state.turn is not None:
        state.orders_left[state.turn] = 0
        fate.tell("No more orders from {} this round.", state.sides[state.turn])


_RULES: dict[type, tuple[Callable[[Battlefield, Any], None], Callable[[Battlefield, Any, Fate], None]]] = {
    **dict.fromkeys(get_args(Declaration), (declarations.check, declarations.declare)),
    **dict.fromkeys(get_args(UnitOrder), (army.check, army.give)),
    **dict.fromkeys((Hold, NextSide), (_check_turn, _pass_turn)),
    **dict.fromkeys(get_args(TurnOrder), (encounter.check, encounter.take)),
    **dict.fromkeys(get_args(Record), (wounds.check, wounds.record)),
    **dict.fromkeys(get_args(Ruling), (rulings.check, rulings.rule)),
    Rush: (victory_rush.check, victory_rush.rush),
}


def check(state: Battlefield, order: AnyOrder) -> None:
    _RULES[type(order)][0](state, order)


def apply(state: Battlefield, order: AnyOrder, fate: Fate) -> None:
    _RULES[type(order)][1](state, order, fate)


def orders(state: Battlefield) -> Sequence[AnyOrder]:
    side = state.turn
    if side is None:
        return [NextSide(name) for name in state.sides]
    if state.phase == "declarations":
        return declarations.orders(state, side)
    if state.phase == "orders":
        fresh = [unit for unit in state.troops(side) if army.is_fresh(state, unit)]
        return [*(order for unit in fresh for order in army.orders_for(state, unit)), Hold()]
    return (
        encounter.orders(state, state.foray) if state.phase == "foray" and state.foray else victory_rush.orders(state)
    )


def steady(state: Battlefield) -> AnyOrder:
    side = state.turn
    if side is None:
        return NextSide(state.sides[max((state.first, 1 - state.first), key=state.orders_left.__getitem__)])
    if state.phase == "orders":
        return tactics.army_order(state, side)
    if state.phase == "declarations":
        return hero_tactics.declaration(state, side)
    if state.phase == "foray" and state.foray:
        return hero_tactics.foray_turn(state, state.foray)
    return hero_tactics.victory_rush(state.heroes[state.rushing[0]])


def character_of(state: Battlefield, order: AnyOrder) -> str | None:
    if isinstance(order, LeadUnit | MakeForay | StandAside | Spend | Rush) and order.hero is not None:
        return state.hero(order.hero).name
    if isinstance(order, Ready | MakeForay):
        # It speaks for every hero, so it is in the side's name, which no character's seat has.
        return state.sides[state.turn or 0]
    if isinstance(order, TurnOrder | Record) and state.phase == "foray" and state.foray:
        fighter = acting(state, state.foray)
        return fighter.name if isinstance(fighter, Hero) else None
    return None


def plain_attack(state: Battlefield, attacker: str, target: str, attack: str | None) -> AnyOrder:
    """The odds look past screens, which only say when an attack can be made."""
    if attacker in state.heroes or target in state.heroes:
        raise Forbidden("Odds are for one unit against another. Heroes fight in forays.")
    unit, enemy = state.units[attacker], state.units[target]
    if unit.side == enemy.side:
        raise Forbidden(f"{enemy.name} is on the same side.")
    reason = None if enemy.name in unit.engaged else out_of_reach(unit, enemy, [])
    if reason := reason or (why_not_charge(unit, enemy) if attack == "charge" else None):
        raise Forbidden(reason)
    return Attack(unit.name, enemy.name, "charge" if attack == "charge" else "attack")


def attack_alone(state: Battlefield, order: AnyOrder, fate: Fate) -> Blow | None:
    if not isinstance(order, Attack | Custom) or order.target is None:
        return None
    unit, target = (copied(named("unit", name, state.units)) for name in (order.unit, order.target))
    target.rallied = True  # the odds are of the casualties before any rally
    custom = army.custom_order(unit, order.order) if isinstance(order, Custom) else None
    lost = blow(state, unit, target, order.do == "charge", custom, fate)
    return Blow(lost is not None, lost or 0)


RULESET: Ruleset[Spec, UnitCardSpec, Battlefield, AnyOrder] = Ruleset(
    name="foray5e",
    title="5e warfare with Heroic Forays",
    clock="round",
    harm="casualties",
    spec_type=Spec,
    unit_type=UnitCardSpec,
    state_type=Battlefield,
    order_type=AnyOrder,
    package=__package__,
    listed_at=1,
    faults=faults,
    muster=MUSTER,
    deploy=deploy,
    begin=rounds.begin,
    defeat=field.defeat,
    run_on=rounds.run_on,
    orders=orders,
    check=check,
    apply=apply,
    character_of=character_of,
    units=views.units,
    board=board,
    standings=views.standings,
    dials=rulings.dials,
    bring_in=rulings.bring_in,
    remove=rulings.remove,
    settle=rulings.settle,
    plain_attack=plain_attack,
    attack_alone=attack_alone,
    steady=steady,
    what_ifs=hero_tactics.what_ifs,
)
