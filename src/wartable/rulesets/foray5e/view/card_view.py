"""A unit's card as one seat sees it on the board."""

from dataclasses import dataclass, field
from typing import cast

from wartable.kit import Block, Order, Seat, added, heads_left, initials, listed, signed
from wartable.rulesets.foray5e.creatures.writer import foray_as_text
from wartable.rulesets.foray5e.model.figures import Stat
from wartable.rulesets.foray5e.model.orders import Commit, Lift
from wartable.rulesets.foray5e.model.scenario import CustomOrder
from wartable.rulesets.foray5e.model.state import Battlefield, Unit
from wartable.rulesets.foray5e.prepare import printed
from wartable.rulesets.foray5e.rules.custom_orders import uses_left
from wartable.rulesets.foray5e.rules.fortifications import COVER, shelter, standing_behind
from wartable.rulesets.foray5e.rules.leadership import gives
from wartable.rulesets.foray5e.rules.rolls import described, ignores, working
from wartable.rulesets.foray5e.rules.targets import resting
from wartable.rulesets.foray5e.rules.trait_rules import in_force
from wartable.rulesets.foray5e.rules.unit_orders import is_held
from wartable.rulesets.foray5e.view.standings import in_words, status

_SHORT = {"Attack": "Atk", "Power": "Pow", "Defense": "Def", "Toughness": "Tou", "Morale": "Mor"}

TELLING_WEIGHT = 3  # of numbers. From this much on, a card's stats look wrong unless its face says why.


@dataclass
class Offer:
    label: str
    order: Order
    note: str = ""  # shown in place of the odds


@dataclass
class Figure:
    """A stat with its leaders, modifiers, traits and fortification counted in."""

    name: str
    short: str
    text: str
    change: int = 0


@dataclass
class CardView:
    key: int
    name: str
    side: int
    kind: str
    emblem: str
    walled: bool  # it is a fortification, or stands behind one
    status: str
    gone: bool
    arrives: str  # for a reserve
    commit: Commit
    spent: bool
    tags: list[tuple[str, str]]  # the words, and their tone
    leaders: list[tuple[str, str]]  # the hero, and what they give
    raiders: list[tuple[str, str]]  # enemy heroes, and what they do to it
    engaged: list[int]
    force: str | None
    pennant: str  # the initials of its force
    objective: bool = False  # one that this seat knows of turns on it
    strength: tuple[int, int] | None = None
    heads: str = ""  # "240 of 300"
    figures: list[Figure] = field(default_factory=list)
    abilities: list[str] = field(default_factory=list)

    # What can be done with it now
    ready: Order | None = None  # one of the orders that it can take, to tell which seat gives them
    picked: bool = False
    offers: list[Offer] = field(default_factory=list)
    yell_from: bool = False
    aimed_at: bool = False  # a click on it gives the first of its offers
    remark: str = ""  # the rule that forbids something, or a warning


@dataclass
class Details:
    """The back of the card that is picked."""

    name: str
    side: int
    force: str | None
    blocks: list[Block]
    notes: str
    as_text: str
    lifts: list[Offer]


def _figures(state: Battlefield, unit: Unit) -> list[Figure]:
    if unit.card.type == "Fortification":
        toughness = added(working(state, unit, "Toughness", unit.card.toughness))
        return [
            Figure("Toughness", "Tou", str(toughness), toughness - unit.card.toughness),
            Figure("Morale bonus to its side", "Side’s Mor", signed(unit.card.morale)),
        ]
    figures = []
    for name, short in _SHORT.items():
        base = getattr(unit.card, name.lower())
        total = added(working(state, unit, cast(Stat, name), base))
        total += sum(rule.amount or 0 for rule in in_force(state, unit, name) if rule.does == "add")
        if name == "Morale" and (walls := shelter(state, unit.side)):
            total += walls[1]
        if name == "Defense" and standing_behind(state, unit):
            total += COVER
        figures.append(
            Figure(name, short, str(total) if name in ("Defense", "Toughness") else signed(total), total - base)
        )
    return figures


