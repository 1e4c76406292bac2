import re
from pathlib import Path

from tests.kit import moat
from wartable import kit
from wartable.testing import check_ruleset

MOAT = Path(moat.__file__)
MANUAL = (Path(__file__).parents[2] / "docs/api.md").read_text("utf-8")


def test_the_promised_names_are_those_that_the_manual_shows():
    promised, _ = Path(kit.__file__).read_text("utf-8").split("# Not yet promised")
    table = MANUAL.split("`wartable.kit` has")[1].split("\n\n")[0]
    shown = set(re.findall(r"`(\w+)`", table)) - {"end_round"}  # a method
    assert set(re.findall(r'"(\w+)",', promised)) == shown | {"ON_CUE"}  # which the tutorial shows


def test_a_game_with_a_map_needs_only_the_kit_and_passes_the_checks():
    assert re.findall(r"^(?:from|import) wartable.*", MOAT.read_text("utf-8"), re.M) == ["from wartable import kit"]
    check_ruleset(moat.RULESET, MOAT.with_name("moat.yaml"))
