"""`check`, `import` and `cards`."""

import typer

import wartable
from wartable.cli.common import File, Json, print_json, print_table
from wartable.rulesets import muster_of


def check(file: File, as_json: Json = False) -> None:
    """Look for faults in a scenario, and show its units."""
    scenario = wartable.load(file)
    warnings = [str(warning) for warning in scenario.warnings]
    if as_json:
        return print_json({"name": scenario.name, "units": scenario.units, "warnings": warnings})
    for side in scenario.spec.sides:
        cards = [muster_of(scenario.ruleset).card(scenario.spec, unit) for unit in side.units]
        rows = [
            (card.name, card.kind, ", ".join(" ".join(stat) for stat in card.blocks[0].stats), card.price)
            for card in cards
        ]
        print_table(["Unit", "Kind", "Numbers", "Cost"], rows, side.name)
    for warning in warnings:
        typer.echo(f"Warning: {warning}")
    return typer.echo(f"{scenario.name} is ready to fight.")
