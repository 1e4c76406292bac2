"""What may be typed where in a scenario, read from its models. The forms and the spreadsheets both go by it."""

from dataclasses import dataclass, field, replace
from typing import Any, Literal

from wartable.core.caches import remembered
from wartable.core.faults import BadInput, Path
from wartable.core.scenario.model import Model
from wartable.core.scenario.spec import PICTURE, without_ids
from wartable.core.words import find

NONE = "none"  # what is typed for null, where leaving a field empty would give its default

Kind = Literal["text", "number", "flag", "choice", "pair", "record", "list", "either"]


@dataclass(frozen=True, eq=False)
class Shape:
    kind: Kind
    model: str = ""  # a record's name in the schema
    hint: str = ""
    default: Any = None
    required: bool = False
    nullable: bool = False
    signed: bool = False  # a number that may be below 0
    whole: bool = False  # a number that takes no fraction
    choices: tuple[str, ...] = ()
    fields: dict[str, "Shape"] = field(default_factory=dict)
    read_only: tuple[str, ...] = ()  # a record's other keys, which are kept and never shown
    parts: tuple["Shape", ...] = ()  # the item of a list or a pair; or the plain and the full form of an either

    @property
    def plain(self) -> bool:
        """Whether it fits in one cell of a form."""
        return self.kind not in ("record", "list", "either")

    @property
    def listing(self) -> bool:
        return self.kind == "list" and not self.parts[0].plain

    def strays(self, record: dict[str, Any]) -> list[str]:
        """The keys that a record should not have."""
        return [key for key in record if key not in self.fields and key not in self.read_only]

    def copy_of(self, record: dict[str, Any]) -> dict[str, Any]:
        """Without the read-only keys, since a copy of a veteran is a new unit. It does look the same."""
        return {key: without_ids(value) for key, value in record.items() if key == PICTURE or key not in self.read_only}

    def holding(self, value: Any) -> "Shape":
        """Of two forms, the one that a value has."""
        return self.parts[isinstance(value, list | dict)] if self.kind == "either" else self

    def inside(self, part: str | int) -> "Shape":
        whole = self.parts[1] if self.kind == "either" else self
        if isinstance(part, int) and (whole.kind == "list" or (whole.kind == "pair" and part < 2)):
            return whole.parts[0]
        if isinstance(part, str) and part in whole.fields:
            return whole.fields[part]
        raise BadInput("A scenario has no such part.")

    def at(self, path: Path) -> "Shape":
        return self.inside(path[0]).at(path[1:]) if path else self


def _record(schema: dict[str, Any], models: dict[str, Any]) -> Shape:
    """The schema keeps it before its fields are read, since a condition has conditions inside it."""
    read_only = tuple(key for key, part in schema["properties"].items() if part.get("readOnly"))
    record = Shape("record", model=schema["title"], read_only=read_only)
    schema["shape"] = record
    for key, part in schema["properties"].items():
        if key not in read_only:
            record.fields[key] = replace(_shape(part, models), required=key in schema.get("required", ()))
    return record


def _bare(schema: dict[str, Any], models: dict[str, Any]) -> Shape:
    if "$ref" in schema:
        return _shape(models[schema["$ref"].rpartition("/")[2]], models)
    if "anyOf" in schema:
        forms = [_shape(form, models) for form in schema["anyOf"] if form.get("type") != "null"]
        plain, full = ([form for form in forms if form.plain == wanted] for wanted in (True, False))
        plain = plain if len(plain) < 2 else [Shape("text")]
        shape = Shape("either", parts=(plain[0], full[0])) if plain and full else (plain or full)[0]
        return replace(shape, nullable=len(forms) < len(schema["anyOf"]))
    if "enum" in schema:
        return Shape("choice", choices=tuple(map(str, schema["enum"])))
    if "properties" in schema:
        return schema.get("shape") or _record(schema, models)
    if schema.get("type") == "array":
        item = _shape(schema["prefixItems"][0] if "prefixItems" in schema else schema["items"], models)
        two = item.plain and schema.get("minItems") == schema.get("maxItems") == 2
        return Shape("pair" if two else "list", parts=(item,))
    if schema.get("type") in ("integer", "number"):
        return Shape("number", signed=schema.get("minimum", -1) < 0, whole=schema["type"] == "integer")
    return Shape("flag" if schema.get("type") == "boolean" else "text")


def _shape(schema: dict[str, Any], models: dict[str, Any]) -> Shape:
    hint = "" if "properties" in schema else schema.get("description", "")  # a model's docstring is for programmers
    return replace(_bare(schema, models), hint=hint, default=schema.get("default"))


@remembered
def shape_of(model: type[Model]) -> Shape:
    """Of a scenario's model, or of a unit's."""
    schema = model.model_json_schema()
    return _shape(schema, schema.get("$defs", {}))


def respelled(shape: Shape, data: Any) -> Any:
    """The data with its keys spelt as the forms spell them."""
    shape = shape.holding(data)
    if shape.kind == "list" and isinstance(data, list):
        return [respelled(shape.parts[0], item) for item in data]
    if shape.kind != "record" or not isinstance(data, dict):
        return data
    keys = [*shape.fields, *shape.read_only]
    known = {key if key in keys else find(key, keys) or key: value for key, value in data.items()}
    return {key: respelled(shape.fields[key], value) if key in shape.fields else value for key, value in known.items()}
