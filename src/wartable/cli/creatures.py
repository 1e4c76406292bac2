"""`creatures`."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wartable.cli.common import Json, print_json, print_table
from wartable.core.creatures import Creature, Found, matching
from wartable.core.faults import BadInput
from wartable.core.muster import Importer
from wartable.core.registry import rulesets
from wartable.files.scenarios import read_bytes

MOST_BYTES = 64 * 1024 * 1024  # an importer has a lower limit of its own, and names it
MOST_IN_FULL = 8  # more than a party are listed in a table

CreatureFile = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="Monsters or characters. Left out, the bundled bestiary.")
]
Name = Annotated[str, typer.Option("--name", metavar="NAME", help="Only those with these words in their name.")]
Kind = Annotated[str, typer.Option("--type", metavar="TYPE", help="Only those of a type, such as undead.")]
Ratings = Annotated[str, typer.Option("--cr", metavar="5-9", help="Only those of a CR, or of a range of them.")]


def _found(importer: Importer, file: Path | None) -> Found:
    if file is None and importer.catalogue:
        return importer.catalogue({})
    if file is None or importer.read is None:
        raise BadInput("No ruleset that is installed has such creatures.")
    raw = read_bytes(file, MOST_BYTES)
    try:
        return importer.read(raw)
    except BadInput as refusal:
        raise BadInput(replace(fault, file=str(file)) for fault in refusal.faults) from None


def _print_in_full(importer: Importer, creature: Creature) -> None:
    for block in importer.describe(creature.data):
        typer.echo(block.heading)
        for label, value in block.stats:
            typer.echo(f"  {label} {value}")
        for heading, words in block.entries:
            typer.echo(f"  {heading}. {words}".rstrip())
    for sentence in creature.left_out:
        typer.echo(f"Left out: {sentence}")
    typer.echo(f"From {creature.source}.\n" if creature.source else "")


def _as_json(creature: Creature) -> dict[str, object]:
    source = {"source": creature.source} if creature.source else {}
    return {**creature.data, **source, "left_out": list(creature.left_out)}


def creatures(
    file: CreatureFile = None, name: Name = "", cr: Ratings = "", kind: Kind = "", as_json: Json = False
) -> None:
    """Look up the bestiary, or show what is read from a file of monsters or characters."""
    importer = next((each for ruleset in rulesets() for each in ruleset.muster.importers), None)
    if importer is None:
        raise BadInput("No ruleset that is installed has creatures.")
    found = _found(importer, file)
    chosen = matching(found.creatures, name, kind, cr)
    if as_json:
        skipped = [{"name": record, "why": why} for record, why in found.skipped]
        return print_json({"creatures": [_as_json(creature) for creature in chosen], "skipped": skipped})
    if not chosen:
        typer.echo("No creature matches.")
    elif len(chosen) > MOST_IN_FULL:
        rows = [(each.name, each.summary, each.source, " ".join(each.left_out)) for each in chosen]
        print_table(("Name", "What it is", "From", "Left out"), rows)
    else:
        for creature in chosen:
            _print_in_full(importer, creature)
    for record, why in found.skipped:
        typer.echo(f"Skipped {record}: {why}")
    return None
