"""Puts pydantic's errors in a GM's words."""

from pydantic_core import ErrorDetails

from wartable.core.model import UnknownKey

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
