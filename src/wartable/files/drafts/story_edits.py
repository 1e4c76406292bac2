"""Filling in a story's sentences, and adding to them. Each edit changes only the part that it names."""

import re
from typing import Any

from wartable.core.dials import Dial
from wartable.core.faults import BadInput, Path
from wartable.core.story.plotting import ANYONE, HAPPENING, PLACE, UNIT
from wartable.core.words import find, unused
from wartable.files.drafts.naming import NAMES
from wartable.files.drafts.paths import EVENTS, GONE, OBJECTIVES, PLACES, items_at, name_at, value_at
from wartable.files.drafts.phrases import EFFECTS, GROUPS, KIND, NOT, kind_of, phrases_at
from wartable.files.drafts.ready_made import ready_made
from wartable.files.drafts.stage import Stage

# The blanks that hold the same sort of thing, so that a change of verb keeps it.
_SAME_BLANK = {"after": "at", "hurt": "lost", "unit": "lost", "arrive": "lost", "withdraw": "lost"}


def is_in_a_sentence(path: Path) -> bool:
    return path[0] in (OBJECTIVES, EVENTS) and path[2:3] in (("when",), ("then",)) and len(path) > 3


def _record(stage: Stage, path: Path) -> dict[Any, Any]:
    if not isinstance(record := value_at(stage.data, path), dict):
        raise BadInput(GONE)
    return record


def _replace(stage: Stage, path: Path, value: Any) -> None:
    if isinstance(path[-1], str):
        _record(stage, path[:-1])[path[-1]] = value
    elif path[-1] < len(items := items_at(stage.data, path[:-1])):
        items[path[-1]] = value
    else:
        raise BadInput(GONE)


def _append(stage: Stage, path: Path, item: Any) -> Path:
    items = [*items_at(stage.data, path), item]
    _replace(stage, path, items)
    return *path, len(items) - 1


def _fill(sentence: dict[Any, Any], blank: Path, value: Any) -> None:
    if len(blank) > 1 and not isinstance(sentence.get(blank[0]), dict):
        sentence[blank[0]] = {}
    value_at(sentence, blank[:-1])[blank[-1]] = value


def _usual(stage: Stage, path: Path, key: str) -> str | int:
    """What a new blank holds."""
    if key not in NAMES:
        return {"at": stage.time_in(2), "after": stage.time_in(), "percent": 50}.get(key, 1)
    names = [name for name in stage.may_fill(key) if name != name_at(stage.data, path[:2])]
    return next(iter(names[-1:] if key == "arrive" else names), "")


def _as_typed(dial: Dial) -> bool | int | str:
    return dial.value if isinstance(dial.value, int) else str(dial.value)


def _new_value(stage: Stage, unit: Any, taken: dict[str, Any]) -> dict[str, Any]:
    """The unit's first dial that is not set yet, as it stands."""
    free = [dial for name, dial in stage.dials(str(unit)).items() if not find(name, map(str, taken))]
    return {free[0].name: _as_typed(free[0])} if free else {"": ""}


def _worded(stage: Stage, path: Path, kind: str, old: Any = None) -> dict[str, Any]:
    """A condition or an effect of that kind, which keeps whatever blanks it shares with the old one."""
    phrases = phrases_at(path)
    if kind not in phrases:
        raise BadInput("A sentence cannot say that.")
    if not phrases[kind].blanks:
        return {"cue": kind == "cue"}
    old_blanks = phrases[kind_of(old)].blanks if kind_of(old) in phrases else []
    kept = {_SAME_BLANK.get(str(blank[-1]), blank[-1]): value_at(old, blank) for blank in old_blanks}
    sentence: dict[str, Any] = {}
    for blank in phrases[kind].blanks:
        key = str(blank[-1])
        value = kept.get(_SAME_BLANK.get(key, key))
        if NAMES.get(key) in (UNIT, ANYONE) and not find(str(value), stage.may_fill(key)):
            value = None
        _fill(sentence, blank, value or _usual(stage, path, key))
    if kind == "set":
        sentence["set"]["values"] = _new_value(stage, sentence["set"]["unit"], {})
    return sentence


def _reword(stage: Stage, path: Path, kind: str) -> None:
    old = value_at(stage.data, path)
    if kind in GROUPS and kind_of(old) in GROUPS:
        _replace(stage, path, {kind: old[kind_of(old)]})
    elif kind != kind_of(old):
        _replace(stage, path, _worded(stage, path, kind, old))


