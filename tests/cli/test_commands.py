import json
import os
import signal
import subprocess
import sys

import pytest
from typer.testing import CliRunner

import wartable
from tests.analysis.test_balance import ford
from tests.helpers import SCENARIOS, sends_ctrl_c
from wartable.cli.app import app
from wartable.exchange.scenarios import as_yaml

MIRROR = str(SCENARIOS / "mirror.yaml")


def run(*arguments):
    return CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


def reply(*arguments):
    result = run(*arguments, "--json")
    assert (result.exit_code, result.stderr) == (0, "")
    return json.loads(result.stdout)


@pytest.mark.parametrize("example", ["harrow-ford", "greywatch", "salt-road"])
def test_play_tells_the_same_story_for_a_seed(example):
    story = reply("play", example, "--seed", 4)
    assert story["winner"] in [side.name for side in wartable.load(example).spec.sides]
    assert story["log"][-1]["text"] in run("play", example, "--seed", 4).stdout


def test_odds():
    found = reply("odds", MIRROR, "east 1", "West 1")
    # A hit on 10 to 19 gives one Power check, and a 20 gives two; each passes on 10 or more.
    assert (found["hit"], found["mean"]) == pytest.approx((0.55, 0.5 * 0.55 + 0.05 * 1.1))
    assert found["damage"]["2"] == pytest.approx(0.05 * 0.55**2)
    assert "55%" in run("odds", MIRROR, "East 1", "West 1").stdout


def test_forecast_is_the_same_on_any_count_of_jobs():
    asked = ["forecast", MIRROR, "--battles", 12, "--seed", 1, "--tactics", "West=random", "--jobs"]
    one, two = (reply(*asked, jobs) | {"seconds": 0} for jobs in (1, 2))
    assert one == two
    assert [side["tactics"] for side in one["sides"]] == ["steady", "random"]


def test_the_report_is_one_page_with_charts(tmp_path):
    scenario = tmp_path / "war.yaml"
    scenario.write_text(as_yaml(ford()).replace("East Bows", "$弓 <b>$x_"), "utf-8")
    assert "Survives" in run("forecast", scenario, "--battles", 20, "--jobs", 1, "--report", tmp_path / "r.html").stdout
    page = (tmp_path / "r.html").read_text("utf-8")
    assert page.count('src="data:image/svg+xml') == page.count("src=") == page.count("If careless") == 2
    assert "$弓 &lt;b&gt;$x_" in page


def test_balance_writes_a_scenario(tmp_path):
    (tmp_path / "war.yaml").write_text(as_yaml(ford()))
    asked = ["--side", "East", "--win", 50, "--seed", 1, "--jobs", 1, "-o", tmp_path / "out.yaml"]
    found = reply("balance", tmp_path / "war.yaml", *asked)
    assert (found["changes"], found["win"]) == ([], pytest.approx(0.5, abs=0.05))
    assert wartable.load(tmp_path / "out.yaml").spec == ford().spec


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (["play", "nowhere.yaml"], "nowhere.yaml: There is no such file"),
        (["odds", MIRROR, "East 1", "Wets 1"], "Did you mean 'West 1'"),
        (["odds", MIRROR, "East 1", "West 1", "--attack", "sneak"], "'charge' or 'ranged'"),
        (["forecast", MIRROR, "--battles", 0], "at least 1"),
        (["forecast", MIRROR, "--jobs", 0], "at least 1"),
        (["forecast", MIRROR, "--tactics", "random"], "SIDE=NAME"),
        (["balance", MIRROR, "--side", "East", "--win", 100], "1 to 99"),
    ],
)
def test_bad_input_exits_2(arguments, reason):
    result = run(*arguments, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert reason in result.stderr


@pytest.mark.slow
@sends_ctrl_c
def test_ctrl_c_stops_a_forecast_with_what_it_has():
    terminal, its_end = os.openpty()
    command = [sys.executable, "-m", "wartable", "forecast", MIRROR, "--battles", "10000000", "--jobs", "2", "--json"]
    process = subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=its_end,
        env={**os.environ, "TERM": "xterm"},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(its_end)
    while b"Fighting" not in os.read(terminal, 4096):
        pass
    os.killpg(process.pid, signal.SIGINT)
    assert 0 < json.loads(process.communicate()[0])["battles"] < 10_000_000
    assert process.returncode == 0
    os.close(terminal)
