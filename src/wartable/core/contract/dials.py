"""The numbers and conditions that the GM can change by hand."""

from collections.abc import Callable
from dataclasses import dataclass, is_dataclass, replace
from operator import attrgetter
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from wartable.core.chance.dice import Dice
from wartable.core.chance.fate import Fate
from wartable.core.faults import Forbidden
from wartable.core.scenario.model import AsTyped
from wartable.core.words import find, unknown

Value = bool | int | str | Dice


@dataclass(frozen=True)
class Dial:
    """One thing to change. The type of `value` says what kind of field the page shows."""

    name: str
    value: Value
    set: Callable[[Any], object]
    low: int = -99
    high: int = 999
    choices: tuple[str, ...] = ()
    exact: bool = True  # or else a rule may take the value further, as when a smaller unit must shed a hero
    then: Callable[[Any, Fate], None] | None = None
    """What follows from the value, and must be told. It comes after the whole edit, and once if dials share it."""

    def read(self, typed: object) -> Value:
        if self.choices:
            if (choice := find(str(typed), self.choices)) is None:
                raise Forbidden(unknown(self.name, str(typed), self.choices))
            return choice
        kind: Any = type(self.value)
        wanted = {bool: "true or false", int: f"a whole number from {self.low} to {self.high}", Dice: "like 2d6+3"}
        try:
            shape: Any = Annotated[int, Field(ge=self.low, le=self.high), AsTyped] if kind is int else kind
            value: Value = TypeAdapter(shape).validate_python(typed)
        except ValidationError:
            raise Forbidden(f"'{self.name}' must be {wanted.get(kind, 'text')}.") from None
        return value


def _with(holder: Any, path: list[str], value: object) -> Any:
    """Sets a value down a path, replacing whatever is frozen on the way, since other states share it."""
    if len(path) > 1:
        value = _with(getattr(holder, path[0]), path[1:], value)
    if isinstance(holder, BaseModel):
        return holder.model_copy(update={path[0]: value})
    frozen: Any = holder
    if is_dataclass(holder) and frozen.__dataclass_params__.frozen:
        return replace(frozen, **{path[0]: value})
    setattr(holder, path[0], value)
    return holder


def dial(
    holder: object, path: str, low: int = -99, high: int = 999, *, name: str = "", choices: tuple[str, ...] = ()
) -> Dial:
    """The dial for an attribute such as `remaining`, or `card.attack`."""
    parts = path.split(".")
    name = name or parts[-1].replace("_", " ")
    return Dial(name, attrgetter(path)(holder), lambda value: _with(holder, parts, value), low, high, choices)
