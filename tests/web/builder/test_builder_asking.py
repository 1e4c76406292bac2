"""What the builder follows, and what it asks about, with no script to help it."""

import pytest

from tests.web.building import Built, Page
from tests.web.playing import written

FIRST = "sides.0.units.0"


def test_a_renamed_fortification_is_followed_by_those_behind_it(gm):
    data = written("mirror-foray5e")
    units = data["sides"][0]["units"]
    units[0]["behind"] = "Broch"
    units.insert(1, {"name": "Broch", "type": "Fortification", "kind": "Tower", "level": 1})
    built = Built(gm, data)
    for typed in ("", units[0]["name"], "Old Broch"):
        built.type("sides.0.units.1", name=typed)
    assert built.scenario().spec.sides[0].units[0].behind == "Old Broch"


@pytest.mark.parametrize(
    ("name", "what", "form"),
    [
        ("harrow-ford", "edit", {"do": "clear sides.0"}),
        ("harrow-ford", "edit", {"do": "mirror sides.0"}),
        ("salt-road", "edit", {"do": f"remove {FIRST}"}),
        ("greywatch", "board", {"width": 5, "height": 5}),
    ],
)
def test_without_the_script_a_page_asks_first(gm, name, what, form):
    built = Built(gm, written(name))
    before, page = built[""], Page(built.post(what, asked="", **form))
    assert page.text("question").endswith("Go ahead?") and built[""] == before
    gm.post(built.path + what, data=page.fields | {"asked": "true"})
    assert built[""] != before
