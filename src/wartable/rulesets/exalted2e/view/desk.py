"""The orders on offer to the unit that is acting, with their small print."""

from dataclasses import dataclass, field, replace

from wartable.kit import Seat, added, counted, listed, percent, signed
from wartable.rulesets.exalted2e.model import orders
from wartable.rulesets.exalted2e.model.state import Battlefield, Person, Troops, Turn, Unit
from wartable.rulesets.exalted2e.prepare.printed import charm_words
from wartable.rulesets.exalted2e.rules import listing
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.character_stats import people_of
from wartable.rulesets.exalted2e.rules.characters.duels import at_range, duel_odds
from wartable.rulesets.exalted2e.rules.characters.own_attacks import has_attack_left
from wartable.rulesets.exalted2e.rules.charms.offers import Attempt, add_lasting, roller_of
from wartable.rulesets.exalted2e.rules.charms.using import price, struck_by
from wartable.rulesets.exalted2e.rules.combat.attacks import Assault
from wartable.rulesets.exalted2e.rules.combat.engagement import disengage_attempt
from wartable.rulesets.exalted2e.rules.dice import chance_of
from wartable.rulesets.exalted2e.rules.field import charm_named, distance, point_from
from wartable.rulesets.exalted2e.rules.odds import assault_of
from wartable.rulesets.exalted2e.rules.time.ticks import endings
from wartable.rulesets.exalted2e.rules.turns import why_not_act_again
from wartable.rulesets.exalted2e.rules.units.changing_formation import formation_difficulty
from wartable.rulesets.exalted2e.rules.units.command import command_attempt, own_difficulty
from wartable.rulesets.exalted2e.rules.units.formations import can_hold
from wartable.rulesets.exalted2e.rules.units.magnitude import magnitude_of
from wartable.rulesets.exalted2e.rules.units.merging_and_splitting import blended, host_and_guest
from wartable.rulesets.exalted2e.rules.units.rallying import reform_difficulty, restored_members
from wartable.rulesets.exalted2e.rules.units.relays import effective_drill, relays_needed
from wartable.rulesets.exalted2e.rules.units.rout import can_rout
from wartable.rulesets.exalted2e.rules.units.traits import traits

# The small print on an order's button: its chance, its dice and its cost, as far as the seat may know them.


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


# What an order would cost the unit's own side, said before it is given.


def _falls_into_disorder(state: Battlefield, unit: Unit, members: int, relays: int) -> bool:
    drill = effective_drill(unit.troops.drill, magnitude_of(members, state.numbers), relays)
    return members > 1 and not can_hold(unit.formation, drill, state.numbers)


def _with_drill_of_charms(state: Battlefield, unit: Unit, troops: Troops) -> Unit:
    return replace(unit, troops=replace(troops, drill=troops.drill + traits(state, unit).added_drill))


def _merger_falls_into_disorder(state: Battlefield, unit: Unit, other: Unit) -> bool:
    host, guest = host_and_guest(unit, other)
    troops = host.troops if guest.alone else blended(host.troops, host.members, guest.troops, guest.members)
    merged = _with_drill_of_charms(state, host, troops)
    relays = traits(state, host).relays + traits(state, guest).relays
    return _falls_into_disorder(state, merged, host.members + guest.members, relays)


def _friends_struck(state: Battlefield, unit: Unit, order: orders.Use) -> list[str]:
    if not order.target:
        return []
    charm = charm_named(state.people[order.character], order.charm)
    return [one.name for one in struck_by(state, unit, charm, state.units[order.target]) if one.side == unit.side]


def warning(state: Battlefield, unit: Unit, order: orders.AnyOrder) -> str:
    relays, stays = traits(state, unit).relays, _with_drill_of_charms(state, unit, unit.troops)
    match order:
        case orders.Rally(what="troops") if _falls_into_disorder(state, stays, restored_members(state, unit), relays):
            return "Too few relays: it would be unordered."
        case orders.Split() if _falls_into_disorder(state, unit, order.members, order.relays):
            return f"Too few relays: those who go with {order.character} would be unordered."
        case orders.Split() if _falls_into_disorder(state, stays, unit.members - order.members, relays - order.relays):
            return "Too few relays: those who stay would be unordered."
        case orders.Merge() if _merger_falls_into_disorder(state, unit, state.units[order.other]):
            return "Too little Drill: the merged unit would be unordered."
        case orders.Use() if friends := _friends_struck(state, unit, order):
            return f"It strikes your own {listed(friends)} too."
        case orders.Disengage() if can_rout(unit):
            return "Getting away may cost a rout check."
    return ""


