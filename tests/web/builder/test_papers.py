"""Files into the table and out of it: imports, the CSV, cards and the aftermath."""

from io import BytesIO

import pytest
from fastapi.testclient import TestClient
from pypdf import PdfReader

from tests.campaign.waging import Fought
from tests.exchange.samples import CSV, ROSTER, ods, picture, universal_vtt
from tests.helpers import SCENARIOS
from tests.server import KEY
from tests.web.playing import Played
from wartable.exchange.yaml_text import Document
from wartable.storage.pictures import read_picture
from wartable.web.app import create_app

PICTURE = f"/pictures/{read_picture(picture()).name}"


def send(client, path, name, raw, **fields):
    return client.post(path, files={"file": (name, raw)}, data=fields)


def drafted(client, name, raw):
    """The address of the draft that a file makes."""
    reply = send(client, "/library/import", name, raw)
    assert reply.status_code == 200, reply.text
    return reply.url.path.removesuffix("imported")


def scenario(client, draft):
    return Document(client.get(f"{draft}scenario.yaml").content).data


def test_a_spreadsheet_comes_in_and_goes_out_as_csv(gm):
    draft = drafted(gm, "roster.ods", ods(ROSTER))
    reply = gm.get(f"{draft}units.csv")
    assert reply.content.decode("utf-8-sig").replace("\r\n", "\n") == CSV
    assert "roster.csv" in reply.headers["content-disposition"]


def test_an_import_adds_says_what_it_renamed_and_is_undone_whole(gm):
    draft = drafted(gm, "roster.csv", CSV)
    before = scenario(gm, draft)
    reply = send(gm, f"{draft}import", "more.csv", "Name,Ancestry,Type,Size,<i>\nMob,Orc,Levies,d6,x", side="0")
    assert "Mob 2" in reply.text and "&lt;i&gt;" in reply.text and "<i>" not in reply.text
    assert [unit["name"] for unit in scenario(gm, draft)["sides"][0]["units"]] == ["Garde d’Été", "Ash Bows", "Mob 2"]
    gm.post(f"{draft}undo", data={"layout": 1})
    assert scenario(gm, draft) == before


@pytest.mark.parametrize(
    ("name", "raw", "cause"),
    [
        ("more.csv", CSV.replace("Flees", '"Flees'), "Cell I4"),
        ("more.xlsx", ods(ROSTER)[:300], "damaged"),
        ("ford.png", picture(), "not fought on a grid"),
        ("letter.pdf", b"%PDF-1.7\n\x00", "a spreadsheet, a map or a picture"),
    ],
    ids=["cell", "damaged", "map", "kind"],
)
def test_a_refused_import_changes_nothing(gm, tmp_path, name, raw, cause):
    draft = drafted(gm, "roster.csv", CSV)
    before = scenario(gm, draft)
    reply = send(gm, f"{draft}import", name, raw)
    assert (reply.status_code, cause in reply.text) == (422, True)
    assert scenario(gm, draft) == before
    assert not (tmp_path / "pictures").exists()


def test_an_exported_battle_carries_its_map_picture(gm, tmp_path):
    draft = drafted(gm, "greywatch.yaml", (SCENARIOS / "greywatch.yaml").read_bytes())
    assert "lights are not used" in send(gm, f"{draft}import", "a.dd2vtt", universal_vtt(20, 12, picture())).text
    battle = gm.post(f"{draft}fight").url.path
    app = create_app(tmp_path / "elsewhere", KEY)
    with TestClient(app, base_url="http://127.0.0.1", headers=gm.headers) as elsewhere:
        alone = send(elsewhere, "/battles", "greywatch.yaml", gm.get(f"{draft}scenario.yaml").content)
        assert "does not hold its map picture" in alone.text
        assert elsewhere.get(PICTURE).status_code == 404
        assert PICTURE in send(elsewhere, "/battles", "a.wartable", gm.get(f"{battle}export").content).text
        reply = elsewhere.get(PICTURE)
    assert (reply.content, reply.headers["content-type"]) == (picture(), "image/png")
    assert TestClient(app, base_url="http://127.0.0.1").get(PICTURE).status_code == 401


def test_the_cards_of_a_draft_leave_no_unit_out_in_silence(gm):
    draft = drafted(gm, "roster.csv", CSV)
    assert "Garde d’Été" in PdfReader(BytesIO(gm.get(f"{draft}cards").content)).pages[0].extract_text()
    assert gm.get(f"{draft}card.png", params={"unit": "Mob"}).content.startswith(b"\x89PNG")
    reply = gm.get(f"{drafted(gm, 'roster.csv', CSV.replace('Elf', 'Elph'))}cards")
    assert (reply.status_code, "Elph" in reply.text) == (422, True)


@pytest.mark.parametrize(("wounds", "remaining"), [("carry over", "2"), ("heal", None)])
def test_the_gm_says_whether_wounds_carry_over(gm, wounds, remaining):
    draft = drafted(
        gm, "roster.csv", "Side,Name,Ancestry,Type,Size,Remaining\nA,Hurt,Orc,Levies,8,2\nB,Whole,Orc,Levies,8,"
    )
    battle = gm.post(f"{draft}fight").url.path
    for order in ("begin", "call"):
        Fought(gm, battle.split("/")[2]).do(order)
    onward = scenario(gm, gm.post(f"{battle}aftermath", data={"wounds": wounds}).url.path)
    assert (onward["name"], onward["sides"][0]["units"][0].get("remaining")) == ("Roster, battle 2", remaining)


def test_the_papers_are_the_gms_alone(gm, app):
    played = Played(gm)
    player = played.player(app, side=played.now["units"][0]["side"])
    for page in ("cards", "cards.pdf", "card.png?unit=x", "aftermath", "aftermath.md"):
        assert player.get(played.page + page).status_code in (401, 403), page
    assert player.post(f"{played.page}aftermath").status_code in (401, 403)
