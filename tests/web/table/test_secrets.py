"""Plants secrets on the second side, and searches all that the first side's seats and a spectator can reach."""

import copy
import html
import re

import pytest

from tests.server import KEY
from tests.web.playing import Played, written
from wartable.core.state.seats import Seat

SEED = 918273645546372819
SECRETS = ["Quillon", "Xebec note", "Yonder plot", "Undone Lancers", str(SEED), KEY]
# For each scenario: a unit to hold in reserve, and other numbers for a unit on the field.
PLANTS = {
    "harrow-ford": ({"ancestry": "Orc", "type": "Levies", "size": "d6"}, 0, {"toughness": 37, "morale": 13, "cost": 9}),
    "greywatch": ({"role": "Light Infantry", "level": 2, "at": [19, 0]}, 3, {"hp": 777, "will": 43, "attack": 37}),
    "salt-road": (
        {"members": 50, "at": [1500, 900], "commander": {"name": "Quillon Bey"}},
        0,
        {"armor": 9, "might": 4},
    ),
}


def planted(name):
    data = written(name) | {"notes": "Yonder plot"}
    for side in data["sides"]:
        side["units"][0]["notes"] = "Xebec note"
    data["sides"][1]["units"].append({"name": "Quillon Guard", "arrives": 90, **PLANTS[name][0]})
    return data


def everything(app, battle, client, seat):
    """Every page, reply, live update and error, following the links of the pages."""
    seen = [client.get(path).text for path in (battle.path, f"{battle.path}/log?before=9999", f"{client.home}log")]
    queries, done = ["", "?edit=Quil", "?unit=Quillo+Guar", "?list=orders"], set()
    while queries and len(done) < 14:
        done.add(query := queries.pop(0))
        seen.append(client.get(client.home + query).text)
        links = map(html.unescape, re.findall(r'href="\./(\?[^"]+)"', seen[-1]))
        queries += [link for link in dict.fromkeys(links) if link not in done and link not in queries][::3]
    for name in ("export", "aftermath", "cards", "forecast", "seating", "bring-in"):
        seen += [client.get(base + name).text for base in (battle.page, client.home)]
    for order in client.get(battle.path).json()["decision"]["orders"][:40:8]:
        for key in set(order) - {"do", "text"}:
            wrong = order | {key: "Quillo Guar"}
            refusal = client.post(f"{battle.path}/orders", json={"revision": battle.now["revision"], "order": wrong})
            assert refusal.status_code in (403, 422)
            seen.append(refusal.text)
    with app.state.site.saves.read(battle.now["id"]) as saved:
        seen.append(app.state.site.live.draw(saved, seat))
    return "\n".join(seen)


@pytest.mark.parametrize("name", PLANTS)
def test_no_seat_reaches_a_secret(app, gm, name):
    battle = Played(gm, planted(name), SEED)
    ours, theirs = battle.now["sides"]
    battle.switch("shared", 1)
    assert battle.give({"do": "remove", "unit": "Quillon Guard"}).status_code == 200
    battle.post("undo")
    battle.give({"do": "hand over", "span": "round"})
    while battle.now["decision"]["side"] != ours or battle.now["decision"]["kind"] != "order":
        battle.give({"do": "auto"})
    undone = PLANTS[name][0] | {"name": "Undone Lancers"}
    undone |= {"commander": {"name": "Bey"}} if "commander" in undone else {}
    assert battle.give({"do": "bring in", "side": ours, "unit": undone}).status_code == 200
    battle.post("undo")

    for secret in ("Quillon", "Xebec note", "Undone Lancers"):
        assert (
            secret in gm.get(battle.path).text + gm.get(battle.page).text + gm.get(f"{battle.page}log?first=9999").text
        )
    for wanted, seat in [({"side": ours}, Seat(side=0, shared=(1,))), ({}, Seat(shared=(1,)))]:
        seen = everything(app, battle, battle.player(app, **wanted), seat)
        assert [secret for secret in SECRETS if secret in seen] == []
    assert "Quillon" in battle.player(app, side=theirs).get(battle.path).text


@pytest.mark.parametrize("name", PLANTS)
def test_the_enemys_numbers_make_no_difference_to_a_players_screen_until_they_are_shared(app, gm, name):
    _, place, numbers = PLANTS[name]
    plain, changed = written(name), copy.deepcopy(planted(name))
    changed["sides"][1]["units"][place] |= numbers
    battles = [Played(gm, data) for data in (plain, changed)]
    players = [battle.player(app, side=battle.now["sides"][0]) for battle in battles]

    def screens():
        return [
            (player.get(player.home).text + player.get(battle.path).text).replace(battle.now["id"], "")
            for battle, player in zip(battles, players, strict=True)
        ]

    first, second = screens()
    assert first.splitlines() == second.splitlines()
    for battle in battles:
        battle.switch("shared", 1)
    first, second = screens()
    assert first != second
