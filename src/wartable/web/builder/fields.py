"""A form, made from a shape, its layout and what has been typed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from wartable.core.contract.muster import Glossary, PrintedCard
from wartable.core.faults import BadInput, Fault, Path
from wartable.core.scenario.paths import dotted, is_unit, name_at, number_of_side, parsed, value_at, within
from wartable.core.scenario.shapes import NONE, Shape
from wartable.core.words import find, fold
from wartable.drafts.layout import BLANK, Group, Layout
from wartable.drafts.naming import bearers, kinds_of
from wartable.drafts.review import Review

_YES, _NO = ("true", "yes", "on", "1"), ("false", "no", "off", "0")


@dataclass
class Field:
    path: Path
    kind: str  # a shape's kind; or "notes", "names" for a list of plain things, "absent" for a record not yet added
    # In a sentence it may also be "words", "select", "phrase", "setting", "group" or "denial".
    label: str
    hint: str = ""
    value: str = ""  # for a record, a few words that sum it up
    placeholder: str = ""
    empty: str = ""  # what it means to leave it empty
    choices: Sequence[str] = ()
    suggestions: Sequence[str] = ()  # for free text
    options: dict[str, dict[str, str]] = field(default_factory=dict)  # a sentence's choices, under their headings
    glossary: Glossary = field(default_factory=dict)
    signed: bool = False
    required: bool = False
    wide: bool = False
    removable: bool = False
    either: bool = False  # it has another form to switch to
    is_character: bool = False  # such as a commander, who is one line until opened
    strays: bool = False  # it holds keys that do not belong
    noun: str = ""  # what one of its items is called
    given: bool = False
    long: bool = False  # text that takes several lines
    numbered: str = ""  # the label of each item, where its place in the list matters
    axes: tuple[str, str] = ("x", "y")  # what a pair's numbers are
    parts: list["Field"] = field(default_factory=list)
    sections: list["Section"] = field(default_factory=list)  # a record's parts, as they are grouped
    faults: list[Fault] = field(default_factory=list)

    @property
    def name(self) -> str:
        return dotted(self.path)

    @property
    def block(self) -> bool:
        return self.either or self.kind in ("record", "list", "absent")

    @property
    def troubled(self) -> bool:
        return bool(self.faults) or any(part.troubled for part in self.parts)

    def holds(self, name: str | None) -> bool:
        """Whether the field of that name is this one, or is in it."""
        return name is not None and within(parsed(name), self.path)

    def part(self, key: str) -> "Field":
        return next(part for part in self.parts if part.path[-1] == key)

    def shown(self) -> dict[str, str]:
        """What each control in it holds when the page is drawn."""
        if self.parts or self.kind in ("record", "list", "absent"):
            return {name: text for part in self.parts for name, text in part.shown().items()}
        return {self.name: self.value or (self.placeholder if self.kind == "choice" else "")}

    def nearest(self, path: Path) -> "Field":
        """The innermost field that a path goes through."""
        parts = [] if self.kind == "pair" else self.parts
        return next((part.nearest(path) for part in parts if within(path, part.path)), self)


@dataclass
class Section:
    group: Group
    fields: list[Field]
    sentence: list[Field | str] = field(default_factory=list)  # the same fields, with the words between them

    def holds(self, name: str | None) -> bool:
        return any(each.holds(name) for each in self.fields)

    @property
    def settings(self) -> str:
        """What is set in it, to be read while it is folded."""
        if [each.label for each in self.fields] == [self.group.title]:
            return self.fields[0].value[:40]
        return ", ".join(
            each.label if each.block or each.kind in ("notes", "flag") else f"{each.label} {each.value[:40]}"
            for each in self.fields
            if each.given
        )


def as_text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:g}"
    return "" if value is None else ", ".join(map(str, value)) if isinstance(value, list) else str(value)


def _flag(value: Any) -> str:
    word = as_text(value).lower()
    return "true" if word in _YES else "false" if word in _NO else word


def brief(review: Review, path: Path) -> str:
    """A few words on the record at a path, to go beside its name."""
    shape = review.shape.at(path).holding({})
    layout, words = review.layout(shape), []
    for key in layout.brief:
        value, kind = as_text(value_at(review.data, (*path, key)))[:40], shape.fields[key].kind
        if kind == "flag":
            words.append(review.label(shape, key) if _flag(value) == "true" else "")
        else:
            words.append(f"{review.label(shape, key)} {value}" if value and kind == "number" else value)
    return ", ".join(filter(None, words))


def wounds(review: Review, path: Path) -> str:
    """How hurt the unit or character at a path starts, and each character in it. Empty if they are whole."""
    words = []
    for record in [path, *(each for each in bearers(review.data, path) if each != path and kinds_of(each))]:
        try:
            shape = review.shape.at(record).holding({})
        except BadInput:  # it is under a key that does not belong
            continue
        for key, phrase in review.layout(shape).wounds.items():
            value = as_text(value_at(review.data, (*record, key)))[:30]
            if value not in ("", as_text(shape.fields[key].default)):
                whose = "" if record == path else f"{name_at(review.data, record)}: "
                words.append(whose + phrase.format(value))
    return ", ".join(words)


def _plain(review: Review, shape: Shape, made: Field, value: Any) -> Field:
    made.value, made.placeholder, made.signed = as_text(value), as_text(shape.default), shape.signed
    if shape.kind == "flag":
        made.value = _flag(shape.default if value is None else value)
        if shape.nullable or made.value not in ("true", "false", ""):
            made.kind, made.choices = "choice", ("true", "false")
    elif shape.kind == "pair":
        for place, axis in enumerate(made.axes):
            part = Field((*made.path, place), "number", f"{made.label}, {axis}")
            made.parts.append(_plain(review, replace(shape.parts[0], default=axis), part, value_at(value, (place,))))
    elif made.long:
        made.kind = "notes"
    elif shape.kind == "choice" or (shape.kind == "text" and made.path[-1] != "name"):
        made.choices = review.offers(made.path) or shape.choices
        made.kind = "choice" if made.choices else "text"
    if made.kind == "choice":
        made.value = find(made.value, made.choices) or made.value
    return made


def _names(review: Review, item: Shape, made: Field, names: list[Any]) -> Field:
    """The last is empty, to give the next in."""
    made.kind, made.value = "names", as_text(names)
    for place, value in enumerate([*names, None]):
        part = Field((*made.path, place), item.kind, f"{made.label} {place + 1}", removable=place < len(names))
        if made.numbered:  # removing any but the last would move the others
            part.label, part.removable = made.numbered.format(place + 1), place == len(names) - 1
        made.parts.append(_plain(review, item, part, value))
        others = {fold(as_text(other)) for other in names[:place] + names[place + 1 :]}
        part.choices = [choice for choice in part.choices if fold(choice) not in others]
    made.choices = made.parts[-1].choices
    made.glossary = made.parts[-1].glossary = review.glossary(made.path, made.choices)
    return made


def _list(review: Review, item: Shape, made: Field, items: list[Any]) -> Field:
    made.noun = review.words.noun(made.path)
    for place, value in enumerate(items):
        path = (*made.path, place)
        title = as_text(value_at(value, ("name",)) or value_at(value, ("label",))).strip()[:80]
        part = Field(
            path, item.kind, title or f"{review.words.label(made.noun)} {place + 1}", value=brief(review, path)
        )
        made.parts.append(_field(review, item, part, value))
    return made


def _entry(review: Review, shape: Shape, path: Path, record: dict[str, Any], key: str) -> Field:
    layout, part, value = review.layout(shape), shape.fields[key], record.get(key)
    if isinstance(shape.default, dict) and not record:
        part = replace(part, default=shape.default.get(key, part.default))
    if value is None and key in record and part.nullable and part.default is not None and part.plain:
        value = NONE
    made = Field((*path, key), part.kind, review.label(shape, key), layout.hints.get(key, part.hint))
    if fold(made.hint.removesuffix(".")) == fold(made.label):
        made.hint = ""
    made.given, made.required = value not in (None, [], {}, ""), part.required
    made.wide = key in ("name", *layout.wide) or part.kind == "flag"
    made.long, made.axes = key in ("notes", *layout.long), layout.pairs.get(key, made.axes)
    made.numbered = layout.numbered.get(key, "")
    if words := layout.choices.get(key):
        made.empty, made.glossary = words.get("", ""), {choice: (words[choice], "") for choice in words}
    if key == "force" and is_unit(path):
        forces = (value_at(review.data, (*unit, key)) for unit in review.army(number_of_side(path)) if unit != path)
        made.suggestions = sorted({as_text(force) for force in forces if force})
    return _field(review, part, made, value)


def _sentence(group: Group, fields: list[Field]) -> list[Field | str]:
    blanks = {each.path[-1]: each for each in fields}
    pieces: list[Field | str] = []
    for place, piece in enumerate(BLANK.split(group.sentence)):
        if place % 2 and piece in blanks:
            pieces.append(blanks[piece])
        elif not place % 2 and piece.strip():
            pieces.append(piece.strip())
    return pieces


def _runs_on(last: Group, group: Group) -> bool:
    stands_apart = any(each.title or each.compact for each in (last, group))
    return not stands_apart and bool(last.sentence) == bool(group.sentence)


def _record(review: Review, shape: Shape, made: Field, record: dict[str, Any], keys: Iterable[str]) -> Field:
    layout = review.layout(shape)
    made.strays = bool(shape.strays(record))
    for group, its_keys in layout.arranged(record, list(keys)):
        fields = [_entry(review, shape, made.path, record, key) for key in its_keys]
        fields = [each for each in fields if each.path[-1] not in layout.picked or each.choices or each.given]
        for each in fields:
            each.wide |= group.rest
        made.parts += fields
        if not fields:
            continue
        if not (made.sections and _runs_on(made.sections[-1].group, group)):
            made.sections.append(Section(group, []))
        made.sections[-1].fields += fields
        made.sections[-1].sentence += _sentence(group, fields)
    return made


def _field(review: Review, shape: Shape, made: Field, value: Any) -> Field:
    if shape.kind == "either":
        shape, made.either = replace(shape.holding(value), default=shape.default, required=True), True
        made.kind = shape.kind
    if shape.kind == "list":
        items = value if isinstance(value, list) else []
        return (_list if shape.listing else _names)(review, shape.parts[0], made, items)
    if shape.kind != "record":
        return _plain(review, shape, made, value)
    if shape.nullable and value is None:
        made.kind = "absent"
        return made
    made.removable = shape.nullable
    if review.layout(shape).character and isinstance(made.path[-1], str):
        name = as_text(value_at(value, ("name",))).strip()[:80]
        made.is_character, made.value = True, ", ".join(filter(None, (name, brief(review, made.path))))
    return _record(review, shape, made, value if isinstance(value, dict) else {}, shape.fields)


def _show_totals(form: Field, layout: Layout, card: PrintedCard) -> None:
    """An empty field shows the number that the card has in its place."""
    front = dict(card.blocks[0].stats) if card.blocks else {}
    for part in form.parts:
        if stat := layout.totals.get(str(part.path[-1])):
            part.placeholder = front.get(stat, "")


def form_of(review: Review, path: Path, keys: Iterable[str] | None = None) -> Field:
    """The form of the record at a path, or of some of its keys."""
    shape, record = review.shape.at(path), value_at(review.data, path)
    made = Field(path, "record", name_at(review.data, path))
    _record(review, shape, made, record if isinstance(record, dict) else {}, shape.fields if keys is None else keys)
    if is_unit(path) and (appraisal := review.appraisal(path)):
        _show_totals(made, review.layout(shape), appraisal.card)
    return made


def blame(form: Field, faults: Iterable[Fault]) -> Field:
    """Puts each fault beside its field."""
    for fault in faults:
        beside = form.nearest(fault.path).faults
        if all(fault.message != other.message for other in beside):
            beside.append(fault)
    return form
