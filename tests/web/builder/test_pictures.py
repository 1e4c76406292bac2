"""Pictures for units, characters and the battlefield, from the builder to the board, the cards and an export."""

from io import BytesIO

import pytest
from PIL import Image
from pypdf import PdfReader

from tests.exchange.samples import picture
from tests.web.building import Built
from tests.web.playing import Played, written
from tests.web.stage.test_stage import RESERVE_PICTURE, open_stage, with_secrets
from wartable.storage.pictures import Pictures

UNIT = "sides.0.units.0"
CHARACTERS = {"harrow-ford": "sides.0.heroes.0", "greywatch": f"{UNIT}.commander", "salt-road": f"{UNIT}.commander"}


def painted(colour):
    Image.new("RGB", (60, 30), colour).save(content := BytesIO(), "PNG")
    return content.getvalue()


def give_picture(built, at, of, content):
    built.post("picture", {"file": ("face.png", content)}, at=at, of=of)
    return built[f"{of}.picture"]


@pytest.mark.parametrize("name", CHARACTERS)
def test_pictures_show_on_the_board_the_stage_and_the_cards_and_travel_with_an_export(app, gm, name):
    built, character = Built(gm, written(name)), CHARACTERS[name]
    faces = [
        give_picture(built, of.removesuffix(".commander"), of, painted(colour))
        for of, colour in ((UNIT, "red"), (character, "blue"))
    ]
    if name == "greywatch":
        built.post("import", {"file": ("field.png", picture((200, 120)))})
    else:
        give_picture(built, "", "", picture((200, 120)))
    names = {*faces, built["picture"]}
    assert len(names) == 3

    battle = Played(gm, built[""])
    stage = open_stage(app, gm, battle)
    for screen in (gm.get(battle.page).text, stage.get(stage.home).text):
        assert [each for each in names if f"/pictures/{each}" not in screen] == []
    cards = PdfReader(BytesIO(gm.get(f"{battle.page}cards.pdf").content))
    assert len(cards.pages[0].images) == (1 if name == "harrow-ford" else 2)  # a hero has no card
    _, exported = app.state.site.saves.adopt(gm.get(f"{battle.page}export").content)
    assert set(exported) == {gm.get(f"/pictures/{each}").content for each in names}


def test_a_reserves_picture_is_not_on_the_enemys_board(app, gm):
    for name in CHARACTERS:
        battle = Played(gm, with_secrets(name))
        player = battle.player(app, side=battle.now["sides"][0])
        assert RESERVE_PICTURE not in player.get(player.home).text + player.get(battle.path).text


def test_a_copy_keeps_its_picture_and_a_bad_file_changes_nothing(gm):
    built = Built(gm, written("harrow-ford"))
    face = give_picture(built, UNIT, UNIT, picture())
    assert "damaged" in built.refused("picture", files={"file": ("a.png", b"no picture")}, at=UNIT, of=UNIT)
    assert "no longer" in built.refused("picture", files={"file": ("a.png", picture())}, at=UNIT, of="sides.0")
    built.do(f"copy {UNIT}")
    built.post("picture", at=UNIT, of=UNIT, remove="true")
    assert [unit.get("picture") for unit in built["sides.0.units"][:2]] == [None, face]


def test_a_scenario_file_says_whose_pictures_are_not_here(tmp_path):
    (note,) = Pictures(tmp_path).missing_from(with_secrets("harrow-ford"))
    assert "none for Quillon Guard and Xebec Riders" in note
