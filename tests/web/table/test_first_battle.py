import html
import re

import pytest

from tests.campaign.waging import next_scenario
from tests.web.playing import Played
from wartable.core.contract.registry import rulesets
from wartable.exchange.scenarios import example
from wartable.web.table import hints


def shown(client, page):
    found = re.search(r'<section id="hints".*?</section>', client.get(page).text, re.S)
    return html.unescape(found.group()) if found else ""


def test_a_new_gm_is_led_to_one_battle_and_afterwards_sees_their_own(gm):
    assert re.findall(r'value="([^"]*)">Play your first battle', gm.get("/").text) == ["millers-bridge"]
    assert hints.OPENING in shown(gm, gm.post("/battles", data={"example": "millers-bridge"}).url)
    home = gm.get("/").text
    assert "Play your first battle" not in home
    assert home.index("Not begun") < home.index("Fight an example")


@pytest.mark.parametrize("name", ["foray5e", "warfare4e", "exalted2e"])
def test_each_game_has_one_first_battle_whose_hints_name_its_orders(name):
    [ruleset] = [ruleset for ruleset in rulesets() if ruleset.name == name]
    [first] = [example(each).spec for each in ruleset.examples if example(each).spec.hints]
    verbs = ruleset.order_json.json_schema()["discriminator"]["mapping"]
    assert [hint.order for hint in first.hints if hint.order not in verbs] == []


def test_hints_follow_the_battle_on_the_gms_screen_alone(app, gm):
    battle = Played(gm, example("millers-bridge").spec.written())
    player = battle.player(app, side="Village")
    assert "Heroes declare first" in shown(gm, battle.page)
    assert not shown(player, player.home)
    battle.give(next(order for order in battle.now["decision"]["orders"] if order["do"] == "lead"))
    assert "Send a hero after Grask" in shown(gm, battle.page)
    seen = ""
    for _ in range(30):
        battle.give({"do": "auto"})
        seen += shown(gm, battle.page)
    assert [tip for tip in hints.TIPS if tip not in seen] == []


def test_no_other_battle_has_hints(app, gm):
    assert not shown(gm, Played(gm).page)
    gm.post("/library", data={"example": "millers-bridge"})
    [copy] = app.state.site.library.drafts()
    assert "hints" not in copy.data
    with app.state.site.saves.read(Played(gm, example("millers-bridge").spec.written()).now["id"]) as saved:
        assert "hints" not in next_scenario(saved.referee, wounds=False)
