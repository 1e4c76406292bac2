"""Finds the installed rulesets, ours like anyone's, through their entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points

from wartable.core.contract.ruleset import AnyRuleset, Ruleset
from wartable.core.faults import BadInput, Fault
from wartable.core.words import find, unknown

GROUP = "wartable.rulesets"


@cache
def _entry_points() -> dict[str, EntryPoint]:
    return {entry.name: entry for entry in entry_points(group=GROUP)}


def is_installed(name: str) -> bool:
    return find(name, _entry_points()) is not None


@cache
def _load(name: str) -> AnyRuleset | str:
    """The ruleset, or why it cannot be used. One broken plug-in must not close the table."""
    try:
        ruleset = _entry_points()[name].load()
    except Exception as error:
        return f"The ruleset '{name}' is installed, but does not load: {error!r}."
    if not isinstance(ruleset, Ruleset) or ruleset.name != name:
        return f"The ruleset '{name}' is installed, but its entry point is not a Ruleset of that name."
    return ruleset


def ruleset_named(name: str) -> AnyRuleset:
    known = name if name in _entry_points() else find(name, _entry_points())
    found = _load(known) if known else unknown("ruleset", name, [ruleset.name for ruleset in rulesets()])
    if isinstance(found, str):
        raise BadInput([Fault(("ruleset",), found)])
    return found


def rulesets() -> list[AnyRuleset]:
    """All that can be used, in the order in which they are listed."""
    loaded = [found for found in map(_load, _entry_points()) if not isinstance(found, str)]
    return sorted(loaded, key=lambda ruleset: (ruleset.listed_at, ruleset.title))


def broken_rulesets() -> list[str]:
    """Why each of the others cannot be."""
    return [found for found in map(_load, _entry_points()) if isinstance(found, str)]
