"""The GM's last word: changing, moving, bringing in and removing units."""

from functools import partial

from pydantic import TypeAdapter, ValidationError

from wartable.core.dials import Dial, dial
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden
from wartable.core.words import find
from wartable.rulesets.warfare4e.grid import covers
from wartable.rulesets.warfare4e.prepare.deploy import Deployment, enlist
from wartable.rulesets.warfare4e.prepare.faults import unit_faults
from wartable.rulesets.warfare4e.prepare.scenario import MOST_HP, MOST_SPEED, CompanySpec, Spec
from wartable.rulesets.warfare4e.rules.action_types import ACTIONS
from wartable.rulesets.warfare4e.rules.casualties import take_off_field
from wartable.rulesets.warfare4e.rules.catalogue import CONDITIONS
from wartable.rulesets.warfare4e.rules.garrisons import enter, why_not_enter
from wartable.rulesets.warfare4e.rules.initiative import rank
from wartable.rulesets.warfare4e.rules.orders import Square
from wartable.rulesets.warfare4e.rules.reserves import arrive, join_battle
from wartable.rulesets.warfare4e.rules.squares import free_squares, move_at_once, why_not_on_map
from wartable.rulesets.warfare4e.rules.state import Battlefield, Commander, Effect, Unit, Until
from wartable.rulesets.warfare4e.rules.zero_hit_points import see_to_the_fallen, turn_out

NOBODY = "none"
_BY_THE_GM = "the GM's ruling"
_SQUARE: TypeAdapter[tuple[int, int]] = TypeAdapter(Square)
_LASTS: dict[str, Until] = {
    "save ends": "save",
    "start of next turn": "start",
    "end of next turn": "next end",
    "end of this turn": "end",
    "end of battle": "battle",
}


def _replace_effect(unit: Unit, what: str, new: Effect | None) -> None:
    unit.effects = [effect for effect in unit.effects if effect.what != what] + ([new] if new else [])


def _condition(unit: Unit, what: str) -> Dial:
    def change(lasts: str) -> None:
        until = _LASTS.get(lasts)
        _replace_effect(unit, what, until and Effect(what, until, unit.name, power=_BY_THE_GM))

    now = [words for words, until in _LASTS.items() if any(e.what == what and e.until == until for e in unit.effects)]
    return Dial(
        "grants combat advantage" if what == "exposed" else what,
        now[0] if now else "no",
        change,
        choices=("no", *_LASTS),
    )


def _amount(unit: Unit, name: str, what: str, until: Until, kind: str, low: int = 0) -> Dial:
    def change(amount: int) -> None:
        new = Effect(what, until, amount=amount, type=kind, power=_BY_THE_GM)
        _replace_effect(unit, what, new if amount else None)

    return Dial(name, max((each.amount for each in unit.effects if each.what == what), default=0), change, low, 99)


def _mark(state: Battlefield, unit: Unit) -> Dial:
    def change(by: str) -> None:
        _replace_effect(unit, "marked", None if by == NOBODY else Effect("marked", "next end", by, by=by))

    now = next((effect.by for effect in unit.effects if effect.what == "marked"), NOBODY)
    enemies = [enemy.name for enemy in state.fighting(1 - unit.side) if enemy.card.kind != "fortification"]
    return Dial("marked by", now, change, choices=tuple(dict.fromkeys([NOBODY, now, *enemies])))


def _host_at(state: Battlefield, unit: Unit, square: int) -> Unit | None:
    hosts = [host for side in (0, 1) for host in state.fighting(side) if host.card.capacity and host is not unit]
    return next((host for host in hosts if covers(state.within(host, 0), square)), None)


def _why_not_place(state: Battlefield, unit: Unit, square: int) -> str | None:
    """On a free square, or in the fortification or transport that is there."""
    if host := _host_at(state, unit, square):
        return why_not_enter(state, unit, host)
    if not covers(free_squares(state, unit), square):
        return f"That square is taken, or {unit.name} cannot stand on it."
    return None


