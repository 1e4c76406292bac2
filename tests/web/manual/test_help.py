"""The manual as the table serves it, and every way into it. A renamed heading fails here."""

import re
from urllib.parse import urljoin

import pytest

from tests.web.playing import Played, written
from wartable.core.contract.registry import rulesets
from wartable.exchange.scenarios import example
from wartable.web.frame.rendering import WEB
from wartable.web.manual.pages import chapters, pictures, rule_link, terms_of

OURS = [ruleset for ruleset in rulesets() if ruleset.package.startswith("wartable.")]


def leads_somewhere(address):
    name, _, anchor = address.removeprefix("/manual/").partition("#")
    if name in chapters():
        return not anchor or f'id="{anchor}"' in chapters()[name].html
    return address == "/manual/" or name in pictures()


@pytest.mark.parametrize("name", chapters())
def test_every_link_and_picture_of_a_page_is_served(gm, name):
    page = gm.get(f"/manual/{name}").text
    article = page[page.index("<article>") : page.index("</article>")]
    links = [urljoin(f"/manual/{name}", link) for link in re.findall(r'(?:href|src)="(?!https:)([^"]*)"', article)]
    assert [link for link in links if not leads_somewhere(link)] == []
    assert f'href="/manual/{name}"' in gm.get("/manual/").text


def test_every_pages_help_leads_to_a_heading():
    templates = [file.read_text("utf-8") for file in WEB.rglob("*.html")]
    sections = re.findall(r"{% block help %}(.*?){% endblock %}", "".join(templates))
    assert len(sections) > 15
    assert [section for section in sections if not leads_somewhere(f"/manual/{section}")] == []


def test_every_page_names_its_part_of_the_manual():
    templates = {file.name: file.read_text("utf-8") for file in WEB.rglob("*.html")}
    without = {name for name, text in templates.items() if 'extends "base.html"' in text and "block help" not in text}
    lead_to_the_contents = {"refusal.html"}
    assert without == lead_to_the_contents | {"battle.html", "loose.html", "stage.html"}  # its own; a frame; no links


@pytest.mark.parametrize("ruleset", OURS, ids=lambda ruleset: ruleset.name)
def test_every_rules_name_leads_to_a_heading(gm, ruleset):
    terms = terms_of(ruleset)
    assert [part for part in (terms.board, *terms.sections) if not leads_somewhere(terms.address(part))] == []
    battle = Played(gm, example(next(iter(ruleset.examples))).spec.written())
    board, log = gm.get(battle.page).text.split('id="log"')
    assert f'href="{terms.address(terms.board)}"' in board
    assert 'class="rule"' in board
    assert 'class="rule"' in log


def test_a_users_name_is_never_linked(gm):
    scenario = written("mirror")
    scenario["sides"][0]["units"][0]["name"] = "Morale"
    scenario["sides"][1]["units"][0]["name"] = "Diminished Attack"
    battle = Played(gm, scenario)
    battle.give()
    linked = set(re.findall(r'class="rule"[^>]*>([^<]*)', gm.get(battle.page).text))
    assert "Attack" in linked
    assert not linked & {"Morale", "Diminished", "Diminished Attack"}


def test_a_label_that_holds_a_name_stays_text():
    assert rule_link(OURS[0], "Engaged with <b>").endswith(">Engaged with &lt;b&gt;</a>")


def test_a_player_reads_the_manual_and_nothing_beside_it(app, gm):
    player = Played(gm).player(app, side="East")
    assert f'href="{player.home}">Your seat' in player.get("/manual/table").text
    assert player.get("/manual/pictures/table.webp").headers["content-type"] == "image/webp"
    assert player.get("/manual/..%2FREADME").status_code == 404
