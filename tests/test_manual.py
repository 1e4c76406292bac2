"""The manual's commands, programs and scenarios run, and its links lead somewhere."""

import re
import shlex
from pathlib import Path

import pytest
from typer.testing import CliRunner

from tests.server import KEY, Server
from wartable.cli.app import app
from wartable.exchange.scenarios import from_bytes

ROOT = Path(__file__).parents[1]
PAGES = {
    str(path.relative_to(ROOT)): path.read_text("utf-8")
    for path in sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
}


def blocks(language, having=""):
    return [
        pytest.param(block, id=f"{page}-{number}")
        for page, text in PAGES.items()
        for number, block in enumerate(re.findall(rf"^```{language}\n(.*?)^```", text, re.S | re.M))
        if re.search(having, block, re.M)
    ]


@pytest.mark.parametrize("block", blocks("sh", "^wartable "))
@pytest.mark.slow
def test_commands(block, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in block.splitlines():
        result = CliRunner().invoke(app, shlex.split(line, comments=True)[1:])
        assert result.exit_code == 0, f"{line}\n{result.output}"


@pytest.mark.parametrize("block", blocks("python"))
@pytest.mark.slow
def test_programs(block, tmp_path, monkeypatch, capsys):
    if "8765" in block:
        monkeypatch.setenv("WARTABLE_KEY", KEY)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        with Server(tmp_path) as server:
            exec(block.replace("8765", str(server.port)), {})
    else:
        exec(block, {})
    assert capsys.readouterr().out


@pytest.mark.parametrize("block", blocks("yaml", "^ruleset:"))
def test_scenarios(block):
    assert from_bytes(block.encode()).start(seed=1).legal_orders


@pytest.mark.parametrize("page", PAGES)
def test_links(page):
    links = re.findall(r"]\((?!https:)([^)#]+)", PAGES[page])
    assert [link for link in links if not (ROOT / page).parent.joinpath(link).exists()] == []
