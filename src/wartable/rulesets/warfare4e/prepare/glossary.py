"""What each power and mercenary that the builder offers would do for a company."""

from typing import Any

from wartable.core.faults import Path
from wartable.core.muster import Glossary
from wartable.core.words import listed, signed
from wartable.rulesets.warfare4e.prepare.printed import power_entries, text_rule
from wartable.rulesets.warfare4e.prepare.scenario import CompanySpec, Spec
from wartable.rulesets.warfare4e.rules.catalogue import Mercenary
from wartable.rulesets.warfare4e.rules.companies import card_of


def _gift(key: str, value: Any) -> str:
    label = key.upper() if key in ("hp", "ac") else key.replace("_", " ").capitalize()
    if value is True:
        return f"{label}."
    if isinstance(value, list):
        return f"{label}: {listed(value)}."
    if isinstance(value, str):  # a number, or a share such as 25%
        amount = value if value.startswith(("+", "-")) else f"+{value}"
        return f"{label} {amount.replace('-', '−')}."
    return f"{label} {signed(value)}."


def _gifts(mercenary: Mercenary) -> str:
    given = mercenary.model_dump(exclude={"name", "text", "when"}, exclude_defaults=True)
    gifts = [_gift(key, value) for key, value in given.items()]
    if mercenary.text:
        gifts.append(text_rule(mercenary.text, mercenary.when))
    return " ".join(gifts)


def glossary(spec: Spec, unit: CompanySpec, path: Path) -> Glossary:
    if path == ("mercenaries",):
        return {each.name: (each.name, _gifts(each)) for each in spec.all_mercenaries().values()}
    if path == ("commander", "powers"):
        powers = spec.all_powers().values()
        entries = power_entries(card_of(spec, unit), powers)
        return {power.name: entry for power, entry in zip(powers, entries, strict=True)}
    return {}
