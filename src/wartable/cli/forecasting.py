"""`forecast` and `balance`."""

import sys
from collections.abc import Callable, Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import Console
from rich.progress import Progress

import wartable
from wartable.analysis.balance import Aim, balancing
from wartable.analysis.forecast import Forecast, forecasting
from wartable.analysis.trials import SECONDS_A_DECISION
from wartable.analysis.workers import AnyWorkers, WorkerDied, workers
from wartable.cli.common import File, Json, Seed, print_json, print_table, write_file
from wartable.core.battle.battle import new_seed
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.faults import BadInput
from wartable.core.words import counted, percent
from wartable.exchange.scenarios import as_yaml

T = TypeVar("T")
Jobs = Annotated[int | None, typer.Option(help="How many cores to use.", show_default="all")]


def _follow(work: Callable[[AnyWorkers], Iterator[tuple[float | str, T | None]]], jobs: int | None) -> T:
    """Shows the progress on a terminal, and gives the last result: after Ctrl-C, the one so far."""
    result = None
    progress = Progress(console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty())
    try:
        # The workers are forked by the first step, before the progress bar has a thread.
        with workers(jobs) as pool:
            task = progress.add_task("Fighting", total=None)
            for stage, result in work(pool):  # noqa: B007
                progress.start()
                if isinstance(stage, str):
                    progress.update(task, description=stage)
                else:
                    progress.update(task, total=1, completed=stage)
    except KeyboardInterrupt:
        typer.echo("Stopped early." + (" This is the result so far." if result else ""), err=True)
    except WorkerDied as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None
    finally:
        if progress.live.is_started:
            progress.stop()
    if result is None:
        raise typer.Exit(130)
    return result


def _time_at_the_table(minutes: float) -> str:
    return (
        f"It takes about {counted(round(minutes), 'minute')} at the table, at {SECONDS_A_DECISION} seconds a decision."
    )


def _print_forecast(found: Forecast, ruleset: AnyRuleset) -> None:
    for reason in found.reasons:
        typer.echo(reason)
    rows = [(side.name, side.tactics, percent(side.win), f"{side.low:.1%} to {side.high:.1%}") for side in found.sides]
    print_table(["Side", "Tactics", "Wins", "95% interval"], [*rows, ("Draw", "", percent(found.draw), "")])
    if objectives := [(each.name, each.side, percent(each.chance)) for each in found.objectives]:
        print_table(["Objective", "Side", "Met"], objectives)
    units = [
        (unit.name, unit.side, percent(unit.survives), f"{unit.losses:.1f}", f"{unit.damage:.1f}")
        for unit in found.units
        if not unit.character
    ]
    print_table(["Unit", "Side", "Survives", f"Loses ({ruleset.harm})", "Deals"], units)
    if risks := [(unit.name, unit.side, percent(1 - unit.survives)) for unit in found.units if unit.character]:
        print_table(["Character", "Side", "Risk of falling"], risks)
    typer.echo(
        f"It ends in {ruleset.clock} {found.length:.0f} on average, and {found.usual_length(ruleset.clock)}. "
        f"From {found.battles:,} battles, with --seed {found.seed}."
    )
    typer.echo("\n".join([_time_at_the_table(found.minutes), *found.ignored]))


def forecast(
    file: File,
    battles: Annotated[
        int | None, typer.Option(help="How many to fight; with --within, at most.", show_default="1000")
    ] = None,
    within: Annotated[
        float | None, typer.Option(metavar="POINTS", help="Fight until each chance is known this closely.")
    ] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    tactics: Annotated[
        list[str] | None, typer.Option(metavar="SIDE=NAME", help="steady (the default), cunning, careless or random.")
    ] = None,
    report: Annotated[Path | None, typer.Option(metavar="OUT.html", help="Also write a page with charts.")] = None,
    as_json: Json = False,
) -> None:
    """Fight a battle many times, and say how it will go."""
    scenario = wartable.load(file)
    if odd := [given for given in tactics or [] if "=" not in given]:
        raise BadInput(f"Write tactics as SIDE=NAME, such as '{scenario.spec.sides[0].name}=careless', not '{odd[0]}'.")
    by_side = {side: name for side, _, name in (given.rpartition("=") for given in tactics or [])}
    ruleset, state = scenario.ruleset, scenario.drawn_up()
    found: Forecast = _follow(
        lambda pool: forecasting(
            ruleset, state, battles, new_seed(seed), by_side, pool, within=within, with_range=bool(report)
        ),
        jobs,
    )
    if as_json:
        print_json(asdict(found))
    else:
        _print_forecast(found, ruleset)
    if report:
        from wartable.web.forecast.report import TablePace, report_page

        write_file(report, report_page(scenario.name, ruleset, found, TablePace()).encode())


def _percent(typed: str | float) -> float:
    try:
        return float(str(typed).removesuffix("%"))
    except ValueError:
        raise typer.BadParameter(f"'{typed}' is not a number from 1 to 99.") from None


def balance(
    file: File,
    side: Annotated[str, typer.Option(help="The side whose chance you name. The other one is changed.")],
    win: Annotated[float, typer.Option(parser=_percent, metavar="PERCENT", help="Its chance to win.")] = 50,
    minutes: Annotated[
        float | None, typer.Option(help="First set where each army breaks, so that it takes no longer than this.")
    ] = None,
    lock: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="A unit or a countdown that must not change.")
    ] = None,
    out: Annotated[Path | None, typer.Option("--out", "-o", metavar="OUT.yaml", help="Write the result here.")] = None,
    seed: Seed = None,
    jobs: Jobs = None,
    as_json: Json = False,
) -> None:
    """Change the other side until this one wins so often."""
    scenario = wartable.load(file)
    aim = Aim(side, win, minutes, lock or ())
    found = _follow(lambda pool: balancing(scenario, aim, new_seed(seed), pool), jobs)
    if as_json:
        print_json({key: value for key, value in vars(found).items() if key != "scenario"})
    else:
        typer.echo("\n".join(f"- {change}" for change in found.changes) or "No change.")
        typer.echo(f"{found.side} then wins {percent(found.win)} of {found.battles:,} fresh battles.")
        if not found.reached:
            typer.echo("\n".join([f"That is the nearest to {win:g}% that was found.", *found.reasons]))
        typer.echo(_time_at_the_table(found.minutes))
        if not found.fits:
            typer.echo(f"It could not be fitted to {minutes:g} minutes. Try fewer units, or a time limit.")
    if out:
        write_file(out, as_yaml(found.scenario).encode())
