"""What can be wrong with a scenario that has the right shape."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import get_args

from wartable.kit import Fault, Path, find, fold, listed, missing, unknown_name, used_twice
from wartable.rulesets.foray5e.model.bestiary import challenge_ratings, creature_named
from wartable.rulesets.foray5e.model.classes import as_played
from wartable.rulesets.foray5e.model.fighters import Move, hero_block
from wartable.rulesets.foray5e.model.scenario import (
    STATS,
    CustomOrder,
    Experience,
    HeroSpec,
    Lead,
    Side,
    Spec,
    Trait,
    UnitCardSpec,
    UnitType,
)
from wartable.rulesets.foray5e.model.stat_block import FighterSpec, Harm
from wartable.rulesets.foray5e.model.tables import TABLES, TRAITS, names
from wartable.rulesets.foray5e.model.trait_rule import Does, TraitRule, When
from wartable.rulesets.foray5e.prepare.deploy import opens_the_battle
from wartable.rulesets.foray5e.prepare.printed import WHEN
from wartable.rulesets.foray5e.rules.cards import card_of
from wartable.rulesets.foray5e.rules.commanders import commander_cr, cr_band, written_cr
from wartable.rulesets.foray5e.rules.foray.conditions import why_misspelt
from wartable.rulesets.foray5e.rules.foray.minions import MINIONS
from wartable.rulesets.foray5e.rules.foray.spellcasting import needs_a_slot, spell_level
from wartable.rulesets.foray5e.rules.rolls import why_not_modifier
from wartable.rulesets.foray5e.rules.trait_rules import AGAINST

# What makes sense in a trait's rule, and so what cannot work.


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


_LEAST_FROM_TABLES = 9  # the lowest Defense or Toughness that keywords add up to
_NOT_FOR_WALLS = (
    "ancestry",
    "experience",
    "equipment",
    "attack",
    "power",
    "defense",
    "traits",
    "orders",
    "commander",
    "creature",
    "weight",
)


def _unknown(path: Path, kind: str, typed: Iterable[str], known: list[str]) -> Iterator[Fault]:
    for place, name in enumerate(typed):
        if not find(name, known):
            yield unknown_name((*path, place), kind, name, known)


def _twice(path: Path, typed: Iterable[str]) -> Iterator[Fault]:
    return used_twice(((*path, place, "name"), name) for place, name in enumerate(typed))


def _misspelt(path: Path, harm: Harm) -> Iterator[Fault]:
    if harm.condition and (message := why_misspelt(harm.condition)):
        yield Fault((*path, "condition"), message, warning=True)


def _spells_without_a_slot(path: Path, fighter: FighterSpec) -> Iterator[Fault]:
    highest = max((level for level, count in enumerate(fighter.slots, 1) if count), default=0)
    moves: dict[str, Sequence[Move]] = {"attacks": fighter.attacks, "effects": fighter.effects}
    for key in moves:
        for place, move in enumerate(moves[key]):
            if needs_a_slot(fighter.slots, move) and (level := spell_level(move) or 0) > highest:
                message = f"{move.name} needs a slot of level {level}. There is none, so it is never cast."
                yield Fault((*path, key, place), message, warning=True)


def _stat_block(path: Path, fighter: FighterSpec) -> Iterator[Fault]:
    yield from _twice((*path, "attacks"), (weapon.name for weapon in fighter.attacks))
    yield from _twice((*path, "effects"), (effect.name for effect in fighter.effects))
    for place, weapon in enumerate(fighter.attacks):
        if weapon.extra_damage and not weapon.extra_is_part_of_damage:
            message = f"'damage' is all that a hit deals, so {weapon.damage} must include {weapon.extra_damage}."
            yield Fault((*path, "attacks", place, "extra_damage"), message)
        if weapon.rider:
            yield from _misspelt((*path, "attacks", place, "rider"), weapon.rider)
    yield from _spells_without_a_slot(path, fighter)
    for place, effect in enumerate(fighter.effects):
        yield from _misspelt((*path, "effects", place), effect)
        if effect.dc is None and "save" in effect.model_fields_set:
            yield missing(
                (*path, "effects", place, "dc"), "Only an effect with no 'save' can do without one.", ["save"]
            )


def _fortification(path: Path, unit: UnitCardSpec) -> Iterator[Fault]:
    if unit.kind is None and (unit.size is None or unit.toughness is None):
        message = "A fortification needs a 'kind': Keep, Tower or Temple."
        yield Fault((*path, "kind"), message, code="missing", about=("size", "toughness"))
    for key in _NOT_FOR_WALLS:
        if getattr(unit, key):
            yield Fault((*path, key), f"A fortification has no {key}, so this is not used.", warning=True)


def _creature(spec: Spec, path: Path, unit: UnitCardSpec, name: str) -> Iterator[Fault]:
    if creature_named(spec, name) is None:
        yield unknown_name((*path, "creature"), "creature", name, challenge_ratings(spec))
    for key in ("ancestry", "equipment"):
        if getattr(unit, key):
            yield Fault((*path, key), f"A creature has its stat block, so its {key} is not used.", warning=True)
    if unit.commander and (unit.troops or 1) == 1:
        yield Fault((*path, "commander"), "A lone monster is its own commander. Leave this out, or give it 'troops'.")


def _keywords(path: Path, unit: UnitCardSpec) -> Iterator[Fault]:
    if unit.size is None:
        yield missing((*path, "size"), "Choose from: d4, d6, d8, d10, d12, d20.")
    keywords = ("ancestry",) if unit.type == "Levies" else ("ancestry", "experience", "equipment")
    if any(getattr(unit, stat) is None for stat in STATS):
        for key in keywords:
            if getattr(unit, key) is None:
                yield missing((*path, key), f"Give it, or else type all of {listed(STATS)}.", STATS)
    for key in ("experience", "equipment"):
        if key not in keywords and getattr(unit, key):
            yield Fault((*path, key), f"Levies have no {key}, so this is not used.", warning=True)


def _troops(spec: Spec, path: Path, unit: UnitCardSpec) -> Iterator[Fault]:
    if unit.creature:
        yield from _creature(spec, path, unit, unit.creature)
    elif unit.type is None:
        yield missing((*path, "type"), f"Choose from: {', '.join(get_args(UnitType))}.", ["creature"])
    else:
        yield from _keywords(path, unit)
    for key in ("kind", "level"):
        if getattr(unit, key):
            yield Fault((*path, key), f"Only a fortification has a {key}, so this is not used.", warning=True)
    for key in ("defense", "toughness"):
        if (total := getattr(unit, key)) is not None and total < _LEAST_FROM_TABLES:
            message = f"A {key.capitalize()} of {total} is very low. If that is a bonus, write the total, {10 + total}."
            yield Fault((*path, key), message, warning=True)
    if unit.ancestry and not find(unit.ancestry, ancestries := names(TABLES.ancestries, spec.ancestries)):
        yield unknown_name((*path, "ancestry"), "ancestry", unit.ancestry, ancestries)
    yield from _unknown((*path, "traits"), "trait", unit.traits, names(TRAITS, spec.traits))
    yield from _unknown((*path, "orders"), "custom order", unit.orders, [order.name for order in spec.orders])


def _behind(path: Path, unit: UnitCardSpec, name: str, fortifications: list[str]) -> Iterator[Fault]:
    if unit.type == "Fortification":
        yield Fault(path, "Only troops stand behind a fortification.")
    elif not fortifications:
        yield Fault(path, "Its side has no fortification to stand behind.", code="unknown", about=(name,))
    elif not find(name, fortifications):
        yield unknown_name(path, "fortification of its side", name, fortifications)


def unit_faults(spec: Spec, path: Path, unit: UnitCardSpec, fortifications: list[str]) -> Iterator[Fault]:
    """`fortifications` are those of its side."""
    walls, card = unit.type == "Fortification", card_of(spec, unit)
    yield from _fortification(path, unit) if walls else _troops(spec, path, unit)
    if (unit.size or walls or card.creature) and (unit.remaining or 0) > card.size:
        yield Fault((*path, "remaining"), f"A d{card.size} cannot show {unit.remaining}.")
    if unit.behind:
        yield from _behind((*path, "behind"), unit, unit.behind, fortifications)
    for place, modifier in enumerate(unit.modifiers):
        if message := why_not_modifier(modifier):
            yield Fault((*path, "modifiers", place), message)
    if unit.commander and not walls:
        yield from _stat_block((*path, "commander"), unit.commander)
        (low, high), cr = cr_band(card), commander_cr(card)
        if not (low <= cr <= high or card.creature):
            message = f"CR {written_cr(cr)} is outside the band for {card.seasoning} units, which is {low} to {high}."
            yield Fault((*path, "commander", "cr"), message, warning=True)


def _on_field(spec: Spec, path: Path, name: str, side: Side) -> Iterator[Fault]:
    units = {unit.name: unit for unit in side.units}
    if (known := find(name, units)) is None:
        yield unknown_name(path, f"unit of {side.name}", name, units)
    elif units[known].type == "Fortification":
        yield Fault(path, f"A fortification, such as {known}, is neither led nor yelled at.")
    elif not opens_the_battle(spec, units[known]):
        yield Fault(path, f"As a reserve, {known} will not be on the field when the battle opens.")


def _lead(spec: Spec, path: Path, lead: Lead, side: Side, enemy: Side) -> Iterator[Fault]:
    yield from _on_field(spec, (*path, "unit"), lead.unit, side)
    if lead.effect != "threatening yell":
        if lead.target:
            yield Fault((*path, "target"), "Only a threatening yell takes a 'target'.")
    elif lead.target:
        yield from _on_field(spec, (*path, "target"), lead.target, enemy)
    else:
        yield Fault((*path, "target"), "A threatening yell needs an enemy unit as its 'target'.", code="missing")


def hero_faults(path: Path, hero: HeroSpec) -> Iterator[Fault]:
    hero = as_played(hero)
    yield from _stat_block(path, hero)
    yield from _unknown((*path, "spent"), "short-rest ability", hero.spent, hero.short_rest)
    for level, (left, most) in enumerate(zip_longest(hero.slots_left, hero.slots, fillvalue=0), 1):
        if left > most:
            yield Fault((*path, "slots_left"), f"This leaves {left} slots of level {level}, and the hero has {most}.")
    if find(hero.name, [MINIONS]):
        yield Fault((*path, "name"), f"'{MINIONS}' is what a foray calls the enemy's. Pick another name.")
    if hero.level is None and not hero.retainer:
        yield missing((*path, "level"), "Only a retainer can do without one.", ["retainer"])
        return
    if (hero.remaining or 0) > (most := hero_block(hero).hp):
        yield Fault((*path, "remaining"), f"This is more than the hit point maximum of {most}.")
    if (hero.hit_dice or 0) > (hero.level or 1):
        yield Fault((*path, "hit_dice"), "A character has no more hit dice than levels.")


def _heroes(spec: Spec, path: Path, side: Side, enemy: Side) -> Iterator[Fault]:
    taken: dict[tuple[str, str], str] = {}
    for place, hero in enumerate(side.heroes):
        yield from hero_faults((*path, place), hero)
        if lead := hero.leads:
            yield from _lead(spec, (*path, place, "leads"), lead, side, enemy)
            if (other := taken.setdefault((fold(lead.unit), lead.effect), hero.name)) != hero.name:
                message = f"{other} already gives {lead.unit} that. Leaders of one unit pick different effects."
                yield Fault((*path, place, "leads", "effect"), message)


def faults(spec: Spec) -> Iterator[Fault]:
    for key in ("ancestries", "traits", "orders", "creatures"):
        yield from _twice((key,), (row.name for row in getattr(spec, key)))
    yield from trait_faults(spec)
    for place, ancestry in enumerate(spec.ancestries):
        yield from _unknown(("ancestries", place, "traits"), "trait", ancestry.traits, names(TRAITS, spec.traits))
    for place, creature in enumerate(spec.creatures):
        yield from _stat_block(("creatures", place), creature)
    for number, side in enumerate(spec.sides):
        yield from _unknown(("sides", number, "traits"), "trait", side.traits, names(TRAITS, spec.traits))
        fortifications = side.fortifications
        for key in ("units", "for_hire"):
            for place, unit in enumerate(getattr(side, key)):
                yield from unit_faults(spec, ("sides", number, key, place), unit, fortifications)
        if side.units and all(unit.type == "Fortification" for unit in side.units):
            yield Fault(("sides", number, "units"), "A side with only fortifications loses at once.", warning=True)
        yield from _heroes(spec, ("sides", number, "heroes"), side, spec.sides[1 - number])