# The orders on offer to the unit that is acting, given what the viewer has picked, and why others are not.


Goal = str | tuple[float, float]
RALLIES = {"relay": "Rally a relay", "troops": "Rally the scattered", "endurance": "Rally for Endurance"}
LABELS = {"disengage": "Disengage", "usurp": "Usurp command", "leave": "Leave the unit"}


@dataclass
class Offer:
    order: orders.AnyOrder
    label: str
    detail: str
    attacks: bool
    warning: str = ""


@dataclass
class StuntOffer:
    order: orders.Stunt
    dice: int  # once the GM has given them


@dataclass
class Group:
    """One character's own orders. Those that are seldom wanted fold away."""

    name: str
    role: str
    any_order: orders.AnyOrder  # a seat that may give this may give them all
    offers: list[Offer] = field(default_factory=list)
    seldom: list[Offer] = field(default_factory=list)
    split: Offer | None = None


@dataclass
class Desk:
    unit: str
    side: int
    acted: bool
    target: str | None
    yards: int
    enemies: list[str]
    goal: str
    off_the_field: bool
    may_move: bool
    others: list[str]  # units to make for
    guard: orders.Guard  # a seat that may give this may give any action of the unit
    commander: str
    stunts: list[StuntOffer]
    main: list[Offer] = field(default_factory=list)
    regrouping: list[Offer] = field(default_factory=list)
    needs_regrouping: bool = False  # so those orders are not folded away
    merges: list[Offer] = field(default_factory=list)
    groups: dict[str, Group] = field(default_factory=dict)
    endings: list[orders.Done] = field(default_factory=list)  # the last ends the turn for everyone
    refused: dict[str, list[str]] = field(default_factory=dict)  # each rule, and what it forbids


def _label(state: Battlefield, order: orders.AnyOrder) -> str:
    match order:
        case orders.Attack():
            return f"{'Shoot at' if order.ranged else 'Attack'} {order.target}"
        case orders.OwnAttack():
            person, engaged = state.people[order.character], order.target in state.units[order.unit].engaged
            hand_to_hand = person.role == "hero" and (engaged or not person.card.bow)
            return f"{'Attack' if hand_to_hand else 'Shoot at'} {order.target}"
        case orders.Aim():
            return f"Aim at {order.target}"
        case orders.Guard():
            return (
                f"Advance on {order.toward}" if order.toward else f"March to {order.place}" if order.place else "Guard"
            )
        case orders.Charge():
            return f"Charge {order.toward or 'to ' + order.place}"
        case orders.ChangeFormation():
            return "Break ranks" if order.formation == "unordered" else f"{order.formation.capitalize()} formation"
        case orders.Rally() | orders.Reform():
            return RALLIES[order.what] if isinstance(order, orders.Rally) else f"Reform {order.troops}"
        case orders.Merge():
            return f"Merge with {order.other} under {order.commander}"
        case orders.Split():
            return "Break away alone" if order.members == 1 else "Split the unit"
        case orders.Snipe() | orders.Challenge():
            return f"Snipe at {order.victim}" if isinstance(order, orders.Snipe) else f"Challenge {order.rival}"
        case orders.Use():
            return order.charm + (f" on {order.target}" if order.target else f" to {order.place}" * bool(order.point))
        case orders.ChangeRole():
            return "Fall back, as a sorcerer" if state.people[order.character].role == "hero" else "Go to the front"
    return LABELS[order.do]


def _offer(state: Battlefield, unit: Unit, order: orders.AnyOrder, seat: Seat) -> Offer:
    assault = assault_of(state, order)
    small_print = detail(state, unit, order, assault, seat)
    return Offer(order, _label(state, order), small_print, assault is not None, warning(state, unit, order))


def stunt_offer(person: Person) -> StuntOffer:
    return StuntOffer(orders.Stunt(character=person.name), person.stunt)


def _stunts(state: Battlefield, unit: Unit, turn: Turn) -> list[StuntOffer]:
    """For each who may still roll in this turn."""
    others = [state.people[name] for name in traits(state, unit).heroes_and_sorcerers]
    people = [] if turn.acted else [state.people[unit.commander]]
    return [stunt_offer(one) for one in people + [one for one in others if has_attack_left(state, turn, one)]]


