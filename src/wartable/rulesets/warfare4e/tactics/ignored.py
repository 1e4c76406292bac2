"""What a forecast cannot take into account."""

from collections import defaultdict
from collections.abc import Iterator

from wartable.core.words import listed
from wartable.rulesets.warfare4e.rules.catalogue import Power
from wartable.rulesets.warfare4e.rules.companies import TextRule
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def _only_moves_friends(power: Power) -> bool:
    """The tactics weigh harm and help, and a better square is neither."""
    results = [result for result in (power.effect, power.itself, power.allies) if result]
    if power.hit or not results or (power.effect and power.target == "enemy"):
        return False
    moves = {"push", "pull", "slide", "shift"}
    return all(result.model_dump(exclude_defaults=True).keys() <= moves for result in results)


def _left_out(state: Battlefield, unit: Unit) -> Iterator[tuple[str, str]]:
    """Each power or mercenary, and what is so of it."""
    rules: list[TextRule | Power] = [*unit.card.text_rules, *state.powers(unit)]
    for rule in rules:
        if rule.text:
            yield rule.name, "has a rule that is only text, which is not applied"
    for power in state.powers(unit):
        if _only_moves_friends(power):
            yield power.name, "only moves its own side, which the opponent sees no gain in"


def ignored(state: Battlefield) -> list[str]:
    bearers = defaultdict(list)
    for unit in state.units.values():
        if unit.status in ("fighting", "reserve"):
            for rule in _left_out(state, unit):
                bearers[rule].append(unit.name)
    return [f"{name} ({listed(units)}) {why}." for (name, why), units in bearers.items()]
