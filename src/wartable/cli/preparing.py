"""The commands for preparing a battle."""

from collections.abc import Container, Iterable
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

import wartable
from wartable.analysis.dead_ends import dead_end_warnings
from wartable.analysis.forecast import side_number
from wartable.cli.common import Json, print_json, print_table, write_file
from wartable.core.battle.battle import Scenario
from wartable.core.contract.creatures import Creature, Found, editions_of, matching
from wartable.core.contract.muster import Importer
from wartable.core.contract.registry import broken_rulesets, ruleset_named, rulesets
from wartable.core.faults import BadInput, Fault
from wartable.core.words import counted, find, listed, unknown
from wartable.exchange.scenarios import as_yaml, examples, read_bytes
from wartable.exchange.words.armies import scale_in_words, scale_of
from wartable.exchange.words.battles import SITUATIONS, USUAL_MINUTES
from wartable.exchange.words.party import character_in

if TYPE_CHECKING:
    from wartable.exchange.imports import Imported

# `quick`, `check`, `import`, `cards` and `rulesets`.


AnyFile = Annotated[
    str, typer.Argument(metavar="FILE", help="A scenario, a spreadsheet, or the name of a bundled example.")
]
ScenarioOut = Annotated[Path, typer.Option("-o", "--out", metavar="OUT.yaml", help="The scenario to write.")]
Force = Annotated[bool, typer.Option("--force", help="Replace OUT.yaml if it is there.")]
RulesetName = Annotated[
    str | None, typer.Option("--ruleset", metavar="R", help="A spreadsheet's ruleset, if its columns leave a doubt.")
]


def _content(file: str) -> bytes:
    from wartable.exchange.maps import MOST_MAP_BYTES

    example = None if Path(file).is_file() else find(file, examples())
    return read_bytes(examples()[example] if example else Path(file), MOST_MAP_BYTES)


def _opened(file: str, ruleset: str | None) -> tuple[Scenario, list[Fault], list[str]]:
    """A scenario or a spreadsheet, its warnings, and the names of units that only stand in for a second army."""
    if not Path(file).is_file() or file.lower().endswith((".yaml", ".yml", ".json")):
        scenario = wartable.load(file)
        if ruleset and ruleset_named(ruleset) is not scenario.ruleset:
            raise BadInput([Fault((), f"This is a scenario of {scenario.ruleset.name}, not {ruleset}.", file=file)])
        return scenario, list(scenario.warnings), []
    from wartable.exchange import imports

    raw = _content(file)
    if imports.kind_of(raw, file) in ("map", "picture"):
        raise BadInput(
            [Fault((), "This is a map, and has no units. `wartable import` makes it a scenario.", file=file)]
        )
    imported = imports.new_draft(raw, file, ruleset)
    scenario, stand_ins = imports.with_stand_ins(imported)
    return scenario, imported.faults, stand_ins


def _warn(warnings: Iterable[object]) -> None:
    for warning in warnings:
        typer.echo(f"Warning: {warning}")


def _print_units(scenario: Scenario, left_out: Container[str] = ()) -> None:
    for side in scenario.spec.sides:
        cards = [scenario.ruleset.muster.card(scenario.spec, unit) for unit in side.units]
        rows = [
            (card.name, card.described, ", ".join(" ".join(stat) for stat in card.blocks[0].stats), card.price)
            for card in cards
            if card.name not in left_out
        ]
        if rows:
            print_table(["Unit", "Kind", "Numbers", "Cost"], rows, side.name)


def _refuse_to_replace(out: Path, force: bool) -> None:
    if out.is_file() and out.stat().st_size and not force:
        raise BadInput(f"{out} is already there. Give another name, or add --force to replace it.")


