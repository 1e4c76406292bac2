"""The tutorial's game, really installed, in a folder that only these tests' own processes can see."""

import json
import re
import shlex
from pathlib import Path

import pytest

from tests.helpers import SKIRMISH, python

TUTORIAL = (Path(__file__).parents[2] / "docs/tutorial.md").read_text("utf-8")


def test_the_tutorial_is_the_whole_package_and_is_short():
    shown = dict(re.findall(r"^```\w+ (\S+\.\w+)\n(.*?)^```", TUTORIAL, re.S | re.M))
    files = [path for path in SKIRMISH.rglob("*") if path.suffix in (".py", ".toml", ".yaml")]
    assert shown == {path.relative_to(SKIRMISH).as_posix(): path.read_text("utf-8") for path in files}
    code = "".join(text for name, text in shown.items() if name.endswith(".py"))
    assert len(code.splitlines()) < 300
    assert set(re.findall(r"^(?:from|import) (wartable\S*)", code, re.M)) == {"wartable.kit"}


@pytest.mark.slow
def test_the_tutorials_commands(with_skirmish):
    commands = re.findall(r"^\$ wartable (.+)", TUTORIAL, re.M)
    listed, odds, forecast = (json.loads(python("-m", "wartable", *shlex.split(line), "--json")) for line in commands)
    assert {"name": "skirmish", "title": "Skirmish", "examples": ["skirmish"]} in listed["rulesets"]
    assert (odds["hit"], odds["mean"]) == (0.55, 0.55 * 6.5)  # +4 against 14, for d8 + 2
    assert "--jobs 2" in commands[2]
    assert all(side["win"] > 0.35 for side in forecast["sides"])


@pytest.mark.slow
def test_it_passes_the_checks(with_skirmish):
    python("-c", re.search(r"^```python test\n(.*?)^```", TUTORIAL, re.S | re.M)[1])


@pytest.mark.slow
def test_it_gets_a_story_from_the_core(with_skirmish, tmp_path):
    story = """
objectives: [{name: Hold out, side: The Watch, when: {after: 1}}]
events: [{name: Dogs off, when: {at: 1}, say: A horn sounds., then: [{withdraw: War Hounds}, {arrive: Bog Troll}]}]
"""
    (tmp_path / "story.yaml").write_text(
        (SKIRMISH / "skirmish/prepare/examples/skirmish.yaml").read_text("utf-8") + story
    )
    played = json.loads(python("-m", "wartable", "play", str(tmp_path / "story.yaml"), "--seed", "1", "--json"))
    log = " ".join(entry["text"] for entry in played["log"])
    assert "A horn sounds. War Hounds withdrew. Bog Troll took the field." in log
    assert (played["winner"], log.count("War Hounds"), "Round 2" in log) == ("The Watch", 1, False)
