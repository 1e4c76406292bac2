"""All that the board shows a seat, with the orders that follow from what it has picked."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wartable.kit import Order, Seat, aims_of
from wartable.rulesets.foray5e.model.orders import (
    Attack,
    Custom,
    Hold,
    LeadUnit,
    MakeForay,
    NextSide,
    Ready,
    Sap,
    StandAside,
    UnitOrder,
)
from wartable.rulesets.foray5e.model.scenario import EFFECTS, Effect
from wartable.rulesets.foray5e.model.state import Battlefield, Clash, Hero, Unit
from wartable.rulesets.foray5e.rules import leadership
from wartable.rulesets.foray5e.rules.commanders import commander_cr, left_leaderless, written_cr
from wartable.rulesets.foray5e.rules.custom_orders import custom_order
from wartable.rulesets.foray5e.rules.leadership import gives, why_not_lead
from wartable.rulesets.foray5e.rules.listing import orders_for
from wartable.rulesets.foray5e.rules.targets import why_not_attack
from wartable.rulesets.foray5e.rules.traits import dreads
from wartable.rulesets.foray5e.rules.unit_orders import why_not_ordered
from wartable.rulesets.foray5e.tactics.at_once import Prospects
from wartable.rulesets.foray5e.view.card_view import CardView, Details, Offer, card_view, details, walls_of
from wartable.rulesets.foray5e.view.fighter_view import HeroView, RushView, hero_view, rush_view
from wartable.rulesets.foray5e.view.foray_view import Tracker, outlook, tracker
from wartable.rulesets.foray5e.view.standings import visible

Cards = dict[str, CardView]


@dataclass
class ArmyView:
    side: int
    cards: list[CardView]
    heroes: list[HeroView]
    orders_left: int | None
    prompt: str = ""  # set where the next click is among these cards


@dataclass
class Board:
    phase: str | None
    armies: list[ArmyView]
    order_of_picked: Order | None = None  # any one, to tell whether this seat may aim the unit or hero that it picked
    giver: int | None = None  # the side whose orders are on offer
    hint: str = ""
    offers: list[Offer] = field(default_factory=list)
    go_on: Offer | None = None
    hero: str | None = None  # the one who is picked to declare
    effects: list[tuple[str, str]] = field(default_factory=list)  # each that the hero can lead with, and what it gives
    effect: str | None = None
    declaring: dict[str, StandAside] = field(default_factory=dict)  # with an order, to tell which seat declares
    details: Details | None = None
    turned_over: bool = False  # the details were asked for, so they show even while a target is picked
    tracker: Tracker | None = None
    rushes: list[RushView] = field(default_factory=list)
    asks_the_way: bool = False  # the first foray has opened, and the GM has not said how the table fights them
    may_foray: bool = False  # the GM can ask how one would go
    prospects: list[Prospects] | None = None


def _label(unit: Unit, order: UnitOrder) -> str:
    if isinstance(order, Custom):
        targets = custom_order(unit, order.order).targets
        return f"{order.order}, on up to {targets}" if targets > 1 else order.order
    return "Sap the walls" if isinstance(order, Sap) else order.do.capitalize()


def _aim(state: Battlefield, unit: Unit, cards: Cards, seat: Seat) -> None:
    for order in orders_for(state, unit):
        target = order.target if isinstance(order, Attack | Custom | Sap) else None
        cards[target or unit.name].offers.append(Offer(_label(unit, order), order))
        cards[target or unit.name].aimed_at = target is not None
    for enemy in state.army(1 - unit.side):
        dreaded = dreads(state, Clash(unit, enemy)) if seat.knows_numbers(enemy.side) else []
        warning = " ".join(f"{rule.trait}: it must first pass Morale DC {rule.dc}." for rule in dreaded)
        cards[enemy.name].remark = why_not_attack(state, unit, enemy) or warning


def _offer_orders(state: Battlefield, view: Board, cards: Cards, picked: Unit | None, seat: Seat) -> None:
    for unit in state.army(0) + state.army(1):
        cards[unit.name].ready = None if why_not_ordered(state, unit) else next(orders_for(state, unit), None)
    if state.turn is None:
        view.hint = "Pick a unit of either side, or let a side choose its own."
        view.offers = [Offer(f"Over to {side}", NextSide(side)) for side in state.sides]
    else:
        view.hint, view.offers = "Pick a unit, then its target.", [Offer("No more orders this round", Hold())]
    if picked and picked.on_field:
        if reason := why_not_ordered(state, picked):
            cards[picked.name].remark = reason if picked.side == state.turn else ""
        else:
            _aim(state, picked, cards, seat)
            view.giver, view.order_of_picked = picked.side, cards[picked.name].ready
            view.armies[1 - picked.side].prompt = f"Pick a target for {picked.name}."


def _stakes(state: Battlefield, enemy: Unit) -> str:
    """What a win does has no number in it, which would be taken for the CR."""
    rating = written_cr(commander_cr(enemy.card))
    if enemy.card.is_lone:
        return f"A win slays it · It is CR {rating}, and alone"
    if not (left := left_leaderless(state, enemy)):
        win = "A win disbands the unit"
    elif left < enemy.remaining:
        win = "A win cuts the unit to half strength"
    else:
        win = "A win kills only the commander"
    return f"{win} · The commander is CR {rating}"


def _offer_forays(state: Battlefield, heroes: list[Hero], hero: Hero | None, cards: Cards, seat: Seat) -> None:
    for enemy in state.army(1 - heroes[0].side):
        if reason := leadership.why_not_foray(state, heroes, enemy):
            cards[enemy.name].remark = reason if hero else ""
        elif any(each.forays != enemy.name for each in heroes) or hero:
            stakes = _stakes(state, enemy) if seat.knows_numbers(enemy.side) else ""
            if state.foray and state.foray.unit != enemy.name:
                stakes = " · ".join(filter(None, [f"Gives up the foray against {state.foray.unit}", stakes]))
            order = MakeForay(enemy.name, hero.name if hero else None)
            cards[enemy.name].offers.append(Offer("Foray" if hero else "Party foray", order, stakes))


def _offer_leads(state: Battlefield, hero: Hero, effect: Effect, cards: Cards) -> None:
    for unit in state.army(hero.side):
        card = cards[unit.name]
        if reason := why_not_lead(state, hero, unit, effect):
            card.remark = reason
        elif effect == "threatening yell":
            card.yell_from = card.aimed_at = True
        else:
            card.offers.append(Offer("Lead it", LeadUnit(hero.name, unit.name, effect), gives(hero, effect)))
            card.aimed_at = True


def _offer_yells(state: Battlefield, hero: Hero, unit: Unit, cards: Cards) -> None:
    for enemy in state.army(1 - hero.side):
        order = LeadUnit(hero.name, unit.name, "threatening yell", enemy.name)
        if reason := leadership.why_not(state, order):
            cards[enemy.name].remark = reason
        else:
            cards[enemy.name].offers.append(Offer("Yell at it", order, "disadvantage on Morale"))
            cards[enemy.name].aimed_at = True


def _offer_declarations(state: Battlefield, view: Board, cards: Cards, picked: Mapping[str, str], seat: Seat) -> None:
    own = {name: hero for name, hero in state.heroes.items() if hero.side == state.turn and hero.hp}
    view.declaring = {name: StandAside(name) for name in own}
    view.go_on = Offer("Go on with these declarations", Ready())
    hero = own.get(picked.get("hero") or seat.character or "")
    if hero is None:
        view.hint = "The heroes are declaring." if seat.holder else "Pick a hero to change what they do."
        if not seat.holder and (party := leadership.party(state, state.turn)):
            view.hint = "Pick a hero, or send the party on a foray."
            _offer_forays(state, party, None, cards, seat)
        return
    view.hero, view.order_of_picked = hero.name, StandAside(hero.name)
    view.offers = [Offer(f"{hero.name} stands aside", StandAside(hero.name))]
    if (lead := hero.leads) or hero.forays:
        same = (
            LeadUnit(hero.name, lead.unit, lead.effect, lead.target)
            if lead
            else MakeForay(hero.forays or "", hero.name)
        )
        view.offers.insert(0, Offer(f"{hero.name} carries on", same))
    effect = next((effect for effect in EFFECTS if effect == picked.get("effect")), EFFECTS[0])
    view.effect, view.effects = effect, [(each, gives(hero, each)) for each in EFFECTS]
    if stand := next((unit for unit in state.army(hero.side) if unit.name == picked.get("yell")), None):
        _offer_yells(state, hero, stand, cards)
        view.armies[1 - hero.side].prompt = f"Pick the unit that {hero.name} yells at."
        return
    _offer_leads(state, hero, effect, cards)
    view.hint = (
        f"Pick how {hero.name} leads, and which unit{'' if hero.retainer else '; or an enemy to foray against'}."
    )
    if not hero.retainer:
        _offer_forays(state, [hero], hero, cards, seat)


def _named_by_objectives(state: Battlefield, seat: Seat) -> set[str | None]:
    known = [aims_of(state, side) for side in (0, 1) if seat.commands(side)]
    return {name for aims in known if aims for name in (*aims.targets, *aims.wards)}


def board(state: Battlefield, seat: Seat, picked: Mapping[str, str]) -> Board:
    units = {unit.name: unit for unit in visible(state, seat)}
    keys = {name: key for key, name in enumerate(units)}
    in_line = sorted(units.values(), key=lambda unit: keys[(walls_of(state, unit) or unit).name])  # each with its walls
    cards = {unit.name: card_view(state, unit, keys, seat) for unit in in_line}
    named = _named_by_objectives(state, seat)
    for name, each in units.items():
        cards[name].objective = name in named or (each.commander in named and not each.commander_slain)
    live = state.begun and state.outcome is None
    armies = [
        ArmyView(
            side,
            [card for card in cards.values() if card.side == side],
            [hero_view(state, hero, seat) for hero in state.heroes.values() if hero.side == side and not hero.removed],
            state.orders_left[side] if live and state.phase == "orders" else None,
        )
        for side in (0, 1)
    ]
    view = Board(state.phase if live else None, armies, giver=state.turn)
    if unit := units.get(picked.get("unit", "")):
        cards[unit.name].picked, view.turned_over = True, "back" in picked
        view.details = details(state, unit, seat) if seat.knows_numbers(unit.side) else None
    if live and state.foray:
        view.tracker = tracker(state, state.foray, seat, picked)
        view.asks_the_way = seat.gm and not state.way_is_chosen
    if live and seat.commands(state.turn):
        if state.phase == "orders":
            _offer_orders(state, view, cards, unit, seat)
        elif state.phase == "declarations":
            _offer_declarations(state, view, cards, picked, seat)
    if live:
        winners = [state.heroes[name] for name in state.rushing]
        view.rushes = [rush_view(state, hero, seat) for hero in winners if seat.commands(hero.side)]
    if live and seat.gm and state.phase == "declarations" and leadership.party(state, state.turn):
        view.may_foray = True
        view.prospects = outlook(state, view.hero) if "prospects" in picked else None
    return view
