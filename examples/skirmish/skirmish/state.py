from dataclasses import dataclass, field

from skirmish.scenario import Card, Scenario
from wartable.kit import ON_CUE, State


@dataclass
class Unit:
    name: str
    side: int
    card: Card
    hits: int
    reserve: bool
    stance: str = ""  # or "exposed" or "guarding", until it next acts
    dealt: int = 0
    left: bool = False  # it withdrew, or the GM removed it

    @property
    def on_field(self) -> bool:
        return self.hits > 0 and not self.reserve and not self.left

    @property
    def on_cue(self) -> bool:
        return self.reserve and self.card.arrives == ON_CUE


@dataclass(kw_only=True)
class Skirmish(State):
    units: dict[str, Unit]
    rounds: int
    to_act: list[str] = field(default_factory=list)  # in this round, the fastest first

    @property
    def acting(self) -> Unit:
        return self.units[self.to_act[0]]

    def army(self, side: int) -> list[Unit]:
        return [unit for unit in self.units.values() if unit.side == side and unit.on_field]


def deploy(scenario: Scenario) -> Skirmish:
    units = {
        card.name: Unit(card.name, number, card, card.hits, reserve=(card.arrives or 1) > 1)
        for number, side in enumerate(scenario.sides)
        for card in side.units
    }
    first, second = scenario.sides
    return Skirmish(sides=(first.name, second.name), units=units, rounds=scenario.rounds)