def _plainly(typed: str) -> bool | int | str:
    """A dial's value, as a file would have it."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", typed):
        return int(typed)
    return typed == "true" if typed in ("true", "false") else typed


def _type_value(stage: Stage, path: Path, typed: str) -> None:
    """A dial's name may hold anything, so its path counts to it: `set.values.0.dial` and `set.values.0.value`."""
    change, place = _record(stage, path[:-3]), path[-2]
    values = list(_record(stage, path[:-2]).items())
    if not isinstance(place, int) or place >= len(values):
        raise BadInput(GONE)
    name, value = values.pop(place)
    if path[-1] == "value":
        value = _plainly(typed)
    elif find(typed, (str(other) for other, _ in values)) is not None:
        raise BadInput(f"This effect already sets '{typed}'.")
    else:
        dial = stage.dials(str(change.get("unit"))).get(typed)
        name, value = typed, _as_typed(dial) if dial else value
    values.insert(place, (name, value))
    change["values"] = dict(values)


def type_in(stage: Stage, path: Path, typed: str) -> None:
    if path[-1] == KIND:
        return _reword(stage, path[:-1], typed)
    if path[-4:-2] == ("set", "values"):
        return _type_value(stage, path, typed)
    for depth in (-1, -2):
        sentence, blank = value_at(stage.data, path[:depth]), path[depth:]
        phrase = phrases_at(path).get(kind_of(sentence))
        if phrase and blank in phrase.blanks:
            return _fill(sentence, blank, typed)
    raise BadInput(GONE)


def _join(stage: Stage, path: Path, group: str) -> Path:
    """Adds a condition beside the one at a path."""
    condition = _record(stage, path)
    another = _worded(stage, path, "hurt" if kind_of(condition) in ("at", "after") else "at")
    if kind_of(condition) == group:
        return _append(stage, (*path, group), another)
    if path[-2] == group:
        return _append(stage, path[:-1], another)
    _replace(stage, path, {group: [condition, another]})
    return *path, group, 1


def _deny(stage: Stage, path: Path) -> Path:
    condition = _record(stage, path)
    _replace(stage, path, condition[NOT] if kind_of(condition) == NOT else {NOT: condition})
    return path


def _drop(stage: Stage, path: Path) -> Path:
    """Takes a condition out of its group, or a value out of its effect. A group of one is no longer a group."""
    parts, place = value_at(stage.data, path[:-1]), path[-1]
    if path[-2] not in (*GROUPS, "values") or not isinstance(parts, list | dict) or place not in range(len(parts)):
        raise BadInput(GONE)
    if isinstance(parts, dict):
        del parts[list(parts)[int(place)]]
    else:
        del parts[int(place)]
        if len(parts) == 1:
            _replace(stage, path[:-2], parts[0])
    return path[:-2]


def _add_happening(stage: Stage, key: str, happening: dict[str, Any]) -> Path:
    return *_append(stage, (key,), happening | {"name": unused(happening["name"], stage.names(HAPPENING))}), "name"


def add_place(stage: Stage, corner: tuple[int, int], opposite: tuple[int, int]) -> Path:
    """Any sentence that was waiting for a place gets this one."""
    name = unused("New place", stage.names(PLACE))
    _give_place([stage.data.get(OBJECTIVES), stage.data.get(EVENTS)], name)
    return *_append(stage, (PLACES,), {"name": name, "from": list(corner), "to": list(opposite)}), "name"


def _give_place(written: Any, name: str) -> None:
    if isinstance(written, list):
        for part in written:
            _give_place(part, name)
    elif isinstance(written, dict):
        for key, part in written.items():
            if key in ("reaches", "holds") and isinstance(part, dict) and not part.get("place"):
                part["place"] = name
            _give_place(part, name)


def edit(stage: Stage, path: Path) -> Path:
    """The path begins with what to do. Gives the part to look at."""
    verb, part = path[0] if path else "", path[1:]
    match verb, part:
        case "objective", (0 | 1 as side, int(number)) if number < len(offered := ready_made(stage, side)):
            return _add_happening(stage, OBJECTIVES, offered[number].objective)
        case "event", ():
            return _add_happening(stage, EVENTS, {"name": "New event", "when": {"at": stage.time_in(2)}})
        case str(), ("events", int()) if verb in EFFECTS:
            return _append(stage, (*part, "then"), _worded(stage, (*part, "then"), verb))
        case "value", ("events", int(), "then", int()):
            change = _record(stage, (*part, "set"))
            values = change["values"] if isinstance(change.get("values"), dict) else {}
            change["values"] = values | _new_value(stage, change.get("unit"), values)
            return part
        case "all" | "any", ("objectives" | "events", int(), "when", *_):
            return _join(stage, part, str(verb))
        case "not", ("objectives" | "events", int(), "when", *_):
            return _deny(stage, part)
        case "drop", ("objectives" | "events", int(), "when" | "then", *_):
            return _drop(stage, part)
    raise BadInput("There is no such change.")
