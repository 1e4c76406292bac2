"""Sheets in the browser: pasted, with slips, and back into their scenario."""

from html import unescape

import pytest

from tests.exchange.samples import CSV
from tests.web.building import Built
from tests.web.playing import written


@pytest.mark.parametrize(
    ("example", "table", "key", "slip"),
    [
        ("harrow-ford", "Name,Ancestry,Type,Size\nNew,Orc,Levies,d7", "size", "d7"),
        ("harrow-ford", "Name,Ancestry,Type,Size\nNew,Orc,Lvies,d6", "type", "Lvies"),
        ("harrow-ford", "Name,Race,Type,Size,Commander CR\nNew,Orc,Levies,d6,2-Jan", "commander.cr", "2-Jan"),
        ("greywatch", "Name,Role,At\nNew,Light Infantry,1/2/26", "at", "1/2/26"),
        ("salt-road", "Name,Members,Commander,Heroes\nNew,9,Zed,2", "heroes", "2"),
    ],
)
def test_a_slip_comes_in_for_mending(gm, example, table, key, slip):
    built = Built(gm, written(example))
    unit = f"sides.0.units.{len(built['sides.0.units'])}"
    told = built.post("import", side="0", table=table).text
    assert "To mend before the battle" in told and told.count("line 2") == 1
    assert built[f"{unit}.{key}"] == slip
    assert built.page(unit).text(f"faults-{unit}.{key}")


def test_a_pasted_table_is_a_new_scenario(gm):
    reply = gm.post("/library/import", data={"table": CSV})
    assert "Pasted table" in reply.text and "Ash Bows" in reply.text


def test_an_exported_sheet_goes_back_and_is_undone(gm):
    ford = Built(gm, written("harrow-ford"))
    before, sheet = ford[""], gm.get(ford.path + "units.csv").content
    told = ford.post("import", {"file": ("units.csv", sheet.replace(b"d8", b"d12", 1))}, side="0").text
    assert "Harrow Pikes: Size from d8 to d12." in unescape(told)
    assert ford["sides.0.heroes"] == before["sides"][0]["heroes"]
    assert [len(side["units"]) for side in ford["sides"]] == [len(side["units"]) for side in before["sides"]]
    ford.post("undo")
    assert ford[""] == before
