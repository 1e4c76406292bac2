"""The heroes and the foray tracker, as one seat sees them."""

from dataclasses import dataclass, field
from math import ceil

from wartable.core.muster import Block
from wartable.core.seat import Seat
from wartable.core.words import counted, percent
from wartable.rulesets.foray5e.prepare import printed
from wartable.rulesets.foray5e.prepare.stat_block import SaveEffect
from wartable.rulesets.foray5e.rules.foray.attacks import attacks_left
from wartable.rulesets.foray5e.rules.foray.fighters import acting, fighters, foes
from wartable.rulesets.foray5e.rules.foray.minions import minion_cap
from wartable.rulesets.foray5e.rules.foray.short_rest import unspent
from wartable.rulesets.foray5e.rules.foray.turns import may_withdraw
from wartable.rulesets.foray5e.rules.foray.victory_rush import most_hit_dice
from wartable.rulesets.foray5e.rules.odds import hit_chance
from wartable.rulesets.foray5e.rules.orders import Condition, EndTurn, Rush, Spend, Summon, Withdraw
from wartable.rulesets.foray5e.rules.state import Battlefield, Fighter, Foray, Hero
from wartable.rulesets.foray5e.tactics.hero_tactics import victory_rush
from wartable.rulesets.foray5e.view.card_view import Offer
from wartable.rulesets.foray5e.view.standings import in_words


@dataclass
class FighterView:
    name: str
    side: int
    emblem: str
    status: str
    down: bool
    conditions: list[Offer]  # each with the order that ends it
    strength: tuple[int, int] | None = None
    block: Block | None = None
    ac: int | None = None


@dataclass
class HeroView:
    fighter: FighterView
    rank: str
    retainer: bool
    plan: str
    declared: bool
    notes: str


@dataclass
class Place:
    count: int
    fighter: FighterView | None  # None is the call for reinforcements
    due: bool


@dataclass
class Swing:
    name: str
    words: str
    left: int
    chances: dict[str, str]  # of hitting each foe whose AC is known


@dataclass
class Turn:
    """What the one whose turn it is can do."""

    name: str
    minions: bool = False
    swings: list[Swing] = field(default_factory=list)
    foes: list[str] = field(default_factory=list)
    effects: list[SaveEffect] = field(default_factory=list)
    offers: list[Offer] = field(default_factory=list)
    summon: Offer | None = None
    end: EndTurn = field(default_factory=EndTurn)
    share: int = 1  # of the minions, for each foe
    done: bool = False  # its usual attacks are used up


@dataclass
class Tracker:
    unit: str
    round: int
    due: int
    places: list[Place]
    fighters: list[FighterView]
    turn: Turn | None


@dataclass
class RushView:
    hero: FighterView
    order: Rush
    most: int
    advised: int
    die: str
    spent: list[str]


def fighter_view(state: Battlefield, fighter: Fighter, seat: Seat) -> FighterView:
    foray = state.foray
    minions = foray is not None and fighter is foray.minions
    full = minion_cap(state, state.units[foray.unit]) if foray and minions else fighter.block.hp
    crowd = "none" if not fighter.hp else "many" if fighter.hp * 2 > full else "a few"
    view = FighterView(
        name=fighter.name,
        side=fighter.side,
        emblem="minion" if minions else "hero" if isinstance(fighter, Hero) else "commander",
        status=crowd if minions else in_words(fighter.hp, full, "down"),
        down=not fighter.hp,
        conditions=[Offer(name, Condition(fighter.name, name, "end condition")) for name in fighter.conditions],
    )
    if seat.knows_numbers(fighter.side):
        view.strength, view.ac = (fighter.hp, full), fighter.block.ac
        view.block = printed.stat_block(fighter.name, fighter.block)
    return view


def _plan(hero: Hero) -> str:
    if hero.forays:
        return f"Forays against {hero.forays}"
    if lead := hero.leads:
        return f"Leads {lead.unit}: {lead.effect}" + (f" at {lead.target}" if lead.target else "")
    return "Stands aside" if hero.hp else "Down"


def hero_view(state: Battlefield, hero: Hero, seat: Seat) -> HeroView:
    rank = "Retainer" if hero.retainer else ""
    if not hero.retainer and seat.knows_numbers(hero.side):
        spent = [f"{ability} spent" for ability in hero.spent]
        rank = " · ".join([f"Level {hero.level}", counted(hero.hit_dice, "hit die", "hit dice"), *spent])
    notes = hero.notes if seat.gm else ""
    return HeroView(fighter_view(state, hero, seat), rank, hero.retainer, _plan(hero), hero.declared, notes)


def _turn(state: Battlefield, foray: Foray, seat: Seat) -> Turn:
    fighter = acting(state, foray)
    if fighter is None:
        return Turn("Reinforcements", summon=Offer(f"Summon 1d{state.units[foray.unit].card.size} minions", Summon()))
    known = [foe for foe in foes(state, foray, fighter) if seat.knows_numbers(foe.side)]
    swings = [
        Swing(
            weapon.name,
            printed.weapon_words(weapon),
            attacks_left(foray, fighter, weapon),
            {foe.name: percent(hit_chance(weapon.bonus, foe.block.ac)) for foe in known},
        )
        for weapon in fighter.block.attacks
    ]
    turn = Turn(fighter.name, fighter is foray.minions, swings, [foe.name for foe in foes(state, foray, fighter)])
    turn.effects, turn.done = list(fighter.block.effects), not any(swing.left for swing in swings)
    turn.share = ceil(foray.minions.hp / len(turn.foes)) if turn.foes else 0  # none is left while a spell is resolved
    if isinstance(fighter, Hero):
        turn.offers = [Offer(f"Use {ability}", Spend(fighter.name, ability)) for ability in unspent(fighter)]
        if may_withdraw(state, fighter):
            turn.offers.append(Offer("Withdraw", Withdraw()))
    return turn


def tracker(state: Battlefield, foray: Foray, seat: Seat) -> Tracker:
    views = {name: fighter_view(state, fighter, seat) for name, fighter in fighters(state, foray).items()}
    running = state.phase == "foray"
    places = [
        Place(count.count, views[count.who] if count.who else None, running and place == foray.due)
        for place, count in enumerate(foray.initiative)
    ]
    turn = _turn(state, foray, seat) if running and seat.commands(state.turn) else None
    return Tracker(foray.unit, foray.round, foray.due, places, list(views.values()), turn)


def rush_view(state: Battlefield, hero: Hero, seat: Seat) -> RushView:
    die = f"d{hero.hit_die}{hero.constitution:+d}"
    most, advised = most_hit_dice(hero), victory_rush(hero).hit_dice
    return RushView(fighter_view(state, hero, seat), Rush(hero.name), most, advised, die, list(hero.spent))
