"""A form, made from a shape and what has been typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from wartable.core.faults import Fault, Path
from wartable.core.words import find
from wartable.web.builder.paths import dotted, name_at, value_at, within
from wartable.web.builder.review import Review
from wartable.web.builder.shapes import Shape, common_keys, in_words, noun

NONE = "none"  # what is typed for null, where leaving a field empty would give its default
_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


@dataclass
class Field:
    path: Path
    kind: str  # a shape's kind; or "notes", "names" for a list of plain things, "absent" for a record not yet added
    label: str
    hint: str = ""
    value: str = ""
    placeholder: str = ""
    choices: Sequence[str] = ()
    signed: bool = False
    removable: bool = False
    either: bool = False  # it has another form to switch to
    strays: bool = False  # it holds keys that do not belong
    noun: str = ""  # what one of its items is called
    given: bool = False
    shown: list["Field"] = field(default_factory=list)
    folded: list["Field"] = field(default_factory=list)
    faults: list[Fault] = field(default_factory=list)

    @property
    def name(self) -> str:
        return dotted(self.path)

    @property
    def cell(self) -> bool:
        return self.kind in ("text", "number", "flag", "choice", "pair")

    @property
    def troubled(self) -> bool:
        return bool(self.faults) or any(part.troubled for part in self.shown + self.folded)

    def nearest(self, path: Path) -> "Field":
        """The innermost field that a path goes through."""
        parts = [] if self.kind == "pair" else self.shown + self.folded
        return next((part.nearest(path) for part in parts if within(path, part.path)), self)


def _text(value: Any) -> str:
    return "" if value is None else ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _flag(value: Any) -> str:
    word = _text(value).lower()
    return "true" if word in _YES else "false" if word in _NO else word


def _title(record: Any) -> str:
    return _text(value_at(record, ("name",)) or value_at(record, ("label",))).strip()[:80]


def _plain(review: Review, shape: Shape, made: Field, value: Any) -> Field:
    made.value, made.placeholder, made.signed = _text(value), _text(shape.default), shape.signed
    if shape.kind == "flag":
        made.value = _flag(shape.default if value is None else value)
        if shape.nullable or made.value not in ("true", "false", ""):
            made.kind, made.choices = "choice", ("true", "false")
    elif shape.kind == "pair":
        for place, axis in enumerate(("x", "y") if made.path[-1] == "at" else ("width", "height")):
            part = Field((*made.path, place), "number", f"{made.label}, {axis}")
            made.shown.append(_plain(review, replace(shape.parts[0], default=axis), part, value_at(value, (place,))))
    elif made.path[-1] in ("notes", "text"):
        made.kind = "notes"
    elif shape.kind == "choice" or (shape.kind == "text" and made.path[-1] != "name"):
        made.choices = review.offers(made.path) or shape.choices
        made.kind = "choice" if made.choices else "text"
    if made.kind == "choice":
        made.value = find(made.value, made.choices) or made.value
    return made


def _list(review: Review, shape: Shape, made: Field, items: list[Any]) -> Field:
    made.noun = noun(made.path)
    item = shape.parts[0]
    if item.plain:  # one more, empty, to type the next in
        made.kind, items = "names", [*items, None]
    for place, value in enumerate(items):
        path = (*made.path, place)
        label = f"{made.label} {place + 1}" if item.plain else _title(value) or f"{in_words(made.noun)} {place + 1}"
        made.shown.append(_field(review, item, Field(path, item.kind, label, given=value is not None), value))
        made.shown[-1].removable = value is not None or not item.plain
    return made


def _record(review: Review, shape: Shape, made: Field, record: dict[str, Any], keys: Iterable[str]) -> Field:
    common = common_keys(review.ruleset.name, shape)
    made.strays = not record.keys() <= shape.fields.keys()
    for key in keys:
        part = shape.fields[key]
        if isinstance(shape.default, dict) and not record:
            part = replace(part, default=shape.default.get(key, part.default))
        value = record.get(key)
        if value is None and key in record and part.nullable and part.default is not None and part.plain:
            value = NONE
        blank = Field((*made.path, key), part.kind, in_words(key), part.hint, given=value not in (None, [], {}, ""))
        inner = _field(review, part, blank, value)
        minor = inner.cell or inner.kind == "notes" or (inner.kind == "names" and not inner.shown[-1].choices)
        (made.folded if minor and key not in common else made.shown).append(inner)
    return made


def _field(review: Review, shape: Shape, made: Field, value: Any) -> Field:
    if shape.kind == "either":
        shape, made.either = replace(shape.holding(value), default=shape.default, required=True), True
        made.kind = shape.kind
    if shape.kind == "list":
        return _list(review, shape, made, value if isinstance(value, list) else [])
    if shape.kind != "record":
        return _plain(review, shape, made, value)
    if shape.nullable and value is None:
        made.kind = "absent"
        return made
    made.removable = shape.nullable
    return _record(review, shape, made, value if isinstance(value, dict) else {}, shape.fields)


def form_of(review: Review, path: Path, keys: Iterable[str] | None = None) -> Field:
    """The form of the record at a path. Given keys, it has just those, and none is folded away."""
    shape, record = review.shape.at(path), value_at(review.data, path)
    made = Field(path, "record", name_at(review.data, path))
    _record(review, shape, made, record if isinstance(record, dict) else {}, shape.fields if keys is None else keys)
    if keys is not None:
        made.shown, made.folded = made.shown + made.folded, []
    return made


def blame(form: Field, faults: Iterable[Fault]) -> Field:
    """Puts each fault beside its field."""
    for fault in faults:
        beside = form.nearest(fault.path).faults
        if all(fault.message != other.message for other in beside):
            beside.append(fault)
    return form
