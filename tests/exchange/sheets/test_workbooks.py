"""`workbooks/` holds one roster as LibreOffice saved it, with a title, formulas, totals and cells merged downwards."""

from pathlib import Path

import pytest

from tests.exchange.samples import imported

GUARD = {"name": "Garde d’Été", "experience": "Regular", "equipment": "Medium", "type": "Infantry", "size": "d8"}
BOWS = {"name": "Vale Bows", "experience": "Seasoned", "equipment": "Light", "type": "Archers", "size": "d6"}
MERGED = {"ancestry": "Human", "attack": 4}
MOB = {"name": "Mob", "ancestry": "Goblin", "type": "Levies", "size": "d12", "attack": -1, "cost": 30, "notes": "Flees"}


@pytest.mark.parametrize("file", ["roster.xlsx", "roster.xls", "roster.ods"])
def test_a_workbook_that_libreoffice_saved(file):
    result = imported((Path(__file__).parent / "workbooks" / file).read_bytes(), file)
    assert result.draft["sides"] == [
        {"name": "Vale", "units": [GUARD | MERGED | {"cost": 150, "notes": "n/a"}, BOWS | MERGED | {"cost": 300}]},
        {"name": "Horde", "units": [MOB]},
    ]
    assert [fault.message for fault in result.faults] == ["Cell A7: This row of totals is left out."]