def _ask_for_move(state: Battlefield, unit: Unit, typed: str) -> None:
    """A dial has no Fate to tell what follows from a move, so `settle` makes it."""
    try:
        point = _SQUARE.validate_python(typed)
    except ValidationError:
        raise Forbidden("Write a square as x, y: like 6, 5.") from None
    square = state.grid.square(point)
    if reason := why_not_on_map(state, point) or _why_not_place(state, unit, square):
        raise Forbidden(reason)
    state.gm_move = unit.name, square


def _move(state: Battlefield, unit: Unit, square: int, fate: Fate) -> None:
    if host := _host_at(state, unit, square):
        enter(state, unit, host, fate)
    else:
        move_at_once(state, unit, square, fate)


def _toggle(holder: object, field: str, every: tuple[str, ...], one: str, name: str) -> Dial:
    def change(on: bool) -> None:
        now = getattr(holder, field)
        setattr(holder, field, tuple(each for each in every if (on if each == one else each in now)))

    return Dial(name, one in getattr(holder, field), change)


def _in_the_field(state: Battlefield, unit: Unit) -> list[Dial]:
    def set_initiative(count: int) -> None:
        unit.initiative = count
        state.order.sort(key=lambda name: rank(state.units[name]))

    dials = [Dial("square", "{}, {}".format(*state.grid.point(unit.at)), partial(_ask_for_move, state, unit))]
    if unit.initiative is not None:
        dials.append(Dial("initiative", unit.initiative, set_initiative))
    dials += [_condition(unit, what) for what in CONDITIONS if what != "marked"]
    dials += [
        _mark(state, unit),
        _amount(unit, "ongoing damage", "ongoing", "save", ""),
        _amount(unit, "resist", "resist", "battle", "all"),
        _amount(unit, "vulnerable", "vulnerable", "battle", "all"),
        _amount(unit, "attack bonus", "attack", "battle", "untyped", -99),
        _amount(unit, "defence bonus", "defences", "battle", "untyped", -99),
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
    if name in state.commanders:
        return _commander_dials(state, state.commanders[name])
    unit = state.units[name]
    if unit.status == "crew":
        return []
    hp = dial(unit, "hp", int(unit.status == "reserve"), unit.card.hp, name="HP")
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
    if unit.status == "reserve":
        dials.append(dial(unit, "arrives", 1, 9999, name="arrives in round"))
    if unit.card.kind == "fortification":
        return dials
    dials.append(dial(unit, "card.speed", 0, MOST_SPEED))
    return dials + _in_the_field(state, unit) if unit.status == "fighting" else dials


def bring_in(state: Battlefield, spec: Spec, side: int, written: CompanySpec, fate: Fate) -> None:
    if errors := [fault.message for fault in unit_faults(spec, (), written) if not fault.warning]:
        raise Forbidden(" ".join(errors))
    if (pc := written.commander) and find(pc.name, [*state.sides, *state.units, *state.commanders, written.name]):
        raise Forbidden(f"The name '{pc.name}' is taken.")
    deployment = Deployment(state)
    for other in state.units.values():
        if other.on_field and not other.inside:
            deployment.count_in(other)
    unit = enlist(state, spec, side, written)
    if fault := deployment.place((), unit, written, len(state.fighting(side))):
        raise Forbidden(fault.message)
    state.brought_in += (written,)
    if unit.status == "fighting":
        join_battle(state, unit, fate)


def remove(state: Battlefield, name: str, fate: Fate) -> None:
    if name in state.commanders:
        state.units[state.commanders[name].company].commander = None
        return
    unit = state.units[name]
    if unit.status == "crew":
        raise Forbidden(f"{name} crews siege equipment. Remove that instead.")
    shelters = unit.card.capacity and unit.status == "fighting"
    take_off_field(state, unit, "withdrawn", fate)
    unit.hp = 0
    if shelters:
        turn_out(state, unit, None, fate)


def settle(state: Battlefield, fate: Fate) -> None:
    if state.gm_move:
        name, square = state.gm_move
        state.gm_move = None
        _move(state, state.units[name], square, fate)
    for unit in state.units.values():
        unit.hp = min(unit.hp, unit.card.hp)
        if unit.hp and not unit.alive:
            unit.status, unit.arrives = "reserve", state.clock or 1
            arrive(state, unit, fate)
    for side in (0, 1):
        see_to_the_fallen(state, state.fighting(side), None, fate)
