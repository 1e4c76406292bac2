"""`serve`, `play` and `odds`."""

from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

import wartable
from wartable.cli.common import File, Json, Seed, print_json, print_table
from wartable.core.battle.battle import Battle, new_seed
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.state.seats import GM
from wartable.core.words import percent

PORT = 8765
Port = Annotated[int, typer.Option(min=0, max=65535)]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Where to save, if not in your data folder.")]
Lan = Annotated[bool, typer.Option("--lan", help="Start open to the phones on this network.")]
PublicUrl = Annotated[str | None, typer.Option(metavar="URL", help="The HTTPS address of a tunnel to this table.")]
Webhook = Annotated[str | None, typer.Option(metavar="URL", help="Post the open log of every battle to this webhook.")]
NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the link.")]


def serve(
    port: Port = PORT,
    data: Data = None,
    lan: Lan = False,
    public_url: PublicUrl = None,
    webhook: Webhook = None,
    no_browser: NoBrowser = False,
) -> None:
    """Open the table in the browser."""
    from wartable.web import opening as server

    server.serve(port, data, lan, public_url, webhook, not no_browser)


def _fight(referee: Referee) -> None:
    for order in ("hand over", "call"):
        if not referee.state.outcome:
            referee.give({"do": order})


class _Teller:
    """Prints each order as it is given, since a large battle takes a while. It never tells a referee to stop."""

    def __init__(self, referee: Referee) -> None:
        self.referee, self.told = referee, 0

    def __call__(self) -> bool:
        first, self.told = self.told, self.referee.head.at + 1
        for entry in entries(self.referee.history.steps(first, self.referee.head.at), first, GM):
            rolls = "; ".join(roll.brief for roll in entry.rolls)
            if entry.heading:
                typer.secho(f"\n{entry.text}", bold=True)
            elif entry.text != " ".join(entry.changes):  # which would go with the order before
                typer.echo(entry.text + (typer.style(f" ({rolls})", dim=True) if rolls else ""))
        return False


def play(file: File, seed: Seed = None, as_json: Json = False) -> None:
    """Fight a battle automatically, and tell the story."""
    seed = new_seed(seed)
    scenario = wartable.load(file)
    referee = Referee.start(scenario.ruleset, scenario.spec, Head(seed), MemoryHistory())
    if as_json:
        _fight(referee)
        return print_json({"winner": referee.state.winner, "seed": seed, "log": Battle(referee).log})
    referee.enough = teller = _Teller(referee)
    _fight(referee)
    teller()
    return typer.echo(f"\nTo see this battle again, add --seed {seed}")


def odds(
    file: File,
    attacker: str,
    target: str,
    attack: Annotated[str | None, typer.Option(metavar="charge|ranged", help="If not the unit's main attack.")] = None,
    as_json: Json = False,
) -> None:
    """Give the exact odds of one attack."""
    scenario = wartable.load(file)
    found = wartable.odds(scenario, attacker, target, attack)
    if as_json:
        return print_json(asdict(found))
    harm = scenario.ruleset.harm
    typer.echo(f"{attacker} hits {target} {percent(found.hit)} of the time, for {found.mean:.2f} {harm} on average.")
    rows = [(amount, f"{chance:.2%}", "█" * round(chance * 40)) for amount, chance in found.damage.items()]
    return print_table([harm.capitalize(), "Chance", ""], [row for row in rows if row[1] != "0.00%"])
