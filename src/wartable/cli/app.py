"""The `wartable` command. Heavy modules are imported by the command that needs them."""

import sys
from io import TextIOWrapper

import typer

from wartable.cli import fighting, forecasting, preparing
from wartable.cli.common import refusing
from wartable.cli.fighting import PORT, Data, Lan, NoBrowser, Port, PublicUrl, Webhook

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def main(
    context: typer.Context,
    port: Port = PORT,
    data: Data = None,
    lan: Lan = False,
    public_url: PublicUrl = None,
    webhook: Webhook = None,
    no_browser: NoBrowser = False,
) -> None:
    """Prepare, balance and run mass battles. With no command, open the table."""
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Windows writes to a file in a code page that lacks most letters
    if context.invoked_subcommand is None:
        refusing(fighting.serve)(port, data, lan, public_url, webhook, no_browser)
    elif (port, data, lan, public_url, webhook, no_browser) != (PORT, None, False, None, None, False):
        context.fail("Put the options after the command.")


app.command()(refusing(fighting.serve))
app.command()(refusing(preparing.quick))
app.command()(refusing(preparing.check))
app.command("import")(refusing(preparing.import_file))
app.command()(refusing(preparing.cards))
app.command()(refusing(preparing.creatures))
app.command("rulesets")(preparing.list_rulesets)
app.command()(refusing(fighting.play))
app.command()(refusing(fighting.odds))
app.command()(refusing(forecasting.forecast))
app.command()(refusing(forecasting.balance))
