"""The GM's last word: changing a unit's square, numbers and conditions."""

from dataclasses import replace
from functools import partial

from pydantic import TypeAdapter, ValidationError

from wartable.kit import Dial, Fate, Forbidden, covers, dial
from wartable.rulesets.warfare4e.model.conditions import CONDITIONS, label_of
from wartable.rulesets.warfare4e.model.orders import Square
from wartable.rulesets.warfare4e.model.scenario import MOST_HP, MOST_SPEED
from wartable.rulesets.warfare4e.model.state import Battlefield, Commander, Effect, Unit, Until
from wartable.rulesets.warfare4e.rules.action_types import ACTIONS
from wartable.rulesets.warfare4e.rules.fortifications import build, dismantle
from wartable.rulesets.warfare4e.rules.garrisons import enter, why_not_enter
from wartable.rulesets.warfare4e.rules.hit_points import see_to_the_fallen, set_down
from wartable.rulesets.warfare4e.rules.initiative import set_initiative
from wartable.rulesets.warfare4e.rules.reserves import arrive, join_battle
from wartable.rulesets.warfare4e.rules.squares import free_squares, move_at_once, stop_besieging, why_not_on_map

# The GM puts a unit on another square, or brings a lost one back.


_SQUARE: TypeAdapter[tuple[int, int]] = TypeAdapter(Square)


def _host_at(state: Battlefield, unit: Unit, square: int) -> Unit | None:
    hosts = [host for side in (0, 1) for host in state.fighting(side) if host.card.capacity and host is not unit]
    return next((host for host in hosts if covers(state.within(host, 0), square)), None)


def _why_not_place(state: Battlefield, unit: Unit, square: int) -> str | None:
    """On a free square, or in the fortification or transport that is there."""
    if unit.card.kind == "fortification":
        sites = state.grid.fitting(unit.card.size, free_squares(state, unit) | state.within(unit, 0))
        return None if covers(sites, square) else f"Every square of {unit.name} must be on free land."
    if host := _host_at(state, unit, square):
        return why_not_enter(state, unit, host)
    if not covers(free_squares(state, unit), square):
        return f"That square is taken, or {unit.name} cannot stand on it."
    return None


def _square_typed(state: Battlefield, unit: Unit, typed: str) -> int:
    """Raises Forbidden unless the unit can be put there."""
    try:
        point = _SQUARE.validate_python(typed)
    except ValidationError:
        raise Forbidden("Write a square as x, y: like 6, 5.") from None
    square = state.grid.square(point)
    if reason := why_not_on_map(state, point) or _why_not_place(state, unit, square):
        raise Forbidden(reason)
    return square


def _move_walls(state: Battlefield, walls: Unit, square: int, fate: Fate) -> None:
    dismantle(state, walls)
    move_at_once(state, walls, square, fate)
    build(state, walls)
    for besieger in state.besiegers(walls):
        if not state.adjacent(besieger, walls):
            stop_besieging(state, besieger, walls.name, fate)


def _place(state: Battlefield, unit: Unit, square: int, fate: Fate) -> None:
    if unit.card.kind == "fortification":
        _move_walls(state, unit, square, fate)
    elif host := _host_at(state, unit, square):
        enter(state, unit, host, fate)
    else:
        move_at_once(state, unit, square, fate)
    if unit.card.capacity:
        for passenger in state.occupants(unit):
            fate.tell("{} went too.", passenger.name)


def _rebuild(state: Battlefield, walls: Unit, fate: Fate) -> None:
    """Its own companies on the rubble are its garrison again, and anyone else makes way."""
    site = state.within(walls, 0)
    on_rubble = [unit for unit in state.units.values() if unit.on_field and not unit.inside and covers(site, unit.at)]
    dismantle(state, walls)
    walls.status = "fighting"
    fate.tell("{} stood again.", walls.name)
    join_battle(state, walls, fate)
    for unit in on_rubble:
        if unit.status == "fighting" and unit.side == walls.side and unit.card.fights:
            enter(state, unit, walls, fate)
        else:
            set_down(state, unit, state.grid.everywhere, None, fate)


