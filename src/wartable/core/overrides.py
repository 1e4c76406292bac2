"""The GM's last word, and the ways to end a battle that every ruleset shares."""

from dataclasses import replace

from wartable.core.commands import Call, Concede, HandOver, Remove, Set
from wartable.core.dials import Dial, Value
from wartable.core.events import Change
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.ruleset import AnyRuleset
from wartable.core.standing import Standing
from wartable.core.state import State
from wartable.core.witness import changes_between, in_words, view_of
from wartable.core.words import find, unknown


def side_named(state: State, name: str) -> int:
    if (side := find(name, state.sides)) is None:
        raise Forbidden(unknown("side", name, state.sides))
    return state.sides.index(side)


def standing_of(ruleset: AnyRuleset, state: State, name: str) -> Standing:
    """For the GM alone, as the refusal may suggest a reserve."""
    return named("unit", name, {standing.name: standing for standing in ruleset.standings(state)})


def concede(state: State, command: Concede, fate: Fate) -> None:
    side = side_named(state, command.side or "")
    state.end(1 - side, f"The army of {state.sides[side]} {command.do}s.", fate)


def call(state: State, command: Call, fate: Fate) -> None:
    state.end(None if command.winner is None else side_named(state, command.winner), "The GM calls the battle.", fate)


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


def _change(dial: Dial, value: Value) -> Change:
    return Change(dial.name, in_words(dial.value), in_words(value), open=False)


def _is_among(change: Change, said: list[Change]) -> bool:
    """A dial and the unit's own number may differ in name (square, at) or in how they are written (d6, 6)."""
    return any(
        change.what == other.what or (change.before, change.after) == (other.before, other.after) for other in said
    )


def set_values(ruleset: AnyRuleset, state: State, command: Set, fate: Fate, text: str = "The GM changes {}.") -> None:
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
        raise Forbidden(f"That leaves {unit.name} as it is.")
    typed_in = [_change(before[name], value) for name, value in wanted.items()]
    tell_of(unit, text, unit.name, fate=fate)
    tell_of(unit, "Changed: {}.", "; ".join(map(str, typed_in)), fate=fate, numbers=True)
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
        raise Forbidden(f"{unit.name} is already out of the battle.")
    tell_of(unit, "The GM removes {}.", unit.name, fate=fate)
    ruleset.remove(state, unit.name, fate)
    ruleset.settle(state, fate)


def announce_hand_over(ruleset: AnyRuleset, state: State, command: HandOver, fate: Fate) -> None:
    """A force is as secret as the best known of its units."""
    text = {
        "round": "The opponent plays {} for a round.",
        "battle": "The opponent plays {} from here on.",
        "no longer": "The table takes back {}.",
    }[command.span]
    if command.tactics and command.span != "no longer":
        text += f" Its tactics are {command.tactics}."
    if command.force:
        force = [unit for unit in ruleset.standings(state) if unit.force and find(command.force, [unit.force])]
        best_known = min(force, key=lambda unit: (unit.reserve, unit.on_cue))
        tell_of(best_known, text, str(best_known.force), fate=fate)
    else:
        fate.tell(text, command.side or "both sides")
