"""Writing a story as sentences with blanks, in a draft or in a battle that is under way."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Self

from wartable.core.contract.dials import Dial
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput, Path
from wartable.core.scenario.paths import (
    EVENTS,
    GONE,
    OBJECTIVES,
    PLACES,
    STORY_KEYS,
    happening_of,
    items_at,
    name_at,
    number_of_side,
    set_at,
    value_at,
)
from wartable.core.state.progress import Plot
from wartable.core.state.state import State
from wartable.core.story.plotting import ANYONE, HAPPENING, PLACE, SIDE, UNIT
from wartable.core.story.teller import standings_in_story
from wartable.core.words import find, unused
from wartable.drafts.layout import EFFECTS, GROUPS, KIND, NOT, kind_of, phrases_at
from wartable.drafts.naming import NAMES, bearers, kinds_of
from wartable.drafts.review import Review

# Who and what a story's blanks can be filled with: in a draft, or in a battle that is under way.


USUAL_ROUNDS = 6  # what a new sentence waits for


@dataclass(frozen=True)
class Actor:
    name: str
    side: int
    character: bool
    arrived: bool = False  # it has taken the field, so no event can bring it in


@dataclass(frozen=True)
class StoryDraft:
    data: dict[str, Any]  # holds the places, objectives and events that are being written
    ruleset: AnyRuleset
    sides: Sequence[str]
    actors: list[Actor]
    field: Callable[[], State | None]  # the battle, if it can be drawn up
    told: Plot  # what a battle's story has already
    now: int = 0

    @classmethod
    def of_draft(cls, review: Review) -> Self:
        sides = [name_at(review.data, ("sides", side)) for side in (0, 1)]
        actors = [
            Actor(name, number_of_side(record), UNIT not in kinds_of(record))
            for record, name in bearers(review.data).items()
            if ANYONE in kinds_of(record)
        ]
        return cls(review.data, review.ruleset, sides, actors, lambda: review.drawn_up, Plot())

    @classmethod
    def of_battle(cls, data: dict[str, Any], ruleset: AnyRuleset, state: State) -> Self:
        standings = standings_in_story(ruleset, state).values()
        actors = [Actor(each.name, each.side, each.character, not each.reserve) for each in standings]
        told = state.story.plot if state.story else Plot()
        return cls(data, ruleset, state.sides, actors, lambda: state, told, state.clock)

    @property
    def has_places(self) -> bool:
        return self.ruleset.muster.ground is not None

    def time_in(self, rounds: int = USUAL_ROUNDS) -> int:
        return self.now + rounds * self.ruleset.round_length

    def army(self, side: int, kind: str = UNIT) -> list[str]:
        return [each.name for each in self.actors if each.side == side and (kind == ANYONE or not each.character)]

    def names(self, kind: str) -> list[str]:
        if kind == SIDE:
            return list(self.sides)
        if kind in (UNIT, ANYONE):
            return self.army(0, kind) + self.army(1, kind)
        told = [each.name for each in (self.told.places if kind == PLACE else self.told.happenings)]
        written = [each for key in STORY_KEYS for each in bearers(self.data, (key,)).items()]
        return told + [name for record, name in written if kind in kinds_of(record)]

    def may_fill(self, key: str) -> list[str]:
        """The names that can go in the blank with that key."""
        arrived = {each.name for each in self.actors if each.arrived and key == "arrive"}
        return [name for name in self.names(NAMES[key]) if name not in arrived]

    def dials(self, unit: str) -> dict[str, Dial]:
        if (state := self.field()) is None:
            return {}
        name = find(unit, (each.name for each in self.ruleset.standings(state)))
        return {dial.name: dial for dial in self.ruleset.dials(state, name)} if name else {}


# The objectives that a GM starts from. Each is filled in for a side, and can then be changed like any other.


@dataclass(frozen=True)
class ReadyMade:
    title: str
    hint: str
    objective: dict[str, Any]


def ready_made(story: StoryDraft, side: int) -> list[ReadyMade]:
    us, them = story.sides[side], story.sides[1 - side]
    ward = next(iter(story.army(side)), "")
    leaders = [each.name for each in story.actors if each.side != side and each.character]
    leader = next(iter(leaders + story.army(1 - side)), "")
    place = next(reversed(story.names(PLACE)), "")
    clock, time = story.ruleset.clock, story.time_in()
    held = {"side": us, "place": place, "for": 2 * story.ruleset.round_length}

    def made(title: str, hint: str, when: dict[str, Any], **others: Any) -> ReadyMade:
        return ReadyMade(title, hint, {"name": title, "side": us, "when": when} | others)

    on_the_ground = [
        made("Hold a place", "Keep troops there, and the enemy out.", {"holds": held}),
        made("Escort", "Get one unit or character to a place.", {"reaches": {"unit": ward, "place": place}}),
        made("Escape", "Get so many units to a place.", {"reaches": {"side": us, "place": place, "count": 1}}),
    ]
    return [
        made("Hold out", f"Last until a given {clock} is over.", {"after": time}),
        *(on_the_ground if story.has_places else []),
        made("Slay the leader", "Bring down one enemy.", {"lost": leader}),
        made("Protect", "The enemy wins if it is lost.", {"lost": ward}, name="Bring it down", side=them),
        made(
            "Keep it safe",
            f"Protect it until a given {clock}, as an optional objective.",
            {"all": [{"after": time}, {"not": {"lost": ward}}]},
            optional=True,
        ),
        made("Break their army", "Destroy a share of its strength.", {"losses": {"side": them, "percent": 50}}),
    ]


# Filling in a story's sentences, and adding to them. Each edit changes only the part that it names.


# The blanks that hold the same sort of thing, so that a change of verb keeps it.
_SAME_BLANK = {"after": "at", "hurt": "lost", "unit": "lost", "arrive": "lost", "withdraw": "lost"}


def is_in_a_sentence(path: Path) -> bool:
    return path[0] in (OBJECTIVES, EVENTS) and path[2:3] in (("when",), ("then",)) and len(path) > 3


def _record(story: StoryDraft, path: Path) -> dict[Any, Any]:
    if not isinstance(record := value_at(story.data, path), dict):
        raise BadInput(GONE)
    return record


def _replace(story: StoryDraft, path: Path, value: Any) -> None:
    if isinstance(path[-1], str):
        _record(story, path[:-1])[path[-1]] = value
    elif path[-1] < len(items := items_at(story.data, path[:-1])):
        items[path[-1]] = value
    else:
        raise BadInput(GONE)


def _append(story: StoryDraft, path: Path, item: Any) -> Path:
    items = [*items_at(story.data, path), item]
    _replace(story, path, items)
    return *path, len(items) - 1


def _fill(sentence: dict[Any, Any], blank: Path, value: Any) -> None:
    if len(blank) > 1 and not isinstance(sentence.get(blank[0]), dict):
        sentence[blank[0]] = {}
    set_at(sentence, blank, value)


def _usual(story: StoryDraft, path: Path, key: str) -> str | int:
    """What a new blank holds."""
    if key not in NAMES:
        return {"at": story.time_in(2), "after": story.time_in(), "percent": 50}.get(key, 1)
    names = [name for name in story.may_fill(key) if name != name_at(story.data, happening_of(path))]
    return next(iter(names[-1:] if key == "arrive" else names), "")


def _as_typed(dial: Dial) -> bool | int | str:
    return dial.value if isinstance(dial.value, int) else str(dial.value)


def _new_value(story: StoryDraft, unit: Any, taken: dict[str, Any]) -> dict[str, Any]:
    """The unit's first dial that is not set yet, as it stands."""
    free = [dial for name, dial in story.dials(str(unit)).items() if not find(name, map(str, taken))]
    return {free[0].name: _as_typed(free[0])} if free else {"": ""}


