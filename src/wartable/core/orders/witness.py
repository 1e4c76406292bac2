"""Notes whatever a step changed in the units, so that the log leaves nothing out that a rule forgot to say."""

from collections.abc import Iterator
from typing import Any

from wartable.core.chance.events import Changed, Difference
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.state.seats import GM, Seat
from wartable.core.state.state import State

View = dict[str, dict[str, Any]]  # each unit by its name, as the API gives it


def in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, list):
        return ", ".join(map(in_words, value)) or "none"
    return "none" if value is None else str(value)


def view_of(ruleset: AnyRuleset, state: State, seat: Seat = GM) -> View:
    return {unit["name"]: unit for unit in ruleset.units(state, seat)}


def _facts(value: Any, what: str = "") -> Iterator[tuple[str, Any]]:
    """Each plain value, with words for it: ("minion count", 4), or for a named part ("Rook wounds", 2)."""
    if isinstance(value, dict):
        owner = value["name"] if what and "name" in value else what
        for key, inner in value.items():
            if key != "name":
                yield from _facts(inner, f"{owner} {key.replace('_', ' ')}".strip())
    elif isinstance(value, list) and value and all(isinstance(part, dict) and "name" in part for part in value):
        yield what, [part["name"] for part in value]
        for part in value:
            yield from _facts(part, what)
    else:
        yield what, value


def changes_between(ruleset: AnyRuleset, before: View, after: View, state: State) -> list[Changed]:
    """`after` is the GM's view of `state`."""
    changed = [name for name in after if name in before and after[name] != before[name]]
    to_anyone = view_of(ruleset, state, Seat()) if changed else {}
    events = []
    for name in changed:
        was, now, plain = (dict(_facts(view.get(name, {}))) for view in (before, after, to_anyone))
        changes = tuple(
            Difference(what, in_words(was[what]), in_words(value), value is not None and plain.get(what) == value)
            for what, value in now.items()
            if was.get(what, value) != value
        )
        if name in to_anyone:
            events.append(Changed(name, state.sides.index(after[name]["side"]), changes))
        else:
            known_to = [side for side in (0, 1) if name in view_of(ruleset, state, Seat(side=side))]
            events.append(Changed(name, known_to[0] if known_to else None, changes, secret=True))
    return events
