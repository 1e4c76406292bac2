"""A ruleset of ours is a plug-in like anyone's: the rest of Wartable does not know that it is there."""

from pathlib import Path

import pytest

import wartable

SOURCE = Path(wartable.__file__).parent
FOLDERS = sorted(path.parent for path in SOURCE.glob("rulesets/*/ruleset.py"))


@pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)
def test_no_file_outside_a_rulesets_folder_names_it(folder):
    files = [path for path in SOURCE.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    files = [path for path in files if SOURCE / "docs" not in path.parents]  # an installed copy has the manual
    naming = [path for path in files if folder.name.encode() in path.read_bytes().lower()]
    assert folder / "ruleset.py" in naming
    assert [path for path in naming if folder not in path.parents] == []