def quick(
    ours: Annotated[str, typer.Argument(metavar="OURS", help="The players' army: '300 militia, 40 knights'.")],
    theirs: Annotated[str, typer.Argument(metavar="THEIRS", help="The enemy: '900 orcs and a dragon'.")],
    out: ScenarioOut,
    ruleset: Annotated[str | None, typer.Option(metavar="R", help="The game. Left out, the first listed.")] = None,
    party: Annotated[str, typer.Option(metavar="PCS", help="Such as 'Odo fighter 7, Lark wizard 7'.")] = "",
    minutes: Annotated[float, typer.Option(metavar="N", help="The time to hand.")] = USUAL_MINUTES,
    fight: Annotated[str, typer.Option(metavar="KIND", help=f"One of: {', '.join(SITUATIONS)}.")] = "open field",
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Make a scenario from each army in plain words."""
    scenario = wartable.quick(ours, theirs, ruleset, party, minutes, fight)
    _refuse_to_replace(out, force)
    write_file(out, as_yaml(scenario).encode())
    scale = scale_in_words(scenario.ruleset, scale_of(scenario.spec))
    if as_json:
        return print_json({"written": [str(out)], "scale": scale, "warnings": list(map(str, scenario.warnings))})
    _print_units(scenario)
    typer.echo(scale)
    _warn(scenario.warnings)
    return typer.echo(f"Wrote {out}.")


def check(file: AnyFile, ruleset: RulesetName = None, as_json: Json = False) -> None:
    """Look for faults in a scenario or a spreadsheet, and show its units."""
    scenario, faults, stand_ins = _opened(file, ruleset)
    hopeless = [] if stand_ins else dead_end_warnings(scenario.ruleset, scenario.spec)
    warnings = [str(fault) for fault in (*faults, *hopeless)]
    if as_json:
        units = [unit for unit in scenario.units if unit["name"] not in stand_ins]
        return print_json(
            {"name": scenario.name, "ruleset": scenario.ruleset.name, "units": units, "warnings": warnings}
        )
    _print_units(scenario, stand_ins)
    _warn(warnings)
    if stand_ins:
        return typer.echo("This is one army. `wartable import` with --into adds it to a scenario.")
    return typer.echo(f"{scenario.name} is ready to fight.")


def _added(file: str, into: str, side: str | None) -> "Imported":
    from wartable.exchange import imports

    spec = wartable.load(into).spec
    number = side_number(tuple(each.name for each in spec.sides), side) if side else None
    return imports.add_to(spec.written(), _content(file), file, number)


def import_file(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A spreadsheet, a Universal VTT map or a picture.")],
    out: ScenarioOut,
    ruleset: RulesetName = None,
    into: Annotated[
        str | None, typer.Option(metavar="SCENARIO", help="Add the file to a copy of this, or update its units.")
    ] = None,
    side: Annotated[str | None, typer.Option(metavar="NAME", help="With --into, the side that one army joins.")] = None,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Turn a spreadsheet or a map into a scenario."""
    from wartable.exchange import imports

    if side and not into:
        raise BadInput("--side names a side of the scenario given with --into.")
    imported = _added(file, into, side) if into else imports.new_draft(_content(file), file, ruleset)
    scenario, stand_ins = imports.with_stand_ins(imported)
    _refuse_to_replace(out, force)
    warnings = [str(fault) for fault in imported.faults]
    if stand_ins:
        warnings.append(f"A side cannot be empty, so the scenario was given {listed(stand_ins)} to start from.")
    written = [str(out)]
    if imported.picture:
        write_file(picture := out.parent / imported.picture.name, imported.picture.content)
        written.append(str(picture))
    write_file(out, as_yaml(scenario).encode())
    if as_json:
        return print_json({"written": written, "changes": imported.changes, "warnings": warnings})
    for change in imported.changes:
        typer.echo(change)
    _warn(warnings)
    return typer.echo(f"Wrote {listed(written)}.")


def cards(
    file: AnyFile,
    out: Annotated[Path, typer.Option("-o", "--out", metavar="OUT.pdf", help="The PDF, or with --unit the PNG.")],
    paper: Annotated[str, typer.Option(metavar="a4|letter")] = "a4",
    unit: Annotated[str | None, typer.Option(metavar="NAME", help="Only this unit's card.")] = None,
    ruleset: RulesetName = None,
    as_json: Json = False,
) -> None:
    """Print the cards, several to a page, with cut marks."""
    from wartable.exchange.printing import press as printing

    if out.suffix.lower() not in (".pdf", ".png") and out.is_file() and out.stat().st_size:
        raise BadInput(f"{out} is not a PDF or a PNG, and is left as it is. Give another name.")
    scenario, faults, stand_ins = _opened(file, ruleset)
    deck = [printed for printed in printing.deck(scenario) if printed.card.name not in stand_ins]
    deck = [printing.card_named(deck, unit)] if unit else deck
    if out.suffix.lower() != ".png":
        write_file(out, printing.as_pdf(deck, scenario.name, paper))
    elif unit:
        write_file(out, printing.as_png(deck[0]))
    else:
        raise BadInput("A PNG holds one card. Name it with --unit.")
    warnings = [*map(str, faults), *printing.unprintable(deck)]
    if as_json:
        return print_json({"written": [str(out)], "cards": len(deck), "warnings": warnings})
    _warn(warnings)
    return typer.echo(f"Wrote {counted(len(deck), 'card')} to {out}.")


def list_rulesets(as_json: Json = False) -> None:
    """List the games that are installed, and their examples."""
    if as_json:
        installed = [{"name": each.name, "title": each.title, "examples": list(each.examples)} for each in rulesets()]
        return print_json({"rulesets": installed, "broken": broken_rulesets()})
    rows = [(each.name, each.title, ", ".join(each.examples)) for each in rulesets()]
    print_table(["Ruleset", "Game", "Examples"], rows)
    return _warn(broken_rulesets())


# `creatures`.


MOST_BYTES = 64 * 1024 * 1024  # an importer has a lower limit of its own, and names it
MOST_IN_FULL = 8  # more than a party are listed in a table

CreatureFile = Annotated[
    Path | None, typer.Argument(metavar="[FILE]", help="Monsters or characters. Left out, the bundled bestiary.")
]
Name = Annotated[str, typer.Option("--name", metavar="NAME", help="Only those with these words in their name.")]
Kind = Annotated[str, typer.Option("--type", metavar="TYPE", help="Only those of a type, such as undead.")]
Edition = Annotated[str, typer.Option("--edition", metavar="5.1", help="Only those of SRD 5.1, or of SRD 5.2.")]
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


def _hero_of_class(calling: str, level: str) -> Found:
    for ruleset in rulesets():
        if (levy := ruleset.muster.levy) and levy.classes and levy.classes.sheet:
            row = {"name": calling.title(), "class": calling, "level": level}
            return Found([levy.classes.sheet(character_in(row, levy.classes))])
    raise BadInput("No ruleset that is installed has stat blocks for its classes.")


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
    return {**creature.data, **source, "left_out": list(creature.left_out), "to_look_at": list(creature.to_look_at)}


def creatures(
    file: CreatureFile = None,
    name: Name = "",
    cr: Ratings = "",
    kind: Kind = "",
    edition: Edition = "",
    calling: Annotated[str, typer.Option("--class", metavar="CLASS", help="A hero of this class, instead.")] = "",
    level: Annotated[str, typer.Option(metavar="N", help="That hero's level.")] = "",
    as_json: Json = False,
) -> None:
    """Look up the bestiary or a class, or show what is read from a file of monsters or characters."""
    importer = next((each for ruleset in rulesets() for each in ruleset.muster.importers), None)
    if importer is None:
        raise BadInput("No ruleset that is installed has creatures.")
    if (calling or level) and (file or name or cr or kind or edition or not (calling and level)):
        raise BadInput("Give --class and --level together, and with no file and no other filter.")
    found = _hero_of_class(calling, level) if calling else _found(importer, file)
    editions = editions_of(found.creatures)
    if edition and not any(each.endswith(edition) for each in editions):
        raise BadInput(unknown("edition", edition, editions) if editions else "Only the bestiary has editions.")
    chosen = [each for each in matching(found.creatures, name, kind, cr) if each.source.endswith(edition)]
    if as_json:
        skipped = [{"name": record, "why": why} for record, why in found.skipped]
        creatures = [_as_json(creature) for creature in chosen]
        return print_json({"creatures": creatures, "skipped": skipped, "passed_over": found.passed_over})
    if not chosen:
        typer.echo("No creature matches.")
    elif len(chosen) > MOST_IN_FULL:
        rows = [(each.name, each.summary, each.source, " ".join(each.to_look_at)) for each in chosen]
        print_table(("Name", "What it is", "From", "To look at"), rows)
    else:
        for creature in chosen:
            _print_in_full(importer, creature)
    for record, why in found.skipped:
        typer.echo(f"Skipped {record}: {why}")
    if found.passed_over:
        typer.echo(found.passed_over)
    return None
