"""The rules that are only text, which the opponent and a forecast cannot apply."""

from collections import defaultdict

from wartable.core.words import listed
from wartable.rulesets.foray5e.prepare.scenario import STATS, Trait
from wartable.rulesets.foray5e.rules.state import Battlefield
from wartable.rulesets.foray5e.rules.tables import TRAITS, row
from wartable.rulesets.foray5e.tactics.foray_ignored import ignored_in_forays


def _is_only_text(trait: Trait) -> bool:
    """The text of one that has rules or adds to a stat is taken to describe them, unless it asks for a reminder."""
    does_something = trait.rules or any(getattr(trait, stat) for stat in STATS)
    return bool(trait.when or (trait.text.strip() and not does_something))


def ignored(state: Battlefield) -> list[str]:
    own = (row(trait.name, TRAITS, state.homebrew_traits) for trait in state.homebrew_traits)
    texts = {trait.name for trait in own if trait and _is_only_text(trait)}
    bearers = defaultdict(list)
    for unit in state.units.values():
        if unit.on_field or unit.in_reserve:
            traits = [name for name in unit.card.traits if name in texts]
            orders = [order.name for order in unit.card.orders if order.when or not order.attacks]
            for name in traits + orders:
                bearers[name].append(unit.name)
    of_units = [f"{name} ({listed(units)}) has text that only the GM can apply." for name, units in bearers.items()]
    return of_units + ignored_in_forays(state)