def _worded(story: StoryDraft, path: Path, kind: str, old: Any = None) -> dict[str, Any]:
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
        if NAMES.get(key) in (UNIT, ANYONE) and not find(str(value), story.may_fill(key)):
            value = None
        _fill(sentence, blank, value or _usual(story, path, key))
    if kind == "set":
        sentence["set"]["values"] = _new_value(story, sentence["set"]["unit"], {})
    return sentence


def _reword(story: StoryDraft, path: Path, kind: str) -> None:
    old = value_at(story.data, path)
    if kind in GROUPS and kind_of(old) in GROUPS:
        _replace(story, path, {kind: old[kind_of(old)]})
    elif kind != kind_of(old):
        _replace(story, path, _worded(story, path, kind, old))


def _plainly(typed: str) -> bool | int | str:
    """A dial's value, as a file would have it."""
    if re.fullmatch(r"0|-?[1-9][0-9]{0,8}", typed):
        return int(typed)
    return typed == "true" if typed in ("true", "false") else typed


def _type_value(story: StoryDraft, path: Path, typed: str) -> None:
    """A dial's name may hold anything, so its path counts to it: `set.values.0.dial` and `set.values.0.value`."""
    change, place = _record(story, path[:-3]), path[-2]
    values = list(_record(story, path[:-2]).items())
    if not isinstance(place, int) or place >= len(values):
        raise BadInput(GONE)
    name, value = values.pop(place)
    if path[-1] == "value":
        value = _plainly(typed)
    elif find(typed, (str(other) for other, _ in values)) is not None:
        raise BadInput(f"This effect already sets '{typed}'.")
    else:
        dial = story.dials(str(change.get("unit"))).get(typed)
        name, value = typed, _as_typed(dial) if dial else value
    values.insert(place, (name, value))
    change["values"] = dict(values)


