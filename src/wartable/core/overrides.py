"""The GM's last word, and the ways to end a battle that every ruleset shares."""

from pydantic import ValidationError

from wartable.core.commands import BringIn, Call, Concede, HandOver, Remove, Set
from wartable.core.fate import Fate
from wartable.core.faults import Forbidden, named
from wartable.core.ruleset import AnyRuleset
from wartable.core.scenario import AnySpec
from wartable.core.standing import Standing
from wartable.core.state import State
from wartable.core.validation import explain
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
    state.end(1 - side, f"{state.sides[side]} {command.do}s.", fate)


def call(state: State, command: Call, fate: Fate) -> None:
    state.end(None if command.winner is None else side_named(state, command.winner), "The GM calls the battle.", fate)


def _announce(unit: Standing, text: str, fate: Fate) -> None:
    if unit.reserve:
        fate.tell_secret(unit.side, text, unit.name)
    else:
        fate.tell(text, unit.name)


def _in_words(value: object) -> str:
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def set_values(ruleset: AnyRuleset, state: State, command: Set, fate: Fate) -> None:
    unit = standing_of(ruleset, state, command.unit)
    dials = {dial.name: dial for dial in ruleset.dials(state, unit.name)}
    changes = []
    for key, typed in command.values.items():
        if (name := find(key, dials)) is None:
            raise Forbidden(unknown("number or condition", key, dials))
        dial = dials[name]
        if str(typed) != str(dial.value) and (value := dial.read(typed)) != dial.value:
            dial.set(value)
            changes.append(f"{name} from {_in_words(dial.value)} to {_in_words(value)}")
    if not changes:
        raise Forbidden(f"That leaves {unit.name} as it is.")
    _announce(unit, "The GM changes {}.", fate)
    (fate.tell_secret if unit.reserve else fate.tell_numbers)(unit.side, "Changed: {}.", "; ".join(changes))
    ruleset.settle(state, fate)


def bring_in(ruleset: AnyRuleset, state: State, spec: AnySpec, command: BringIn, fate: Fate) -> None:
    try:
        unit = ruleset.unit_type.model_validate(command.unit)
    except ValidationError as refusal:
        raise Forbidden(" ".join(map(explain, refusal.errors()))) from None
    if find(unit.name, [*state.sides, *(standing.name for standing in ruleset.standings(state))]):
        raise Forbidden(f"The name '{unit.name}' is taken.")
    ruleset.bring_in(state, spec, side_named(state, command.side), unit, fate)
    _announce(standing_of(ruleset, state, unit.name), "The GM brings in {}.", fate)
    ruleset.settle(state, fate)


def remove(ruleset: AnyRuleset, state: State, command: Remove, fate: Fate) -> None:
    unit = standing_of(ruleset, state, command.unit)
    if not unit.alive:
        raise Forbidden(f"{unit.name} is already out of the battle.")
    _announce(unit, "The GM removes {}.", fate)
    ruleset.remove(state, unit.name, fate)
    ruleset.settle(state, fate)


def announce_hand_over(command: HandOver, fate: Fate) -> None:
    text = {
        "round": "The opponent plays {} for a round.",
        "battle": "The opponent plays {} from here on.",
        "no longer": "The table takes back {}.",
    }[command.span]
    fate.tell(text, command.side or "both sides")
