"""The GM brings units, heroes and homebrew into a battle, as one step."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from pydantic import ValidationError

from wartable.core.commands import BringIn
from wartable.core.explaining import explain
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.forces import in_forces
from wartable.core.handover import forces
from wartable.core.model import Model
from wartable.core.overrides import side_named, tell_of
from wartable.core.reinforcements import alike, hero_lists, homebrew_lists, reinforced
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec
from wartable.core.standing import Standing
from wartable.core.state import Lists, Reinforcement, State
from wartable.core.words import find, listed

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
    if errors := [fault.message for fault in faults if not fault.warning and set(fault.path[:1]) & homebrew.keys()]:
        raise Forbidden(" ".join(errors))


def _announce(ruleset: AnyRuleset, state: State, newcomer: Standing, fate: Fate) -> None:
    if find(newcomer.name, [*state.sides, *(standing.name for standing in ruleset.standings(state))]):
        raise Forbidden(f"The name '{newcomer.name}' is taken.")
    tell_of(newcomer, "The GM brings in {}.", newcomer.name, fate=fate)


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
        fate.tell_secret(None, "The GM adds homebrew: {}.", listed(names))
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
