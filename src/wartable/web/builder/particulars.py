"""What the builder shows for one ruleset alone, and so does not ask of every muster."""

from typing import Any

from wartable.core.words import listed, signed
from wartable.rulesets.foray5e.prepare import scenario
from wartable.rulesets.foray5e.rules import cards
from wartable.rulesets.warfare4e.prepare.scenario import Spec
from wartable.web.builder.shapes import in_words

MERCENARIES = "mercenaries"


def upkeep(spec: Any, unit: Any) -> int:
    return (cards.card_of(spec, unit).upkeep or 0) if isinstance(spec, scenario.Spec) else 0


def _gift(key: str, value: Any) -> str:
    if isinstance(value, list):
        return f"{in_words(key)}: {listed(value)}."
    if isinstance(value, str):  # a number, or a share such as 25%
        return f"{in_words(key)} {value.replace('-', '−') if value.startswith(('+', '-')) else '+' + value}."
    return f"{in_words(key)}." if value is True else f"{in_words(key)} {signed(value)}."


def mercenaries(spec: Any) -> dict[str, str]:
    """What each one brings to its company."""
    return {
        each.name: " ".join(_gift(*gift) for gift in each.model_dump(exclude={"name"}, exclude_defaults=True).items())
        for each in (spec.all_mercenaries().values() if isinstance(spec, Spec) else ())
    }
