"""The mappings, numbers and names that a scenario is written in, read as people type them."""

import re
import unicodedata
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Annotated, Any, Self, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, TypeAdapter, model_validator
from pydantic_core import CoreSchema, ErrorDetails, core_schema
from ruamel.yaml import YAML

from wartable.core.chance.dice import MOST_DICE, TOO_MANY_DICE
from wartable.core.words import find, fold, unknown

MOST_KEYS_ADVISED = 60  # in one mapping: looking for the key that was meant is slow


@dataclass(frozen=True)
class UnknownKey:
    """Stands in for the value of a key that is refused, to carry the reason into pydantic's error."""

    message: str


@cache
def _keys(model: type[BaseModel]) -> dict[str, tuple[str, bool]]:
    """Each folded key: its spelling, and whether it takes null."""
    return {
        fold(field.alias or name): (field.alias or name, type(None) in get_args(field.annotation))
        for name, field in model.model_fields.items()
    }


class Model(BaseModel):
    """A mapping in a scenario. Its keys match in any case and spacing, and one left empty is as if left out."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, coerce_numbers_to_str=True, allow_inf_nan=False, serialize_by_alias=True
    )

    @model_validator(mode="before")
    @classmethod
    def _match_keys(cls, written: Any) -> Any:
        if not isinstance(written, dict):
            return written
        keys = _keys(cls)
        matched: dict[str, Any] = {}
        for key, value in written.items():
            spelling, nullable = keys.get(fold(str(key)), (None, False))
            if spelling is None:
                suggestions = [name for name, _ in keys.values()] if len(matched) < MOST_KEYS_ADVISED else []
                matched[str(key)] = UnknownKey(unknown("key", str(key), suggestions))
            elif value is not None or nullable:
                matched[spelling] = value
        return matched

    def written(self) -> dict[str, Any]:
        """As plain data, with only what was typed."""
        return self.model_dump(mode="json", exclude_unset=True)

    def changed(self, **fields: Any) -> Self:
        """A checked copy with other values. A field that is set to None is left out."""
        written = {**self.written(), **fields}
        return self.model_validate(
            {key: value for key, value in written.items() if value is not None or key not in fields}
        )


@dataclass(frozen=True)
class Keyword:
    """`Annotated[Literal["Green", "Elite"], Keyword("experience")]` matches in any case and spacing."""

    kind: str

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> CoreSchema:
        known = get_args(source)

        def match(word: object) -> str:
            if (spelling := find(str(word), known)) is None:
                raise ValueError(unknown(self.kind, str(word), known))
            return spelling

        return core_schema.no_info_before_validator_function(match, handler(source))


def _number(written: object) -> object:
    if not isinstance(written, str):
        return written
    text = re.sub(r"^([+-])\s+", r"\1", written.strip().replace("−", "-").replace("–", "-"))
    if re.fullmatch(r"\d{1,3}\.000", text):
        raise ValueError(f"'{text}' could be {text[:-4]} or {text.replace('.', '')}. Write it without the point.")
    return re.sub(r"\D", "", text) if re.fullmatch(r"\d{1,3}([,\s]\d{3})+", text) else text


def _name(written: str) -> str:
    name = unicodedata.normalize("NFC", " ".join(written.split()))
    if not name or len(name) > 80 or any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError("A name has 1 to 80 printable characters.")
    return name


def _few_dice(count: int) -> int:
    if count > MOST_DICE:
        raise ValueError(TOO_MANY_DICE)
    return count


AsTyped = BeforeValidator(_number)  # goes last: Annotated[int, Field(ge=0, le=30), AsTyped]
Number = Annotated[int, Field(ge=-999, le=999), AsTyped]
Count = Annotated[int, Field(ge=0, le=9999), AsTyped]
Money = Annotated[int, Field(ge=0, le=10**9), AsTyped]
DiceCount = Annotated[int, Field(ge=0), AfterValidator(_few_dice), AsTyped]
Name = Annotated[str, AfterValidator(_name)]


T = TypeVar("T")


def packaged_table(package: str, file: str, shape: type[T]) -> T:
    """A ruleset's own table, written in the form in which a scenario adds to it."""
    return TypeAdapter(shape).validate_python(YAML(typ="safe").load((files(package) / file).read_bytes()))


# Puts pydantic's errors in a GM's words.


_EXPECTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": "text",
    "list": "a list",
    "tuple": "a list",
    "model": "a set of keys and values",
    "dataclass": "a set of keys and values",
    "dict": "a set of keys and values",
}
_BOUNDS = {
    "greater_than_equal": "must be at least {ge:,}",
    "greater_than": "must be more than {gt:,}",
    "less_than_equal": "must be at most {le:,}",
    "too_short": "needs at least {min_length}, and has {actual_length}",
    "too_long": "takes at most {max_length}",
    "string_too_long": "takes at most {max_length} characters",
    "literal_error": "must be {expected}",
    "missing": "is missing",
    "unexpected_keyword_argument": "is not part of this order",
    "json_invalid": "is not JSON: {error}",
}


def _nameless(path: tuple[int | str, ...]) -> str:
    """A fault is headed by the nearest name, which for something without one is its owner's."""
    match path:
        case (*_, str(key), int(place), "name"):
            return f"'name' is missing from number {place + 1} of the {key.replace('_', ' ')}."
        case (*_, str(key), "name"):
            return f"The {key.replace('_', ' ')}'s 'name' is missing."
    return ""


def explain(error: ErrorDetails) -> str:
    given, context = error["input"], error.get("ctx", {})
    key = next((f"'{part}'" for part in reversed(error["loc"]) if isinstance(part, str) and part.islower()), "This")
    if isinstance(given, UnknownKey):
        return given.message
    left_empty = error["type"] == "missing" or (isinstance(given, str) and not given.strip())
    if left_empty and (nameless := _nameless(error["loc"])):
        return nameless
    if left_empty and error["type"] == "value_error":
        advice = " Pick a place or, if there is none yet, draw one on the map." if key == "'place'" else ""
        return f"{key} is empty.{advice}"
    if error["type"] == "value_error":
        return str(context["error"])
    if bound := _BOUNDS.get(error["type"]):
        return f"{key} {bound.format(**context)}."
    if expected := _EXPECTED.get(error["type"].split("_")[0]):
        return f"{key} must be {expected}" + (f", not '{str(given)[:40]}'." if isinstance(given, str | float) else ".")
    return f"{key}: {error['msg']}."
