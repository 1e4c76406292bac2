"""The GM's last word, and the ways to end a battle that every ruleset shares."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from pydantic import ValidationError

from wartable.core.chance.events import Difference
from wartable.core.chance.fate import Fate
from wartable.core.contract.dials import Dial, Value
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import Forbidden, forbid_errors, named
from wartable.core.orders.commands import BringIn, Call, Concede, HandOver, Remove, Set
from wartable.core.orders.witness import changes_between, in_words, view_of
from wartable.core.scenario.model import Model, explain
from wartable.core.scenario.spec import AnySpec, in_forces
from wartable.core.state.standing import Standing
from wartable.core.state.state import Lists, Reinforcement, State, alike, hero_lists, homebrew_lists, reinforced
from wartable.core.words import find, listed, unknown


def side_named(state: State, name: str) -> int:
    if (side := find(name, state.sides)) is None:
        raise Forbidden(unknown("side", name, state.sides))
    return state.sides.index(side)


def standing_of(ruleset: AnyRuleset, state: State, name: str) -> Standing:
    """For the GM alone, as the refusal may suggest a reserve."""
    return named("unit", name, {standing.name: standing for standing in ruleset.standings(state)})


def concede(state: State, command: Concede, fate: Fate) -> None:
    side = side_named(state, command.side or "")
    state.end(1 - side, f"The army of {state.sides[side]} {command.do}ed.", fate)


def call(state: State, command: Call, fate: Fate) -> None:
    state.end(None if command.winner is None else side_named(state, command.winner), "The GM called the battle.", fate)


def tell_of(unit: Standing, text: str, *facts: str, fate: Fate, numbers: bool = False) -> None:
    """Logs a sentence about a unit for those who may know of it."""
    if unit.reserve:
        fate.tell_secret(None if unit.on_cue else unit.side, text, *facts)
    elif numbers:
        fate.tell_numbers(unit.side, text, *facts)
    else:
        fate.tell(text, *facts)


def _dials(ruleset: AnyRuleset, state: State, name: str) -> dict[str, Dial]:
    """None are left once a unit has been absorbed by another."""
    listed = any(standing.name == name for standing in ruleset.standings(state))
    return {dial.name: dial for dial in ruleset.dials(state, name)} if listed else {}


def _change(dial: Dial, value: Value) -> Difference:
    return Difference(dial.name, in_words(dial.value), in_words(value), open=False)


def _is_among(change: Difference, said: list[Difference]) -> bool:
    """A dial and the unit's own number may differ in name (square, at) or in how they are written (d6, 6)."""
    return any(
        change.what == other.what or (change.before, change.after) == (other.before, other.after) for other in said
    )


def set_values(ruleset: AnyRuleset, state: State, command: Set, fate: Fate, text: str = "The GM changed {}.") -> None:
    """Each value is either set as it was typed, or refused. Whatever follows in that unit is logged too."""
    unit = standing_of(ruleset, state, command.unit)
    before, view = _dials(ruleset, state, unit.name), view_of(ruleset, state)
    wanted = {}
    for key, typed in command.values.items():
        dial = named("number or condition", key, before)
        if str(typed) != str(dial.value) and (value := dial.read(typed)) != dial.value:
            dial.set(value)
            wanted[dial.name] = value
    if not wanted:
        raise Forbidden(f"That would change nothing in {unit.name}.")
    typed_in = [_change(before[name], value) for name, value in wanted.items()]
    tell_of(unit, text, unit.name, fate=fate)
    tell_of(unit, "Changed: {}.", "; ".join(map(str, typed_in)), fate=fate, numbers=True)
    for then, value in {before[name].then: value for name, value in wanted.items()}.items():
        if then:
            then(value, fate)
    ruleset.settle(state, fate)

    following = []
    for name, dial in _dials(ruleset, state, unit.name).items():
        was = replace(before[name], value=wanted[name]) if name in wanted else before.get(name, dial)
        if str(was.value).replace(" ", "") == str(dial.value).replace(" ", ""):  # a square is typed either way
            continue
        if name in wanted and dial.exact:
            limit = f"the rules would make it {in_words(dial.value)}"
            raise Forbidden(f"For {unit.name}, '{name}' cannot be {in_words(was.value)}: {limit}.")
        following.append(_change(was, dial.value))
    said = typed_in + following
    for changed in changes_between(ruleset, view, view_of(ruleset, state), state):
        if changed.who == unit.name:
            following += [change for change in changed.changes if not _is_among(change, said)]
    if following:
        tell_of(unit, "With that: {}.", "; ".join(map(str, following)), fate=fate, numbers=True)


def remove(ruleset: AnyRuleset, state: State, command: Remove, fate: Fate) -> None:
    unit = standing_of(ruleset, state, command.unit)
    if unit.left or not (unit.alive or unit.character):
        raise Forbidden(f"The battle is already over for {unit.name}.")
    tell_of(unit, "The GM removed {}.", unit.name, fate=fate)
    ruleset.remove(state, unit.name, fate)
    ruleset.settle(state, fate)


