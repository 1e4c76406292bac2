"""A spreadsheet's columns, made from a ruleset's unit model, and how a field's value is written in a cell."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from types import UnionType
from typing import Annotated, Any, Union, get_args, get_origin

from pydantic import BaseModel

from wartable.core.faults import BadInput
from wartable.core.words import fold
from wartable.files.yaml_text import Document, to_yaml

SHORT_FORMS = {
    "name": ("unit", "unit name", "company"),
    "side": ("army", "faction"),
    "notes": ("note", "remarks", "comments"),
    "type": ("unit type",),
    "experience": ("exp",),
    "equipment": ("equip",),
    "attack": ("atk", "att"),
    "power": ("pow", "pwr"),
    "defense": ("def", "defence"),
    "toughness": ("tou", "tough"),
    "morale": ("mor",),
    "level": ("lvl", "lv"),
    "hp": ("hit points",),
    "ac": ("armor class", "armour class"),
    "fortitude": ("fort",),
    "reflex": ("ref",),
    "initiative": ("init",),
    "speed": ("spd",),
    "damage": ("dmg",),
    "average_damage": ("avg damage", "avg dmg"),
    "armor": ("armour",),
    "valor": ("valour",),
}
NOTHING = {"-", "–", "—", "−", "n/a"}  # what people put in a cell that does not apply
# Where a formula could begin: also after a semicolon, tab or line break, at which some programs split any CSV.
_CELL_START = r"(?:^|(?<=[;\t\n])(?!'*- ))"
_DATE = r"\d{1,4}([-./])\d\d?\1\d{1,4}|\d\d?(-|\. ?)[A-Z][a-z]{2}"  # 2026-01-02, 1/2/26 or 2-Jan
_FORMULA = r"(?='*[=+\-@＝＋－＠])"


@dataclass(frozen=True)
class Column:
    path: tuple[str, ...]
    kinds: tuple[Any, ...] = (str,)  # what the field may hold
    items: tuple[Any, ...] = ()  # and what its list may, if it is one

    @property
    def heading(self) -> str:
        words = " ".join(self.path).replace("_", " ").split()
        return " ".join(word.upper() if word in ("hp", "ac", "cr") else word.capitalize() for word in words)

    @property
    def model(self) -> type[BaseModel] | None:
        return _model(self.kinds)

    def read(self, cell: str) -> Any:
        """The value as a scenario file would give it, or None. Raises BadInput."""
        if not cell or (cell.lower() in NOTHING and self.path != ("name",)):
            return None
        cell = re.sub(f"{_CELL_START}'{_FORMULA}", "", cell)
        if {int, float} & {*self.kinds, *self.items} and re.fullmatch(_DATE, cell):
            raise BadInput(
                f"'{cell}' is a date. A spreadsheet program makes one of a fraction such as 1/2: type 0.5 instead."
            )
        if self.path == ("cost",):
            return re.sub(r"(?i)(?<=\d) ?gp$", "", cell)
        if float in self.kinds:
            return cell.replace(",", ".")
        if (self.items or self.model) and cell[0] in "[{":
            if (document := Document(cell.encode())).faults:
                raise BadInput(document.faults)
            return document.data
        if (self.items or self.model) and cell.lower() == "none":
            return None
        if self.items and int in self.kinds and not _has_letters(cell):  # relays, by count
            return cell
        if not self.items:
            return _named(cell, self.model)
        if int in self.items or float in self.items:
            return re.split(r"\s*[,;x×]\s*|\s+", cell.strip("() "))
        return [_named(item.strip(), _model(self.items)) for item in re.split(r"[,;\n]", cell) if item.strip()]

    def write(self, value: Any) -> str:
        """Text that reads back as the value, and that no spreadsheet program takes for a formula."""
        if isinstance(value, list | dict):
            simple = isinstance(value, list) and not any(isinstance(item, list | dict) for item in value)
            words = [str(item) for item in value]
            plain = simple and words and words[0][:1] not in "[{" and self.read(", ".join(words)) == words
            text = ", ".join(words) if plain else to_yaml(value, one_line=True).strip()
        else:
            text = "" if value is None else str(value).lower() if isinstance(value, bool) else str(value).strip()
        if int in self.kinds and re.fullmatch(r"[-+]\d+", text):
            return text.removeprefix("+")
        return re.sub(_CELL_START + _FORMULA, "'", text.replace("\r\n", "\n").replace("\r", "\n"))


SIDE = Column(("side",))
NAME = Column(("name",))


def _kinds(annotation: Any) -> tuple[Any, ...]:
    if get_origin(annotation) is Annotated:
        return _kinds(get_args(annotation)[0])
    if get_origin(annotation) in (Union, UnionType):
        return tuple(kind for option in get_args(annotation) for kind in _kinds(option))
    return (annotation,)


def _model(kinds: tuple[Any, ...]) -> type[BaseModel] | None:
    return next((kind for kind in kinds if isinstance(kind, type) and issubclass(kind, BaseModel)), None)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


def _named(text: str, model: type[BaseModel] | None) -> Any:
    """A commander or a hero may be given by name alone."""
    if not model or "name" not in model.model_fields:
        return text
    if not _has_letters(text):
        raise BadInput(f"This column takes names, and '{text[:40]}' is not one.")
    return {"name": text}


def _fields(model: type[BaseModel], above: tuple[str, ...]) -> Iterator[Column]:
    for name, field in model.model_fields.items():
        kinds = _kinds(field.annotation)
        lists = [kind for kind in kinds if get_origin(kind) in (list, tuple)]
        column = Column((*above, field.alias or name), kinds, _kinds(get_args(lists[0])[0]) if lists else ())
        yield column
        if column.model:
            yield from _fields(column.model, column.path)


def columns_of(unit: type[BaseModel]) -> tuple[Column, ...]:
    """The side, each field, and each field of a field, such as "Commander Name". The GM's notes come last."""
    return (
        SIDE,
        *sorted(
            (column for column in _fields(unit, ()) if column.path != ("id",)),
            key=lambda column: column.path == ("notes",),
        ),
    )


@cache
def _headings(unit: type[BaseModel]) -> dict[str, Column]:
    short = {
        fold("".join(column.path[:-1]) + form): column
        for column in columns_of(unit)
        for form in SHORT_FORMS.get(column.path[-1], ())
    }
    return short | {fold(column.heading): column for column in columns_of(unit)}


def column_headed(heading: str, unit: type[BaseModel]) -> Column | None:
    """The column that a heading means. A unit of measure in brackets, as in "Cost (gp)", makes no difference."""
    return _headings(unit).get(fold(re.sub(r"\((gp|gold|yards|squares)\)|['’]s\b|[.:*]", "", heading[:100].lower())))
