"""New battle, and the box that adds troops, as their forms post them."""

import re

import wartable
from tests.campaign.waging import Waged
from tests.web.building import Built, Page

NEW = {"game": "foray5e", "ours": "300 spearmen", "theirs": "600 orcs", "fight": "open field", "minutes": "48"}


def units_after(gm, reply):
    assert reply.status_code == 200, reply.text
    battle = re.search(r"/battles/(\w+)/", str(reply.url))[1]
    return battle, {unit["name"]: unit for unit in gm.get(f"/api/battles/{battle}").json()["units"]}


def test_reinforcements_keep_to_the_battles_scale_and_can_come_later(gm):
    battle, _ = units_after(gm, gm.post("/new-battle", data=NEW))
    words = {"words": "300 spearmen", "side": "0", "arrives": "3"}
    _, units = units_after(gm, gm.post(f"/battles/{battle}/troops", data=words))
    assert [(units[name]["troops"], units[name]["status"]) for name in ("Spearmen 3", "Spearmen 4")] == [
        (150, "in reserve")
    ] * 2
    refused = gm.post(f"/battles/{battle}/troops", data={"words": "900,000 orcs", "side": "1"})
    assert refused.status_code == 422 and "at most 40" in refused.text


def test_a_groups_pace_makes_fewer_units(gm):
    gm.post("/pace", data={"seconds": "40"})
    assert len(units_after(gm, gm.post("/new-battle", data=NEW))[1]) == 1 + 2


def test_the_preview_keeps_names_as_text_and_saves_nothing(gm):
    reply = gm.post("/new-battle/preview", data=NEW | {"ours": '9 elves "<i>Ours</i>"', "minutes": "5"})
    assert "from 10 to 600" in reply.text
    reply = gm.post("/new-battle/preview", data=NEW | {"ours": '9 elves "<i>Ours</i>"'})
    assert "&lt;i&gt;Ours" in reply.text and "<i>" not in reply.text
    assert Page(gm.get("/")).fields["minutes"] == "60"


def test_a_party_and_a_monster_from_the_collection(gm):
    built = Built(gm, "foray5e")
    built.do("add sides.0.heroes")
    built.type("sides.0.heroes.0", name="Wren", hp="77")
    built.do("add creatures")
    built.type("creatures.0", name="Gloomwing", flies="true")
    for at, part in (("sides.0", "sides.0.heroes"), ("creatures.0", "creatures.0")):
        built.post("save", at=at, part=part).raise_for_status()
    *_, party = Page(gm.get("/")).options["foray5e.party"]
    battle, units = units_after(
        gm, gm.post("/new-battle", data=NEW | {"theirs": "a gloomwing", "foray5e.party": party})
    )
    assert units["Gloomwing"]["type"] == "Flying"
    assert "77" in gm.get(f"/battles/{battle}/").text
    assert Page(gm.get("/")).fields["foray5e.party"] == party


def test_a_war_keeps_the_scale_speaks_of_people_and_hires_named_kinds(gm):
    war = Waged(gm, wartable.quick("300 spearmen", "600 orcs", minutes=48).spec.written())
    war.do("add troops", words="300 archers")
    assert [war[name].unit["troops"] for name in ("Archers 1", "Archers 2")] == [150, 150]
    assert "flumphs" in war.refused("add troops", words="9 flumphs")
    war.fight(**{"Spearmen 1": {"remaining": 4}})
    assert "The battle left Spearmen 1 at 100 of 150." in gm.get(war.path).text
    assert "Allies lost no units (50 fell)" in re.sub(r"<[^>]+>", "", gm.get(war.page).text)
    for _ in range(4):
        war.do("pass time", weeks="13")
        offered = [veteran.name for army in war.war.armies for veteran in army.for_hire]
        assert offered and not any(name[-1].isdecimal() for name in offered)
        war.do("hire", offered[0])


def test_the_preview_of_a_pc_who_has_no_unit_to_join(gm):
    party = {
        "exalted2e.party": "rows",
        "exalted2e.0.name": "Sael",
        "exalted2e.0.class": "Dawn",
        "exalted2e.0.level": "3",
    }
    reply = gm.post("/new-battle/preview", data=NEW | party | {"game": "exalted2e", "ours": "a dragon"})
    assert reply.status_code == 200 and "Orcs 1" in reply.text
