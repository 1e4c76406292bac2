"""A picture's squares stay on the grid."""

import re

import pytest

from tests.exchange.samples import picture, universal_vtt
from tests.web.building import Built
from tests.web.playing import written

# 20 × 12 squares with a border of 2 all round are 24 × 16, and the corners are 2/24 and 2/16 of the way in.
BORDERED = {"left": 100 / 12, "top": 12.5, "right": 1100 / 12, "bottom": 87.5, "across": 20, "down": 12}
WITH_BORDER = {"left": -2, "top": -2, "width": 24, "height": 16}


@pytest.fixture
def siege(gm):
    built = Built(gm, written("greywatch"))
    built.post("import", {"file": ("field.jpg", picture((200, 120), "JPEG"))})
    return built


def drawn(reply):
    (image,) = re.findall("<image [^>]*>", reply.text)
    return [float(number) for number in re.findall(r' (?:x|y|width|height)="([^"]*)"', image)]


def test_two_corners_line_it_up_in_the_builder_and_on_the_board(gm, siege):
    siege.post("line-up", **BORDERED)
    assert (siege["picture_box"], siege["map"]) == (WITH_BORDER, written("greywatch")["map"])
    assert drawn(gm.get(siege.path + "?at=map")) == [-2, -2, 24, 16]
    assert 'name="bottom" type="number" step="any" value="87.5"' in gm.get(siege.path + "line-up").text
    assert drawn(siege.post("fight")) == [-2, -2, 24, 16]


def test_the_corners_may_come_in_either_order_and_the_grid_takes_their_squares(siege):
    reply = siege.post("line-up", left=90, top=100, right=10, bottom=0, across=24, down=12)
    assert siege["picture_box"] == {"left": -3, "top": 0, "width": 30, "height": 12}
    assert "was 20 × 12, and is now 24 × 12" in reply.text


@pytest.mark.parametrize("wrong", [{"right": 9}, {"left": "nan"}, {"top": ""}, {"across": 0}, {"down": 201}])
def test_corners_that_make_no_grid_are_refused(siege, wrong):
    siege.refused("line-up", **BORDERED | wrong)


def test_resizing_leaves_the_picture_on_its_squares(siege):
    siege.post("board", width="30", height="14")
    siege.post("board", width="25", height="13")
    assert siege["picture_box"] == {"width": 20, "height": 12}


def test_half_squares_are_not_stretched(siege):
    siege.post("import", {"file": ("yard.uvtt", universal_vtt(20.5, 12.5, picture()))})
    assert (len(siege["map"][0]), len(siege["map"])) == (21, 13)
    assert siege["picture_box"] == {"left": 0, "top": 0, "width": 20.5, "height": 12.5}


def test_a_picture_of_another_shape_keeps_it(siege):
    siege.post("import", {"file": ("square.png", picture((90, 90)))})
    assert siege["picture_box"] == {"width": 12, "height": 12}


def test_the_lining_up_belongs_to_its_picture(siege):
    siege.post("line-up", **BORDERED)
    siege.post("import", {"file": ("again.jpg", picture((200, 120), "JPEG"))})
    assert siege["picture_box"] == WITH_BORDER
    siege.post("import", {"file": ("other.png", picture((200, 120)))})
    assert siege["picture_box"] is None
    siege.post("line-up", **BORDERED)
    siege.post("board", picture="remove")
    assert siege["picture_box"] is None
    assert "no picture" in siege.refused("line-up", **BORDERED)
