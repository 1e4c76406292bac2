"""No test can roll unseeded dice: every generator is given a seed, and a new seed is `WARTABLE_SEED`."""

import ast
import os
from pathlib import Path

import pytest

import wartable
from tests.helpers import python
from wartable.core.battle.battle import new_seed

ROOT = Path(__file__).parents[1]
# Keys and ids are no dice, and must never follow from a seed.
ALLOWED = {"random.Random", "secrets.token_hex", "secrets.token_urlsafe", "secrets.compare_digest"}


def chances_taken(source):
    tree = ast.parse(source)
    modules = {
        name.asname or name.name: name.name
        for node in ast.walk(tree)
        if isinstance(node, ast.Import)
        for name in node.names
    }
    used = []
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom):
            used += [f"{node.module}.{name.name}" for name in node.names]
        elif isinstance(node, ast.Attribute) and isinstance(node.value, ast.Name) and node.value.id in modules:
            used.append(f"{modules[node.value.id]}.{node.attr}")
        elif isinstance(node, ast.Call) and ast.unparse(node).endswith(("Random()", "Random(None)", ".seed()")):
            used.append("random.Random with no seed")
    sources = ("random.", "secrets.", "os.urandom", "numpy.random")
    return [name for name in used if name.startswith(sources) and name not in ALLOWED]


@pytest.mark.parametrize(
    "source",
    ["import random as r; r.choice([1])", "from random import Random; Random()", "from secrets import randbelow"],
)
def test_unseeded_chance_is_found(source):
    assert chances_taken(source)


def test_only_a_new_seed_is_left_to_chance():
    files = [file for folder in ("src", "tests", "examples", "benchmarks") for file in (ROOT / folder).rglob("*.py")]
    found = [(file.name, name) for file in files for name in chances_taken(file.read_text("utf-8"))]
    assert found == [("battle.py", "secrets.randbits")]


def test_a_battle_with_no_seed_rolls_alike_here_and_in_any_process_that_a_test_starts():
    fight = "import wartable; print(ascii(wartable.load('toll-tower').start().log))"
    assert python("-c", fight).strip() == ascii(wartable.load("toll-tower").start(int(os.environ["WARTABLE_SEED"])).log)


def test_at_a_real_table_each_seed_is_new(monkeypatch):
    monkeypatch.delenv("WARTABLE_SEED")
    assert new_seed() != new_seed()
    monkeypatch.setenv("WARTABLE_SEED", "seven")
    with pytest.raises(wartable.BadInput, match="whole number"):
        new_seed()
