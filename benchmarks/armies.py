"""The battles that are measured."""

from itertools import cycle, islice

import wartable
from benchmarks.generated import renamed
from tests.helpers import SCENARIOS
from wartable.exchange.scenarios import from_data


def kept(name: str) -> wartable.Scenario:
    return wartable.load(SCENARIOS / f"{name}.yaml")


def mirror_of(ruleset: str, units: int) -> wartable.Scenario:
    """The ruleset's mirror battle with so many units a side, drawn up by Wartable on open ground."""
    data = kept(f"mirror-{ruleset}").spec.written()
    data.pop("map", None)
    for side in data["sides"]:
        unplaced = [
            {key: value for key, value in unit.items() if key not in ("at", "inside")} for unit in side["units"]
        ]
        side["units"] = [renamed(unit, str(number)) for number, unit in enumerate(islice(cycle(unplaced), units))]
    return from_data(data)
