"""The `wartable` command. Heavy modules are imported by the command that needs them."""

import typer

from wartable.cli import fighting, forecasting, preparing
from wartable.cli.common import refusing

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def main(context: typer.Context) -> None:
    """Prepare, balance and run mass battles. With no command, open the table."""
    if context.invoked_subcommand is None:
        refusing(fighting.serve)()


app.command()(refusing(fighting.serve))
app.command()(refusing(preparing.check))
app.command("import")(refusing(preparing.import_file))
app.command()(refusing(preparing.cards))
app.command()(refusing(fighting.play))
app.command()(refusing(fighting.odds))
app.command()(refusing(forecasting.forecast))
app.command()(refusing(forecasting.balance))
