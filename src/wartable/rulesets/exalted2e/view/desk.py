"""The orders on offer to the unit that is acting, given what the viewer has picked, and why others are not."""

from dataclasses import dataclass, field, replace

from wartable.core.seat import Seat
from wartable.rulesets.exalted2e.rules import listing, orders
from wartable.rulesets.exalted2e.rules.actions import why_not
from wartable.rulesets.exalted2e.rules.characters import people_of
from wartable.rulesets.exalted2e.rules.ending_a_turn import endings
from wartable.rulesets.exalted2e.rules.ground import distance, point_from
from wartable.rulesets.exalted2e.rules.odds import assault_of
from wartable.rulesets.exalted2e.rules.own_attacks import has_attack_left
from wartable.rulesets.exalted2e.rules.state import Battlefield, Person, Turn, Unit
from wartable.rulesets.exalted2e.rules.turns import why_not_act_again
from wartable.rulesets.exalted2e.rules.wearing import traits
from wartable.rulesets.exalted2e.view.details import detail
from wartable.rulesets.exalted2e.view.warnings import warning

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
    desk.main.sort(key=lambda offer: offer.order.do != "reform")
    desk.groups = {one.name: desk.groups[one.name] for one in people_of(state, unit) if one.name in desk.groups}
    return desk
