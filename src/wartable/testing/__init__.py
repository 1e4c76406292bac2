"""Puts any ruleset through the checks that ours pass. `check_ruleset` is public, and needs no test framework."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from wartable.core.contract.defaults import nothing
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.validation import validate
from wartable.exchange.yaml_text import Document
from wartable.testing import checks
from wartable.testing.checks import Subject, require

__all__ = ["check_ruleset"]

_CHECKS = (
    checks.the_tactics_give_legal_orders_to_the_end,
    checks.a_random_battle_ends,
    checks.looking_changes_nothing_and_shows_no_reserve,
    checks.the_tactics_know_no_secret,
    checks.the_odds_agree_with_sampling,
    checks.a_scenario_is_written_as_it_was_read,
    checks.listed_orders_can_be_given_undone_and_saved,
    checks.a_saved_state_fights_on_like_the_live_one,
    checks.the_battle_survives_any_override,
    checks.the_signals_agree_with_the_standings,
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
