"""The story's form: each objective and event as a sentence with blanks, and each place with its corners."""

from typing import Any

from wartable.core.faults import Path
from wartable.core.scenario.paths import (
    EVENTS,
    OBJECTIVES,
    PLACES,
    STORY,
    happening_of,
    items_at,
    name_at,
    parsed,
    value_at,
)
from wartable.core.story.plotting import ANYONE, HAPPENING, UNIT
from wartable.core.words import find
from wartable.drafts.layout import BLANK, GROUPS, KIND, NOT, kind_of, phrases_at
from wartable.drafts.naming import NAMES
from wartable.drafts.review import Review
from wartable.drafts.story import StoryDraft
from wartable.web.builder.fields import Field, as_text, form_of

Options = dict[str, dict[str, str]]  # under each heading, each value and its words
_NUMBER_LABELS = {"percent": "Percent", "count": "How many", "for": "For how long"}


def _select(path: Path, label: str, value: Any, options: Options) -> Field:
    """A value that is not on offer stays, so that it is seen and is never replaced unasked."""
    text = as_text(value)
    known = find(text, (choice for choices in options.values() for choice in choices))
    if known is None:
        options = {"": {text: text or "choose…"} | options.pop("", {})} | options
    return Field(path, "select", label, value=known or text, options=options)


def _as_they_are(names: list[str]) -> dict[str, str]:
    return {name: name for name in names}


def _blank(story: StoryDraft, path: Path) -> Field:
    key, value = str(path[-1]), value_at(story.data, path)
    if (kind := NAMES.get(key)) is None:
        value = 1 if value is None and key in ("count", "for") else value
        return Field(path, "number", _NUMBER_LABELS.get(key, story.ruleset.clock.capitalize()), value=as_text(value))
    if kind in (UNIT, ANYONE):
        offered = set(story.may_fill(key))
        armies = [[name for name in story.army(side, kind) if name in offered] for side in (0, 1)]
        options = {side: _as_they_are(army) for side, army in zip(story.sides, armies, strict=True) if army}
    else:
        own = name_at(story.data, happening_of(path)) if kind == HAPPENING else None
        options = {"": _as_they_are([name for name in story.names(kind) if name != own])}
    return _select(path, kind.capitalize(), value, options)


def _verb(story: StoryDraft, path: Path, kind: str) -> Field:
    options: Options = {}
    for name, phrase in phrases_at(path).items():
        if story.has_places or not phrase.needs_a_place or name == kind:
            options.setdefault(phrase.subject.format(clock=story.ruleset.clock), {})[name] = phrase.verb
    return _select((*path, KIND), "Condition" if path[2] == "when" else "Effect", kind, options)


def _settings(story: StoryDraft, path: Path) -> list[Field]:
    """Each value that an effect sets, on a line of its own."""
    values, lines = value_at(story.data, (*path, "values")), []
    dials = story.dials(as_text(value_at(story.data, (*path, "unit"))))
    for place, (name, value) in enumerate(values.items() if isinstance(values, dict) else ()):
        line = (*path, "values", place)
        which = Field((*line, "dial"), "text", "What to set", value=str(name))
        typed = str(value).lower() if isinstance(value, bool) else as_text(value)
        to = Field((*line, "value"), "text", "Its new value", value=typed)
        if dials:
            which = _select(which.path, which.label, name, {"": _as_they_are(list(dials))})
        if (dial := dials.get(which.value)) and (dial.choices or isinstance(dial.value, bool)):
            choices = _as_they_are(list(dial.choices)) or {"true": "yes", "false": "no"}
            to = _select(to.path, to.label, typed, {"": choices})
        lines.append(Field(line, "setting", which.value, parts=[which, to], removable=len(values) > 1))
    return lines


def _phrase(story: StoryDraft, path: Path) -> Field:
    kind = kind_of(value_at(story.data, path))
    phrase = phrases_at(path).get(kind)
    made = Field(path, "phrase", kind)
    clock, held_for = story.ruleset.clock, as_text(value_at(story.data, (*path, "holds", "for")))
    clocks = clock if held_for in ("", "1") else f"{clock}s running"
    pieces = BLANK.split(phrase.words.format(clock=clock, clocks=clocks) if phrase else f"[{KIND}]")
    for place, piece in enumerate(pieces):
        if place % 2:
            blank = _verb(story, path, kind if phrase else "") if piece == KIND else _blank(story, path + parsed(piece))
            made.parts.append(blank)
        elif piece.strip():
            made.parts.append(Field((*path, "words"), "words", piece.strip()))
    if kind == "set":
        made.parts += _settings(story, (*path, "set"))
    return made


def _condition(story: StoryDraft, path: Path) -> Field:
    kind = kind_of(value_at(story.data, path))
    if kind == NOT:
        return Field(path, "denial", kind, parts=[_condition(story, (*path, NOT))])
    if kind not in GROUPS:
        return _phrase(story, path)
    parts = [_condition(story, (*path, kind, place)) for place in range(len(items_at(story.data, (*path, kind))))]
    for part in parts:
        part.removable = len(parts) > 1
    return Field(path, "group", kind, parts=[_select((*path, KIND), "All or any", kind, {"": GROUPS}), *parts])


def _read_out(field: Field) -> str:
    """A sentence or a part of one, with its blanks as they are filled."""
    match field.kind:
        case "words":
            return field.label
        case "select":
            return next(choices[field.value] for choices in field.options.values() if field.value in choices)
        case "denial":
            return f"it is not so that {_read_out(field.parts[0])}"
        case "group":
            clauses = [f"({_read_out(each)})" if each.kind == "group" else _read_out(each) for each in field.parts[1:]]
            return (" and " if field.label == "all" else " or ").join(clauses)
        case "phrase":
            return " ".join(_read_out(each) for each in field.parts if each.kind != "setting").replace(" %", "%")
    return field.value


def _objective(review: Review, story: StoryDraft, path: Path) -> Field:
    is_rewarded = review.has_funds or value_at(review.data, (*path, "reward"))
    made = form_of(review, path, ("name", "optional", "secret", *(["reward"] if is_rewarded else [])))
    side, when = _blank(story, (*path, "side")), _condition(story, (*path, "when"))
    made.parts += [side, when]
    made.value = f"For {side.value}, when {_read_out(when)}"
    return made


def _event(review: Review, story: StoryDraft, path: Path) -> Field:
    made = form_of(review, path, ("name", "say"))
    made.part("say").kind = "notes"
    effects = [_phrase(story, (*path, "then", place)) for place in range(len(items_at(story.data, (*path, "then"))))]
    when = _condition(story, (*path, "when"))
    made.parts += [when, Field((*path, "then"), "list", "Effects", parts=effects)]
    made.value = ", ".join([f"When {_read_out(when)}", *map(_read_out, effects)])
    return made


def story_form(review: Review, story: StoryDraft) -> Field:
    def paths(key: str) -> list[Path]:
        return [(key, place) for place in range(len(items_at(review.data, (key,))))]

    lists = {
        OBJECTIVES: [_objective(review, story, path) for path in paths(OBJECTIVES)],
        EVENTS: [_event(review, story, path) for path in paths(EVENTS)],
        PLACES: [form_of(review, path) for path in paths(PLACES)],
    }
    parts = [Field((key,), "list", key.capitalize(), parts=items) for key, items in lists.items()]
    return Field(STORY, "record", "The story", parts=parts)
