"""Tunes the weights of a ruleset's `cunning` with CMA-ES, by self-play on generated battles."""

import time
from dataclasses import replace
from statistics import fmean
from typing import Annotated

import cma
import typer
from ruamel.yaml import YAML

from benchmarks.arena import Record, match
from benchmarks.generated import generated
from wartable.core.contract.registry import ruleset_named

FIRST_STEP = 0.2  # of each weight's range
GENERATIONS_OF_FIELDS = 8  # before the same ones come round again


def _score(ours: Record, theirs: Record) -> float:
    """By how much it wins counts too, as that tells two sets of weights apart in fewer battles."""
    return fmean(ours.wins) - fmean(theirs.wins) + fmean(ours.left) - fmean(theirs.left)


def main(
    ruleset: str,
    seconds: Annotated[float, typer.Option(help="Of processor time. The last generation runs over.")] = 120,
    pairs: Annotated[int, typer.Option(min=1, help="Of battles, for each candidate against each rival.")] = 8,
    write: Annotated[bool, typer.Option(help="Put the result in tactics/cunning.yaml.")] = False,
) -> None:
    """Each candidate meets steady, and the best cunning so far. A generation shares its fields and dice."""
    rules = ruleset_named(ruleset)
    cunning = rules.tactics[rules.tactics_named("cunning")]
    path, yaml = rules.file("tactics/cunning.yaml"), YAML()
    table = yaml.load(path)
    spans = {name: weight["most"] - weight["least"] for name, weight in table.items()}

    def weights_at(point: list[float]) -> dict[str, float]:
        """The optimiser sees each weight as a share of its range."""
        shares = zip(table, point, strict=True)
        return {name: round(float(table[name]["least"] + share * spans[name]), 2) for name, share in shares}

    start = [(weight["value"] - weight["least"]) / spans[name] for name, weight in table.items()]
    search = cma.CMAEvolutionStrategy(start, FIRST_STEP, {"bounds": [0, 1], "seed": 1, "verbose": -9})
    fields = [scenario.drawn_up() for scenario in generated(rules, "tuning", GENERATIONS_OF_FIELDS * 2 * pairs)]
    best, ends = cunning.weights, time.process_time() + seconds
    while time.process_time() < ends:
        rivals = [rules.tactics["steady"], replace(cunning, weights=best)]
        points, scores = search.ask(), []
        for point in points:
            candidate = replace(cunning, weights=weights_at(point))
            matches = [
                match(rules, [candidate, rival], fields[number * pairs :], pairs, f"{search.countiter}/{number}")
                for number, rival in enumerate(rivals)
            ]
            scores.append(fmean(_score(*records) for records in matches))
        search.tell(points, [-score for score in scores])
        fields = fields[2 * pairs :] + fields[: 2 * pairs]
        best = weights_at(search.result.xfavorite)  # the middle of the search, since its best score is partly luck
        print(f"Generation {search.countiter} scores {fmean(scores):+.2f}: {best}", flush=True)
    if write:
        for name, value in best.items():
            table[name]["value"] = value
        yaml.dump(table, path)


if __name__ == "__main__":
    typer.run(main)