def _making_for(state: Battlefield, order: orders.AnyOrder, goal: Goal | None) -> orders.AnyOrder:
    """The order with the picked goal, where it can take one."""
    if goal is None or not isinstance(order, orders.Action) or order.place or order.do == "guard":
        return order
    moving = replace(order, toward=goal) if isinstance(goal, str) else replace(order, x=goal[0], y=goal[1])
    return order if why_not(state, moving) else moving


def _proposed(state: Battlefield, unit: Unit, target: Unit | None, goal: Goal | None) -> list[orders.AnyOrder]:
    proposed: list[orders.AnyOrder] = []
    if isinstance(goal, tuple):
        proposed += listing.to_point(state, unit, *goal)
    elif goal:
        proposed += [orders.Guard(unit=unit.name, toward=goal), orders.Charge(unit=unit.name, toward=goal)]
    for order in listing.against(state, unit, target) if target else ():
        if not (isinstance(order, orders.Action) and order.toward and (goal or order.do == "attack")):
            proposed.append(order)
    for friend in state.friends(unit):
        merges = [order for order in listing.with_friend(unit, friend) if order.do == "merge"]
        proposed += merges if friend.name == goal or not why_not(state, merges[0]) else []
    for name in unit.specials:  # never allowed, but a player will look for them
        person = state.people[name]
        if person.role == "sorcerer":
            proposed.append(orders.Split(unit=unit.name, character=name, members=2))
        elif person.role == "hero":
            proposed += [orders.Snipe(unit=unit.name, character=name, victim=target.commander)] if target else []
            shields = [charm for charm in person.charms if not charm.ordered and charm.aids_unit]
            proposed += [orders.Use(unit=unit.name, character=name, charm=charm.name) for charm in shields]
    return [*proposed, *listing.of_its_own(state, unit)]


def _add_to_desk(state: Battlefield, unit: Unit, desk: Desk, offer: Offer) -> None:
    order = offer.order
    if (name := getattr(order, "character", None)) is None:
        merging = desk.merges if order.do == "merge" and not unit.alone else desk.main
        (desk.regrouping if order.do in ("change formation", "rally") else merging).append(offer)
        return
    role = "commander" if name == unit.commander else state.people[name].role
    group = desk.groups.setdefault(name, Group(name, role, order))
    if isinstance(order, orders.Split) and order.members > 1:
        group.split = offer
    else:
        (group.offers if order.do in ("own attack", "challenge", "use") else group.seldom).append(offer)


def desk_of(state: Battlefield, seat: Seat, unit: Unit, target: Unit | None, goal: Goal | None) -> Desk:
    assert state.acting
    acted = state.acting.acted
    desk = Desk(
        unit=unit.name,
        side=unit.side,
        acted=acted,
        target=target.name if target else None,
        yards=round(distance(unit, target)) if target else 0,
        enemies=[enemy.name for enemy in state.enemies(unit)],
        goal=f"{goal[0]:.0f}, {goal[1]:.0f}" if isinstance(goal, tuple) else goal or "",
        off_the_field=isinstance(goal, tuple) and not state.edges.hold(*goal),
        may_move=not (acted or unit.engaged or unit.hesitating),
        guard=orders.Guard(unit=unit.name),
        commander=unit.commander,
        stunts=_stunts(state, unit, state.acting),
        others=[name for name in state.units if name != unit.name],
        endings=endings(state, unit, state.acting) if acted else [],
    )
    for order in _proposed(state, unit, target, goal):
        if (rule := why_not(state, order)) is None:
            _add_to_desk(state, unit, desk, _offer(state, unit, _making_for(state, order, goal), seat))
        elif rule != why_not_act_again(state.acting, unit):  # which goes without saying
            words = (f"{order.character}: " if hasattr(order, "character") else "") + _label(state, order)
            if words not in desk.refused.setdefault(rule, []):
                desk.refused[rule].append(words)
    if target and not goal and desk.may_move and (bows := traits(state, unit).ranged) and desk.yards > bows.range:
        x, y = point_from(state, unit, target, bows.range - 1)
        place = int(bool(desk.main) and desk.main[0].attacks)
        desk.main.insert(place, Offer(orders.Guard(unit=unit.name, x=x, y=y), "March into range", "", False))
    lacks_relays = traits(state, unit).relays < relays_needed(traits(state, unit).magnitude)
    desk.needs_regrouping = unit.formation == "unordered" or lacks_relays or bool(unit.scattered) or not unit.endurance
    desk.main.sort(key=lambda offer: offer.order.do != "reform")
    desk.groups = {one.name: desk.groups[one.name] for one in people_of(state, unit) if one.name in desk.groups}
    return desk
