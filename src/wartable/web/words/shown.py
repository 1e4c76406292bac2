"""What is shown under a box of words: the units that they make, and whatever was assumed or is wrong."""

from dataclasses import dataclass

from wartable.core.contract.muster import PrintedCard
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.scenario.spec import AnySpec
from wartable.exchange.words.armies import Raised


@dataclass(frozen=True)
class ShownArmy:
    units: list[tuple[PrintedCard, int]]  # each with its headcount
    notes: list[str]
    faults: list[str]


def shown(ruleset: AnyRuleset, spec: AnySpec, army: Raised) -> ShownArmy:
    cards = [ruleset.muster.card(spec, ruleset.unit_type.model_validate(unit)) for unit in army.units]
    return ShownArmy(
        [(card, each.troops) for card, each in zip(cards, army.detachments, strict=True)], army.notes, army.faults
    )
