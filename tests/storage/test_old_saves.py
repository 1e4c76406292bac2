"""Every release opens what each earlier one stored. The folders under `tests/saves` are never written again."""

import json
import shutil
from pathlib import Path

import pytest

from tests.web.playing import written
from wartable.core.chance.events import Rolled
from wartable.exchange.scenarios import from_data

SAVES = Path(__file__).parents[1] / "saves"
FOLDERS = sorted(SAVES.glob("format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def as_saved(request, tmp_path):
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    return json.loads((tmp_path / "as-saved.json").read_text("utf-8"))


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_a_battle_opens_whole_in_the_middle_of_an_order_and_is_fought_on(as_saved, app, gm, name):
    path, saved = f"/api/battles/{name}", as_saved[name]
    battle = gm.get(path).json()
    assert (battle["revision"], battle["clock"], battle["decision"]["kind"]) == (
        saved["revision"],
        saved["clock"],
        "dice",
    )
    assert [unit["name"] for unit in battle["units"]] == saved["units"]
    assert [entry["text"] for entry in battle["log"]] == saved["log"]
    assert gm.get(f"/battles/{name}/", headers={"Authorization": f"Bearer {name}.{saved['seat']}"}).status_code == 200
    assert gm.get(f"/battles/{name}/export").status_code == 200  # which reads every step

    with app.state.site.saves.change(name) as opened:
        assert opened.scenario.spec == from_data(written(name)).spec
        referee = opened.referee
        if referee.head.last > referee.head.at:
            referee.redo()
            referee.undo()
        referee.head.real_dice.clear()
        referee.give({"do": "roll for me"})
        while referee.step.question:
            referee.give({"do": "auto"})
        referee.give({"do": "hand over", "span": "round"})
        assert referee.state.clock > saved["clock"]


def test_the_library_opens(as_saved, app):
    assert sorted(map(str, (draft.data for draft in app.state.site.library.drafts()))) == sorted(
        str(written(name)) for name in as_saved
    )


@pytest.mark.parametrize("name", ["harrow-ford", "greywatch", "salt-road"])
def test_the_dice_typed_for_an_orders_first_roll_still_count_at_its_second(tmp_path, app, name):
    shutil.copytree(SAVES / "format-1-second-roll", tmp_path, dirs_exist_ok=True)
    saved = json.loads((tmp_path / "as-saved.json").read_text("utf-8"))[name]
    with app.state.site.saves.change(name) as opened:
        referee = opened.referee
        first_roll = referee.head.at
        assert referee.step.question.name == saved["waiting_for"]
        referee.give({"do": "dice", "faces": list(referee.step.question.sides)})
        steps = referee.history.steps(first_roll, referee.head.at)
        rolled = [event for step in steps for event in step.events if isinstance(event, Rolled)]
        assert [roll.roll.name for roll in rolled[:2]] == ["Attack", saved["waiting_for"]]
        assert next(list(answer.faces) for answer in referee.step.answers if answer.typed) == saved["typed"]


def test_a_saved_battle_goes_on_under_the_options_that_it_began_with(as_saved, app):
    for name, option, then in (
        ("harrow-ford", "levies_disband_at_once", False),
        ("salt-road", "cap_lent_rating", True),
    ):
        with app.state.site.saves.change(name) as opened:
            for _ in range(5):
                opened.referee.give({"do": "auto"})
            assert getattr(opened.scenario.spec.options, option) != then  # for a new battle
        with app.state.site.saves.read(name) as opened:
            assert getattr(opened.referee.state.options, option) == then