def bring_back(state: Battlefield, unit: Unit, fate: Fate) -> None:
    """For a unit that was lost or removed, and has hit points again."""
    stood = unit.card.kind == "fortification" and unit.arrives is None
    if stood and not state.within(unit, 0) & state.grid.blocking:
        _rebuild(state, unit, fate)
    else:
        unit.status, unit.arrives = "reserve", state.clock or 1
        arrive(state, unit, fate)


# Numbers and conditions.


NOBODY = "none"
_BY_THE_GM = "the GM's ruling"
_LASTS: dict[str, Until] = {
    "save ends": "save",
    "start of next turn": "start",
    "end of next turn": "next end",
    "end of this turn": "end",
    "end of battle": "battle",
}


def _replace_effect(unit: Unit, what: str, new: Effect | None) -> None:
    unit.effects = [effect for effect in unit.effects if effect.what != what] + ([new] if new else [])


def _condition(state: Battlefield, unit: Unit, what: str) -> Dial:
    def change(lasts: str) -> None:
        until = _LASTS.get(lasts)
        whose = state.now.unit if until == "end" else unit.name
        if not whose:
            raise Forbidden("It is nobody's turn yet, so nothing can last to the end of this turn.")
        _replace_effect(unit, what, until and Effect(what, until, whose, power=_BY_THE_GM))

    now = [words for words, until in _LASTS.items() if any(e.what == what and e.until == until for e in unit.effects)]
    return Dial(
        label_of(what),
        now[0] if now else "no",
        change,
        choices=("no", *_LASTS),
    )


def _amounts(unit: Unit, name: str, what: str, until: Until, kind: str, low: int = 0) -> list[Dial]:
    """One for each such effect, which keeps its type and its ending. With none, `until` and `kind` make a new one."""

    def change(effect: Effect, amount: int) -> None:
        changed = [replace(effect, amount=amount)] if amount else []
        place = unit.effects.index(effect) if effect in unit.effects else len(unit.effects)
        unit.effects[place : place + 1] = changed

    effects = [each for each in unit.effects if each.what == what] or [Effect(what, until, type=kind, power=_BY_THE_GM)]
    names = [name, *(f"{name} ({each.type or 'untyped'}, from {each.power})" for each in effects[1:])]
    # When one of several is ended, the next takes its dial.
    return [
        Dial(own_name, effect.amount, partial(change, effect), low, 99, exact=len(effects) == 1)
        for own_name, effect in zip(names, effects, strict=True)
    ]


def _mark(state: Battlefield, unit: Unit) -> Dial:
    def change(by: str) -> None:
        _replace_effect(unit, "marked", None if by == NOBODY else Effect("marked", "next end", by, by=by))

    now = next((effect.by for effect in unit.effects if effect.what == "marked"), NOBODY)
    enemies = [enemy.name for enemy in state.fighting(1 - unit.side) if enemy.card.kind != "fortification"]
    return Dial("marked by", now, change, choices=tuple(dict.fromkeys([NOBODY, now, *enemies])))


def _toggle(holder: object, field: str, every: tuple[str, ...], one: str, name: str) -> Dial:
    def change(on: bool) -> None:
        now = getattr(holder, field)
        setattr(holder, field, tuple(each for each in every if (on if each == one else each in now)))

    return Dial(name, one in getattr(holder, field), change)


def _square(state: Battlefield, unit: Unit) -> Dial:
    """It is not exact, as any square of a fortification puts a unit inside it."""
    x, y = state.grid.point(unit.at)

    def move(typed: str, fate: Fate) -> None:
        _place(state, unit, _square_typed(state, unit, typed), fate)

    return Dial("square", f"{x}, {y}", partial(_square_typed, state, unit), exact=False, then=move)


def _hit_points(unit: Unit) -> Dial:
    """It may rise with the full HP. Siege equipment that is set to 0 may be whole again at once, with a crew."""
    least = 1 if unit.status == "reserve" else 0
    return replace(dial(unit, "hp", least, MOST_HP, name="HP"), exact=not unit.crew)


