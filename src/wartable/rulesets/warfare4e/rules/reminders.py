"""Rules that are only text, which the GM applies."""

from collections import defaultdict
from collections.abc import Iterator

from wartable.kit import Fate, listed
from wartable.rulesets.warfare4e.model.cards import TextRule
from wartable.rulesets.warfare4e.model.catalogue import Moment, Power
from wartable.rulesets.warfare4e.model.state import Battlefield, Unit

# Rules that are only text. The GM applies them, and is reminded before the roll or at the moment that they name.


def remind_of(rule: Power | TextRule, unit: Unit, fate: Fate) -> None:
    fate.remind(unit.name, rule.name, rule.text)


def remind(state: Battlefield, unit: Unit, moment: Moment, fate: Fate, using: Power | None = None) -> None:
    """The text of an attack power is about its own attack and damage, and so waits until that is the power in use."""
    for rule in unit.card.text_rules:
        if rule.when == moment:
            remind_of(rule, unit, fate)
    for power in state.powers(unit):
        if power.text and power.when == moment and (using is None or power is using or not power.hit):
            remind_of(power, unit, fate)


# What a forecast cannot take into account.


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
