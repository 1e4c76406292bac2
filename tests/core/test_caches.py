"""A cache never changes an answer: whole battles go the same way with every cache of the rules off."""

import pytest

from tests.helpers import SCENARIOS, python

BATTLES = ("harrow-ford", "barrow-gate", "fickle-traits", "greywatch", "hollow-moor", "salt-road", "hama-terraces")


@pytest.mark.slow
@pytest.mark.parametrize("name", BATTLES)
def test_a_battle_with_overrides_and_undo_goes_the_same_way_without_the_caches(name):
    cached, plain = (
        python(
            "-m", "tests.core.meddling", SCENARIOS / f"{name}.yaml", 4 if name == "fickle-traits" else 2, caches
        ).splitlines()
        for caches in ("on", "off")
    )
    assert all(verb in "".join(cached) for verb in ("'set'", "'bring in'", "undo", "forecast"))
    assert cached == plain