def _tags(state: Battlefield, unit: Unit, seat: Seat) -> list[tuple[str, str]]:
    ordered = unit.ordered_in == state.clock
    in_foray = state.foray is not None and state.foray.unit == unit.name
    marks = [
        (unit.diminished, "Diminished", "bad"),
        (bool(standing_behind(state, unit)), f"Behind {unit.behind}", ""),
        (unit.exhausted, "Exhausted", ""),
        (ordered and not unit.exhausted, "Has had its order", ""),
        (resting(state, unit), "Resting", ""),
        (is_held(state, unit), "Cannot act", "bad"),
        (bool(unit.engaged), f"Engaged with {listed(unit.engaged)}", "gold"),
        (unit.commander_slain, "Commander slain", "bad"),
        (unit.forayed and not in_foray and not unit.commander_slain, "Foray spent", ""),
        (unit.rallied, "Rallied", "bad"),
        (unit.sapped, "Sapped", "bad"),
        (unit.burned, "No longer regenerates", "bad"),
    ]
    if seat.knows_numbers(unit.side):
        for each in unit.modifiers:
            marks.append((True, f"{each.label}: {'ignored' if ignores(unit, each) else described(each)}", ""))
    return [(words, tone) for shown, words, tone in marks if shown]


def _leaders(state: Battlefield, unit: Unit, seat: Seat) -> list[tuple[str, str]]:
    leaders = []
    for hero in state.heroes.values():
        if (lead := hero.leads) and lead.unit == unit.name:
            effect = gives(hero, lead.effect) if seat.knows_numbers(unit.side) else lead.effect
            leaders.append((hero.name, f"yells at {lead.target}" if lead.target else effect))
    return leaders


def _raiders(state: Battlefield, unit: Unit) -> list[tuple[str, str]]:
    heroes = state.heroes.values()
    party = [hero.name for hero in heroes if hero.forays == unit.name]
    yells = [(hero.name, "yells at it") for hero in heroes if hero.leads and hero.leads.target == unit.name]
    whole = len(party) > 1 and len(party) == sum(hero.side != unit.side and not hero.retainer for hero in heroes)
    return [("The party" if whole else listed(party), "on a foray"), *yells] if party else yells


def _arrival(unit: Unit) -> str:
    if not unit.in_reserve:
        return ""
    return "by an event" if unit.on_cue else f"in round {unit.arrives}"


def _ability(unit: Unit, custom: CustomOrder) -> str:
    if custom.name in unit.recharging:
        return f"{custom.name} (recharging)"
    return custom.name if custom.uses is None else f"{custom.name} ({uses_left(unit, custom)} left)"


def walls_of(state: Battlefield, unit: Unit) -> Unit | None:
    """The fortification that it is behind, while that stands."""
    walls = state.units.get(unit.behind or "")
    return walls if walls and walls.on_field else None


def card_view(state: Battlefield, unit: Unit, keys: dict[str, int], seat: Seat) -> CardView:
    card = unit.card
    gone = not unit.on_field and not unit.in_reserve
    view = CardView(
        key=keys[unit.name],
        name=unit.name,
        side=unit.side,
        # Experience and equipment would let anyone with the tables add up the card.
        kind=f"{card.creature.name if card.creature else card.ancestry or ''} {card.type}".strip(),
        emblem=card.emblem.removeprefix("heavy-"),
        walled=card.type == "Fortification" or walls_of(state, unit) is not None,
        status=status(unit) if gone else in_words(unit.remaining, card.size, "breaking"),
        gone=gone,
        arrives=_arrival(unit),
        spent=unit.exhausted or unit.ordered_in == state.clock,
        tags=_tags(state, unit, seat),
        leaders=_leaders(state, unit, seat),
        raiders=_raiders(state, unit),
        engaged=[keys[name] for name in unit.engaged],
        commit=Commit(unit.name),
        force=unit.force,
        pennant=initials(unit.force or ""),
    )
    if seat.knows_numbers(unit.side):
        view.kind, view.emblem, view.strength = card.kind, card.emblem, (unit.remaining, card.size)
        view.figures = _figures(state, unit)
        view.abilities = [*card.traits, *(_ability(unit, custom) for custom in card.orders)]
        if abs(card.weight) >= TELLING_WEIGHT:
            view.abilities.append(f"Weight of numbers {signed(card.weight)}")
        if card.troops and card.troops > 1:
            view.heads = f"{heads_left(card.troops, unit.remaining, card.size):,} of {card.troops:,}"
    return view


def details(state: Battlefield, unit: Unit, seat: Seat) -> Details:
    labels = dict.fromkeys(modifier.label for modifier in unit.modifiers) if seat.gm else {}
    front = printed.front(unit.card.kind, unit.card, state.homebrew_traits)
    return Details(
        name=unit.name,
        side=unit.side,
        force=unit.force,
        blocks=[front, *printed.foray_blocks(unit.card, unit.remaining)],
        notes=unit.card.notes if seat.gm else "",
        as_text=foray_as_text(unit.card, unit.diminished) if seat.gm else "",
        lifts=[Offer(f"Lift {label}", Lift(unit.name, label)) for label in labels],
    )
