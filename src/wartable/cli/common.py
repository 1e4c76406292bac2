"""What the commands share: their arguments, and how they print and refuse."""

import json
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import Annotated, ParamSpec

import typer
from rich import box
from rich.console import Console
from rich.table import Table

from wartable.core.faults import BadInput

P = ParamSpec("P")

File = Annotated[str, typer.Argument(metavar="FILE", help="A scenario, or the name of a bundled example.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object, and nothing else.")]
Seed = Annotated[int | None, typer.Option(help="The same seed rolls the same dice.")]


def refusing(command: Callable[P, None]) -> Callable[P, None]:
    """Bad input lists its faults on standard error and exits 2."""

    @wraps(command)
    def run(*arguments: P.args, **options: P.kwargs) -> None:
        try:
            command(*arguments, **options)
        except BadInput as refusal:
            typer.echo(str(refusal), err=True)
            raise typer.Exit(2) from None

    return run


def print_json(reply: dict[str, object]) -> None:
    typer.echo(json.dumps(reply))


def print_table(headings: Sequence[str], rows: Iterable[Sequence[object]], title: str | None = None) -> None:
    table = Table(
        *headings, title=title, title_justify="left", box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True
    )
    for column in table.columns:
        column.overflow = "fold"
    for row in rows:
        table.add_row(*("" if cell is None else str(cell) for cell in row))
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = 200
    console.print(table)


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
