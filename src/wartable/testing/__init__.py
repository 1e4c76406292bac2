"""Puts any ruleset through the checks that ours pass. `check_ruleset` is public, and needs no test framework."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wartable.core.defaults import nothing
from wartable.core.ruleset import AnyRuleset
from wartable.core.validation import validate
from wartable.files.yaml_text import Document
from wartable.testing import at_the_table, in_a_forecast, secrets, signals
from wartable.testing.subject import Subject, require

__all__ = ["check_ruleset"]

_CHECKS = (
    in_a_forecast.the_tactics_give_legal_orders_to_the_end,
    in_a_forecast.a_random_battle_ends,
    in_a_forecast.looking_changes_nothing_and_shows_no_reserve,
    secrets.the_tactics_know_no_secret,
    in_a_forecast.the_odds_agree_with_sampling,
    at_the_table.a_scenario_is_written_as_it_was_read,
    at_the_table.listed_orders_can_be_given_undone_and_saved,
    in_a_forecast.a_saved_state_fights_on_like_the_live_one,
    at_the_table.the_battle_survives_any_override,
    signals.the_signals_agree_with_the_standings,
)


def check_ruleset(
    ruleset: AnyRuleset, *files: str | os.PathLike[str], invariants: Callable[[Any], object] = nothing
) -> None:
    """Fights each scenario file, or else each of the ruleset's examples, and raises AssertionError at the first fault.

    `invariants` is given the state after each order, to assert what must always hold.
    """
    paths = [Path(file) for file in files] or list(ruleset.examples.values())
    require(paths, "The ruleset has no example in `prepare/examples/`. Add one, or name a scenario file.")
    for path in paths:
        spec, _ = validate(ruleset, Document(path.read_bytes()).data)
        for check in _CHECKS:
            try:
                check(Subject(ruleset, spec, invariants))
            except Exception as error:
                error.add_note(f"Found in {path.name}, while checking that {check.__name__.replace('_', ' ')}.")
                raise