def fill_in(story: StoryDraft, path: Path, typed: str) -> None:
    if path[-1] == KIND:
        return _reword(story, path[:-1], typed)
    if path[-4:-2] == ("set", "values"):
        return _type_value(story, path, typed)
    for depth in (-1, -2):
        sentence, blank = value_at(story.data, path[:depth]), path[depth:]
        phrase = phrases_at(path).get(kind_of(sentence))
        if phrase and blank in phrase.blanks:
            return _fill(sentence, blank, typed)
    raise BadInput(GONE)


def _join(story: StoryDraft, path: Path, group: str) -> Path:
    """Adds a condition beside the one at a path."""
    condition = _record(story, path)
    another = _worded(story, path, "hurt" if kind_of(condition) in ("at", "after") else "at")
    if kind_of(condition) == group:
        return _append(story, (*path, group), another)
    if path[-2] == group:
        return _append(story, path[:-1], another)
    _replace(story, path, {group: [condition, another]})
    return *path, group, 1


def _deny(story: StoryDraft, path: Path) -> Path:
    condition = _record(story, path)
    _replace(story, path, condition[NOT] if kind_of(condition) == NOT else {NOT: condition})
    return path


def _drop(story: StoryDraft, path: Path) -> Path:
    """Takes a condition out of its group, or a value out of its effect. A group of one is no longer a group."""
    parts, place = value_at(story.data, path[:-1]), path[-1]
    if path[-2] not in (*GROUPS, "values") or not isinstance(parts, list | dict) or place not in range(len(parts)):
        raise BadInput(GONE)
    if isinstance(parts, dict):
        del parts[list(parts)[int(place)]]
    else:
        del parts[int(place)]
        if len(parts) == 1:
            _replace(story, path[:-2], parts[0])
    return path[:-2]


def _add_happening(story: StoryDraft, key: str, happening: dict[str, Any]) -> Path:
    return *_append(story, (key,), happening | {"name": unused(happening["name"], story.names(HAPPENING))}), "name"


def add_place(story: StoryDraft, corner: tuple[int, int], opposite: tuple[int, int]) -> Path:
    """Any sentence that was waiting for a place gets this one."""
    name = unused("New place", story.names(PLACE))
    _give_place([story.data.get(OBJECTIVES), story.data.get(EVENTS)], name)
    return *_append(story, (PLACES,), {"name": name, "from": list(corner), "to": list(opposite)}), "name"


def _give_place(written: Any, name: str) -> None:
    if isinstance(written, list):
        for part in written:
            _give_place(part, name)
    elif isinstance(written, dict):
        for key, part in written.items():
            if key in ("reaches", "holds") and isinstance(part, dict) and not part.get("place"):
                part["place"] = name
            _give_place(part, name)


def edit(story: StoryDraft, path: Path) -> Path:
    """The path begins with what to do. Gives the part to look at."""
    verb, part = path[0] if path else "", path[1:]
    match verb, part:
        case "objective", (0 | 1 as side, int(number)) if number < len(offered := ready_made(story, side)):
            return _add_happening(story, OBJECTIVES, offered[number].objective)
        case "event", ():
            return _add_happening(story, EVENTS, {"name": "New event", "when": {"at": story.time_in(2)}})
        case str(), ("events", int()) if verb in EFFECTS:
            return _append(story, (*part, "then"), _worded(story, (*part, "then"), verb))
        case "value", ("events", int(), "then", int()):
            change = _record(story, (*part, "set"))
            values = change["values"] if isinstance(change.get("values"), dict) else {}
            change["values"] = values | _new_value(story, change.get("unit"), values)
            return part
        case "all" | "any", ("objectives" | "events", int(), "when", *_):
            return _join(story, part, str(verb))
        case "not", ("objectives" | "events", int(), "when", *_):
            return _deny(story, part)
        case "drop", ("objectives" | "events", int(), "when" | "then", *_):
            return _drop(story, part)
    raise BadInput("There is no such change.")
