"""The open foray as one seat sees it: the tracker, or what a table with its own mat needs."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from wartable.kit import Block, Order, Seat
from wartable.rulesets.foray5e.creatures.writer import foray_as_text
from wartable.rulesets.foray5e.model.foray_orders import (
    EndTurn,
    Enter,
    HitPoints,
    OwnHitPoints,
    SetInitiative,
    Summon,
    UpOrDown,
)
from wartable.rulesets.foray5e.model.stat_block import ABILITIES, DAMAGE_TYPES
from wartable.rulesets.foray5e.model.state import Battlefield, Fighter, Foray, Hero
from wartable.rulesets.foray5e.rules.foray.conditions import CONDITIONS
from wartable.rulesets.foray5e.rules.foray.fighters import acting, fighters, is_taking_turns
from wartable.rulesets.foray5e.rules.foray.minions import each_minion, is_counting_minions
from wartable.rulesets.foray5e.rules.leadership import party, why_not_foray
from wartable.rulesets.foray5e.tactics.at_once import Prospects, prospects
from wartable.rulesets.foray5e.view.card_view import Offer
from wartable.rulesets.foray5e.view.fighter_view import FighterView, fighter_view
from wartable.rulesets.foray5e.view.turn_view import Turn, turn_view, whole_block


@dataclass
class Row:
    """A fighter, and the orders that change them."""

    fighter: FighterView
    initiative: SetInitiative
    hit_points: HitPoints
    minions: list[Offer] = field(default_factory=list)  # each labelled with its conditions, and the order that drops it
    offers: list[Offer] = field(default_factory=list)


@dataclass
class InitiativeRow:
    count: int
    row: Row | None  # None is the call for reinforcements
    due: bool


@dataclass
class Tracker:
    unit: str
    round: int
    due: int
    on_the_mat: bool
    counts_minions: bool
    enemies: int  # how many of the rows and the blocks are theirs: a lone monster has no minions
    places: list[InitiativeRow]
    rows: list[Row]  # the commander, the minions, then the PCs
    blocks: list[Block]
    as_text: str = ""
    summon: Offer | None = None
    summoned: int | None = None
    whose_turn: Order = field(default_factory=EndTurn)  # any order that is theirs
    turn: Turn | None = None
    own_hit_points: Offer | None = None
    conditions: tuple[str, ...] = tuple(CONDITIONS)
    abilities: tuple[str, ...] = ABILITIES
    damage_types: tuple[str, ...] = DAMAGE_TYPES


def _hero_offers(state: Battlefield, hero: Hero, by: str | None) -> list[Offer]:
    if hero.keeps_own_hp:
        order = UpOrDown(hero.name, "down" if hero.hp else "up", by=by)
        return [Offer(order.do.capitalize(), order)]
    dying = hero.dying and state.options.death_saves
    return [Offer("Stabilize", UpOrDown(hero.name, "stable", by=by))] if dying else []


def _row(state: Battlefield, foray: Foray, fighter: Fighter, seat: Seat, me: str | None) -> Row:
    by = None if me == fighter.name else me
    row = Row(
        fighter_view(state, fighter, seat, me), SetInitiative(fighter.name, 0), HitPoints(fighter.name, "", by=by)
    )
    if isinstance(fighter, Hero):
        row.offers = _hero_offers(state, fighter, by)
    elif fighter is foray.minions and row.fighter.strength:
        for number, minion in enumerate(each_minion(foray), 1):
            conditions = ", ".join(dict.fromkeys(each.name for each in minion.conditions))
            row.minions.append(Offer(conditions, Enter(fighter.name, first_minion=number, by=me)))
    elif fighter is foray.minions and fighter.hp:
        row.offers = [Offer("Drop one", Enter(fighter.name, by=me))]
    return row


def _played(state: Battlefield, foray: Foray, seat: Seat, picked: Mapping[str, str]) -> Fighter | None:
    """The fighter whom the viewer has picked, or else their own character."""
    own = {name: each for name, each in fighters(state, foray).items() if seat.plays(each.side, name)}
    return own.get(picked.get("as", "")) or own.get(seat.character or "")


def tracker(state: Battlefield, foray: Foray, seat: Seat, picked: Mapping[str, str]) -> Tracker:
    present, unit, running = fighters(state, foray), state.units[foray.unit], is_taking_turns(state)
    played, due = _played(state, foray, seat, picked), acting(state, foray) if running else None
    me = played
    if me is None and due and seat.side == due.side:  # the GM's entries are left to be put down to whoever is likely
        me = due
    rows = {name: _row(state, foray, each, seat, me.name if me else None) for name, each in present.items()}
    view = Tracker(
        unit=foray.unit,
        round=foray.round,
        due=foray.due,
        on_the_mat=state.options.foray_way == "own mat",
        counts_minions=is_counting_minions(state),
        enemies=1 if foray.alone else 2,
        places=[
            InitiativeRow(
                count.count,
                rows[count.who] if count.who else None,
                running and count.who == (due.name if due else None),
            )
            for count in foray.initiative
        ],
        rows=list(rows.values()),
        blocks=[whole_block(name, each.block) for name, each in present.items() if seat.knows_numbers(each.side)],
    )
    if seat.commands(unit.side):
        view.as_text, view.summoned = foray_as_text(unit.card, unit.diminished), foray.summoned
        if state.phase == "foray" and due is None and not foray.alone:
            view.summon = Offer(f"Summon 1d{unit.card.size} minions", Summon())
    if running and (fighter := played or due) and seat.commands(fighter.side):
        view.turn = turn_view(state, foray, fighter, seat)
        if isinstance(fighter, Hero):
            label = "Let Wartable keep the hit points" if fighter.keeps_own_hp else "Keep hit points on the sheet"
            view.own_hit_points = Offer(label, OwnHitPoints(fighter.name, not fighter.keeps_own_hp))
    return view


def outlook(state: Battlefield, hero: str | None) -> list[Prospects]:
    """For each foray that could be declared: by the whole party, or by one PC with those who have declared it."""
    pcs, found = party(state, state.turn), []
    for unit in state.army(1 - pcs[0].side) if pcs else ():
        going = [pc for pc in pcs if hero in (None, pc.name) or pc.forays == unit.name]
        if not why_not_foray(state, going, unit):
            found.append(prospects(state, going, unit))
    return found