def announce_hand_over(ruleset: AnyRuleset, state: State, command: HandOver, fate: Fate) -> None:
    """A force is as secret as the best known of its units."""
    text = {
        "round": "The opponent took over {} for a round.",
        "battle": "The opponent took over {}.",
        "no longer": "The table took back {}.",
    }[command.span]
    if command.tactics and command.span != "no longer":
        text += f" Its tactics are {command.tactics}."
    if command.force:
        force = [unit for unit in ruleset.standings(state) if unit.force and find(command.force, [unit.force])]
        best_known = min(force, key=lambda unit: (unit.reserve, unit.on_cue))
        tell_of(best_known, text, str(best_known.force), fate=fate)
    else:
        fate.tell(text, command.side or "both sides")


def forces(ruleset: AnyRuleset, state: State) -> dict[str, int]:
    """Each allied force, and its side."""
    return {unit.force: unit.side for unit in reversed(ruleset.standings(state)) if unit.force}


def force_named(ruleset: AnyRuleset, state: State, name: str) -> str:
    """For the GM alone, as the refusal may suggest a force that is in reserve."""
    return named("force", name, {force: force for force in forces(ruleset, state)})


# The GM brings units, heroes and homebrew into a battle, as one step.


Checked = dict[str, list[Any]]  # lists whose items have been read by their models


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except ValidationError as refusal:
        raise Forbidden(" ".join(map(explain, refusal.errors()))) from None


def _read(lists: Lists, models: dict[str, type[Model]]) -> Checked:
    read: Checked = {}
    for typed, records in lists.items():
        key = named("list", typed, {key: key for key in models})
        with _explained():
            read.setdefault(key, []).extend(map(models[key].model_validate, records))
    return read


def _written(lists: Checked) -> Lists:
    return {key: [each.written() for each in items] for key, items in lists.items() if items}


def _is_new(piece: Any, present: list[Any]) -> bool:
    """Homebrew that the battle has is never changed, since its units were made with it."""
    namesake = next((each for each in present if find(piece.name, [each.name])), None)
    if namesake and not alike(piece, namesake):
        raise Forbidden(f"This battle has other homebrew named '{namesake.name}'. Give the new one another name.")
    return namesake is None


def _require_sound_homebrew(ruleset: AnyRuleset, spec: AnySpec, homebrew: Lists) -> None:
    faults = ruleset.faults(spec) if homebrew else ()
    forbid_errors(fault for fault in faults if set(fault.path[:1]) & homebrew.keys())


def _announce(ruleset: AnyRuleset, state: State, newcomer: Standing, fate: Fate) -> None:
    if find(newcomer.name, [*state.sides, *(standing.name for standing in ruleset.standings(state))]):
        raise Forbidden(f"The name '{newcomer.name}' is taken.")
    tell_of(newcomer, "The GM brought in {}.", newcomer.name, fate=fate)


def bring_in(ruleset: AnyRuleset, state: State, opening: AnySpec, command: BringIn, fate: Fate) -> None:
    side, before = side_named(state, command.side), reinforced(opening, state.reinforcements)
    army = _read(command.whole_army, {"units": ruleset.unit_type, **hero_lists(ruleset.spec_type)})
    homebrew = {
        key: [piece for piece in pieces if _is_new(piece, getattr(before, key))]
        for key, pieces in _read(command.homebrew, homebrew_lists(ruleset.spec_type)).items()
    }
    coming = Reinforcement(side, _written(army), _written(homebrew))
    if not (coming.army or coming.homebrew):
        raise Forbidden("That brings in nothing new. Give a 'unit', an 'army', or 'homebrew' that the battle lacks.")
    with _explained():
        spec = reinforced(before, [coming])
    _require_sound_homebrew(ruleset, spec, coming.homebrew)
    state.reinforcements += (coming,)

    if names := [piece.name for pieces in homebrew.values() for piece in pieces]:
        fate.tell_secret(None, "The GM added homebrew: {}.", listed(names))
    sides_of_forces = forces(ruleset, state)
    for unit in in_forces(army.pop("units", []), sides_of_forces):
        if sides_of_forces.get(unit.force, side) != side:
            raise Forbidden(f"The force '{unit.force}' cannot be on both sides.")
        _announce(ruleset, state, Standing(unit.name, side, reserve=(unit.arrives or 0) > state.clock), fate)
        ruleset.bring_in(state, spec, side, unit, fate)
    for heroes in army.values():
        for hero in heroes:
            _announce(ruleset, state, Standing(hero.name, side), fate)
            ruleset.bring_in_hero(state, spec, side, hero, fate)
    ruleset.settle(state, fate)
