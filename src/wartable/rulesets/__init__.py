"""The registry. Each name is a package here, with `ruleset.RULESET` and `muster.MUSTER`, imported when first used."""

from importlib import import_module

from wartable.core.faults import BadInput, Fault
from wartable.core.muster import AnyMuster
from wartable.core.ruleset import AnyRuleset
from wartable.core.words import find, unknown

NAMES = ("foray5e", "warfare4e", "exalted2e")


def ruleset_named(name: str) -> AnyRuleset:
    if (known := find(name, NAMES)) is None:
        raise BadInput([Fault(("ruleset",), unknown("ruleset", name, NAMES))])
    ruleset: AnyRuleset = import_module(f"{__name__}.{known}.ruleset").RULESET
    return ruleset


def muster_of(ruleset: AnyRuleset) -> AnyMuster:
    muster: AnyMuster = import_module(f"{__name__}.{ruleset.name}.muster").MUSTER
    return muster