def _in_the_field(state: Battlefield, unit: Unit) -> list[Dial]:
    dials = [_square(state, unit)]
    if unit.initiative is not None:
        dials.append(Dial("initiative", unit.initiative, partial(set_initiative, state, unit), -9999, 9999))
    dials += [_condition(state, unit, what) for what in CONDITIONS if what != "marked"]
    dials += [
        _mark(state, unit),
        *_amounts(unit, "ongoing damage", "ongoing", "save", ""),
        *_amounts(unit, "resist", "resist", "battle", "all"),
        *_amounts(unit, "vulnerable", "vulnerable", "battle", "all"),
        *_amounts(unit, "attack bonus", "attack", "battle", "untyped", -99),
        *_amounts(unit, "defence bonus", "defences", "battle", "untyped", -99),
    ]
    once = tuple(power.name for power in state.powers(unit) if power.usage == "encounter")
    dials += [_toggle(unit, "spent", once, name, f"{name} used") for name in once]
    if unit.card.kind == "company" and not unit.inside:
        enemies = state.fighting(1 - unit.side)
        walls = tuple(e.name for e in enemies if e.card.kind == "fortification" and state.adjacent(unit, e))
        dials += [_toggle(unit, "besieging", walls, name, f"besieging {name}") for name in walls]
    if state.now.unit == unit.name:
        dials += [_toggle(state.now, "actions", ACTIONS, action, f"{action} action left") for action in ACTIONS]
    return dials


def _commander_dials(state: Battlefield, commander: Commander) -> list[Dial]:
    def lead(name: str) -> None:
        old, new = state.units[commander.company], state.units[name]
        if old.commander == commander.name:
            old.commander = None
        new.spent += tuple(power.name for power in commander.powers if power.name in old.spent)
        new.commander, commander.company = commander.name, name

    free = [unit.name for unit in state.fighting(commander.side) if unit.card.fights and not unit.commander]
    return [Dial("company", commander.company, lead, choices=tuple(dict.fromkeys([commander.company, *free])))]


def dials(state: Battlefield, name: str) -> list[Dial]:
    if commander := state.commanders.get(name):
        return [] if commander.removed else _commander_dials(state, commander)
    unit = state.units[name]
    if unit.status in ("crew", "left"):
        return []
    hp = _hit_points(unit)
    if not unit.alive:  # with hit points it comes back
        lost = unit.status in ("dead", "captured")
        return [hp, dial(unit, "status", name="lost as", choices=("dead", "captured"))] if lost else [hp]
    dials = [hp, dial(unit, "card.hp", 1, MOST_HP, name="full HP"), dial(unit, "temporary_hp", 0, name="temporary HP")]
    dials.append(dial(unit, "card.ac", 0, 99, name="AC"))
    dials += [dial(unit, f"card.{defence}", 0, 99) for defence in ("fortitude", "reflex", "will")]
    if unit.card.fights:
        least_range = 2 if unit.card.artillery else 1
        dials += [dial(unit, "card.attack", -99, 99), dial(unit, "card.damage")]
        dials.append(dial(unit, "card.range", least_range, 50))
    if unit.card.capacity:
        dials.append(dial(unit, "card.cover", choices=("none", "cover", "superior")))
    if unit.status == "reserve" and not unit.on_cue:
        dials.append(dial(unit, "arrives", state.clock + 1, 9999, name="arrives in round"))
    if unit.card.kind == "fortification":
        return [*dials, _square(state, unit)] if unit.status == "fighting" else dials
    dials.append(dial(unit, "card.speed", 0, MOST_SPEED))
    return dials + _in_the_field(state, unit) if unit.status == "fighting" else dials


def settle(state: Battlefield, fate: Fate) -> None:
    for unit in state.units.values():
        unit.hp = min(unit.hp, unit.card.hp)
        if unit.hp and not unit.alive:
            bring_back(state, unit, fate)
    for side in (0, 1):
        see_to_the_fallen(state, state.fighting(side), None, fate)
