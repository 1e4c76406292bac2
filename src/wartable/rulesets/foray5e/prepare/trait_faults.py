"""What makes sense in a trait's rule, and so what cannot work."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import get_args

from wartable.core.faults import Fault, Path, missing, unknown_name
from wartable.core.words import find
from wartable.rulesets.foray5e.prepare.scenario import CustomOrder, Experience, Spec, Trait, UnitType
from wartable.rulesets.foray5e.prepare.trait_rule import Does, TraitRule, When
from wartable.rulesets.foray5e.prepare.trait_words import WHEN
from wartable.rulesets.foray5e.rules.tables import TABLES, TRAITS, names
from wartable.rulesets.foray5e.rules.trait_rules import AGAINST

_STATS = ("Attack", "Power", "Defense", "Toughness", "Morale")
_CHECKS = ("Attack", "Power", "Morale")
_AFTER_A_BLOW: tuple[When, ...] = ("hurts", "diminishes", "misses", "is hurt")
_WITH_NO_ENEMY = ("round begins", "refreshes", "ordered")
_LIMITS = ("against", "while", "uses", "per", "spends")


@dataclass(frozen=True)
class _Form:
    """The keys that go with an effect."""

    needs: tuple[str, ...] = ()
    may_have: tuple[str, ...] = ()
    stats: tuple[str, ...] = ()
    moments: tuple[When, ...] = ()
    amounts: range = range(1, 21)


_FORMS: dict[Does, _Form] = {
    "add": _Form(("stat", "amount"), _LIMITS, _STATS, amounts=range(-99, 100)),
    "advantage": _Form(("stat",), _LIMITS, _CHECKS),
    "disadvantage": _Form(("stat",), _LIMITS, _CHECKS),
    "no disadvantage": _Form(("stat",), ("against", "while"), _CHECKS),
    "hinder": _Form(("stat",), _LIMITS, ("Attack", "Power")),
    "critical": _Form(("amount",), _LIMITS, amounts=range(2, 21)),
    "inflict": _Form(("amount",), _LIMITS, amounts=range(2, 21)),
    "skip Power": _Form(("amount",), (*_LIMITS, "say")),
    "attack": _Form(("when",), (*_LIMITS, "say"), moments=_AFTER_A_BLOW),
    "exhaust": _Form(("when",), (*_LIMITS, "say", "dc", "fear"), moments=_AFTER_A_BLOW),
    "recover": _Form(("when", "amount"), (*_LIMITS, "say", "until_burned"), moments=get_args(When)),
    "repel": _Form(("dc",), ("against", "while", "say", "fear")),
    "pass Morale": _Form((), _LIMITS),
    "pass instead": _Form((), (*_LIMITS, "say")),
    "reach": _Form(("against",)),
    "sap": _Form(),
    "ignore terrain": _Form(),
    "ignore fear": _Form(),
    "never Diminished": _Form(),
}


def enemies(spec: Spec) -> list[str]:
    """All that a rule can be against."""
    kinds = [*names(TABLES.ancestries, spec.ancestries), *names(TRAITS, spec.traits)]
    return list(dict.fromkeys([*get_args(UnitType), *AGAINST, *get_args(Experience), *sorted(kinds)]))


def _keys(path: Path, rule: TraitRule, form: _Form) -> Iterator[Fault]:
    given = rule.model_dump(exclude_defaults=True)
    for key in form.needs:
        if key not in given:
            yield missing((*path, key), f"A rule that does '{rule.does}' needs it.")
    for key in given:
        if key not in ("does", *form.needs, *form.may_have):
            yield Fault((*path, key), f"A rule that does '{rule.does}' has no use for '{key}'. Leave it empty.")
        elif key in ("per", "spends") and not rule.uses:
            yield missing((*path, "uses"), f"'{key}' is about a rule's uses, so say how many it has.")


def _values(path: Path, rule: TraitRule, form: _Form) -> Iterator[Fault]:
    if rule.stat and form.stats and rule.stat not in form.stats:
        yield Fault((*path, "stat"), f"This cannot work on {rule.stat}. Choose from: {', '.join(form.stats)}.")
    if rule.when and form.moments and rule.when not in form.moments:
        yield Fault((*path, "when"), f"There is no enemy to {rule.does} {WHEN[rule.when]}.")
    if "amount" in form.needs and rule.amount is not None and rule.amount not in form.amounts:
        yield Fault((*path, "amount"), f"Here the amount is from {form.amounts[0]} to {form.amounts[-1]}.")
    if rule.does == "attack" and rule.when in form.moments and rule.when != "diminishes" and not rule.uses:
        yield missing((*path, "uses"), "Each attack could set off the next, for ever. Say how often it works.")


def _never_applies(rule: TraitRule) -> tuple[str, str] | None:
    """The key to blame, and why."""
    defends = rule.does in ("hinder", "repel") or rule.stat in ("Defense", "Toughness") or rule.when == "is hurt"
    on_morale = rule.stat == "Morale" or rule.does in ("pass Morale", "pass instead")
    if rule.when in _WITH_NO_ENEMY and rule.against:
        return "against", "At that moment it faces no enemy"
    if rule.while_ == "charging" and (defends or on_morale or rule.when in _WITH_NO_ENEMY):
        return "while", "A unit is charging only in its own attack"
    if find(rule.against or "", ["battle magic", "a charge"]) and not (defends or on_morale):
        return "against", "A unit faces that only when it is attacked"
    return None


def _rule(spec: Spec, path: Path, rule: TraitRule) -> Iterator[Fault]:
    yield from _keys(path, rule, _FORMS[rule.does])
    yield from _values(path, rule, _FORMS[rule.does])
    kind, known = ("type", get_args(UnitType)) if rule.does == "reach" else ("kind of enemy", enemies(spec))
    if rule.against and not find(rule.against, known):
        yield unknown_name((*path, "against"), kind, rule.against, known)
    elif never := _never_applies(rule):
        key, why = never
        yield Fault((*path, key), f"{why}, so this rule would never apply.")


def _reminder(path: Path, entry: Trait | CustomOrder) -> Iterator[Fault]:
    if entry.when and not entry.text.strip():
        yield missing((*path, "text"), "It is what you are reminded of.")


def trait_faults(spec: Spec) -> Iterator[Fault]:
    for place, trait in enumerate(spec.traits):
        yield from _reminder(("traits", place), trait)
        for number, rule in enumerate(trait.rules or ()):
            yield from _rule(spec, ("traits", place, "rules", number), rule)
    for place, order in enumerate(spec.orders):
        yield from _reminder(("orders", place), order)
