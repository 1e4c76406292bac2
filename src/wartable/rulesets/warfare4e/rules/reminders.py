"""Rules that are only text. The GM applies them, and is reminded before the roll or at the moment that they name."""

from wartable.core.fate import Fate
from wartable.rulesets.warfare4e.rules.catalogue import Moment, Power
from wartable.rulesets.warfare4e.rules.companies import TextRule
from wartable.rulesets.warfare4e.rules.state import Battlefield, Unit


def remind_of(rule: Power | TextRule, unit: Unit, fate: Fate) -> None:
    fate.remind(unit.name, rule.name, rule.text)


def remind(state: Battlefield, unit: Unit, moment: Moment, fate: Fate, using: Power | None = None) -> None:
    """The text of an attack power is about its own attack and damage, and so waits until that is the power in use."""
    if not state.has_text_rules:
        return
    for rule in unit.card.text_rules:
        if rule.when == moment:
            remind_of(rule, unit, fate)
    for power in state.powers(unit):
        if power.text and power.when == moment and (using is None or power is using or not power.hit):
            remind_of(power, unit, fate)
