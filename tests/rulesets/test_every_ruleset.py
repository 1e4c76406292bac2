"""Our rulesets pass what a plug-in must. Each brings `tests/rulesets/<name>/invariants.py` with `check_invariants`."""

from importlib import import_module

import pytest

import wartable
from tests.helpers import SCENARIOS
from wartable.exchange.scenarios import examples
from wartable.testing import check_ruleset

# Where a test's scenario has an example's name, it is a copy of that example.
FILES = {path.stem: path for path in sorted(SCENARIOS.glob("*.yaml"))} | examples()


@pytest.mark.parametrize("name", FILES)
@pytest.mark.slow
def test_a_ruleset_keeps_the_contract(name):
    ruleset = wartable.load(FILES[name]).ruleset
    invariants = import_module(f"tests.rulesets.{ruleset.name}.invariants").check_invariants
    check_ruleset(ruleset, FILES[name], invariants=invariants)
