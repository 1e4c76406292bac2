"""The files that a GM double-clicks. They set up a stand-in for Wartable, which needs nothing from the internet."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow
ROOT = Path(__file__).parents[1]
WINDOWS = sys.platform == "win32"
START = "open-on-windows.bat" if WINDOWS else "open-on-mac.command"  # which runs open-on-linux.sh

PROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import pathlib, zipfile

def build_editable(folder, *_, **__):
    if pathlib.Path("offline").exists():
        raise SystemExit("No matching distribution")
    with zipfile.ZipFile(pathlib.Path(folder, "wartable-1-py3-none-any.whl"), "w") as wheel:
        wheel.writestr("_wartable.pth", str(pathlib.Path("src").resolve()))
        wheel.writestr("wartable-1.dist-info/METADATA", "Metadata-Version: 2.1\\nName: wartable\\nVersion: 1\\n")
        wheel.writestr("wartable-1.dist-info/WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true\\n")
        wheel.writestr("wartable-1.dist-info/RECORD", "")
    return "wartable-1-py3-none-any.whl"
"""
TABLE = "import sys, pathlib; print('the table', *sys.argv[1:], ascii(pathlib.Path(__file__).parents[2].name))"


@pytest.fixture
def folder(tmp_path):
    unpacked = tmp_path / "Ágnes & the war (2)"
    shutil.copytree(ROOT / "scripts", unpacked / "scripts")
    for start_file in ROOT.glob("open-on-*"):
        shutil.copy(start_file, unpacked)
    (unpacked / "src/wartable").mkdir(parents=True)
    files = {"pyproject.toml": PROJECT, "constraints.txt": "", "backend.py": BACKEND, "src/wartable/__main__.py": TABLE}
    for name, text in files.items():
        (unpacked / name).write_text(text)
    return unpacked


def start(folder, path=None):
    path = path or os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    environment = {**os.environ, "PATH": path, "PIP_NO_INDEX": "1", "PYTHONWARNINGS": "", "PYTHONPATH": ""}
    command = [os.environ["COMSPEC"], "/c", START] if WINDOWS else [folder / START]
    done = subprocess.run(
        [*command, "--lan"],
        cwd=folder if WINDOWS else None,
        env=environment,
        input=b"\n",
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
    )
    return done.returncode, done.stdout.decode(errors="replace")


def steps(folder):
    status, said = start(folder)
    assert status == 0, said
    assert f"the table serve --lan {folder.name!a}" in said
    return [step for step in ("Setting", "Downloading") if step in said]


def test_it_sets_up_only_what_is_missing(folder):
    assert steps(folder) == ["Setting", "Downloading"]
    assert steps(folder) == []

    folder = folder.rename(folder.with_name("moved à côté"))
    assert steps(folder) == []

    (folder / "constraints.txt").write_text("rich>=1")  # an update
    (folder / "offline").touch()
    status, said = start(folder)
    assert status != 0 and "No matching distribution" in said and "check your connection" in said
    (folder / "offline").unlink()
    assert steps(folder) == ["Downloading"]

    (folder / ".venv/unfinished").touch()  # as a set-up that is cut off leaves it
    assert steps(folder) == ["Setting", "Downloading"]


def test_with_no_python_it_says_where_to_get_one_and_waits(folder, tmp_path):
    (programs := tmp_path / "programs").mkdir()
    if not WINDOWS:
        (programs / "dirname").symlink_to(shutil.which("dirname"))
        (programs / "python3").symlink_to(shutil.which("false"))  # as one that is too old answers
    status, said = start(folder, str(programs))
    assert status == 1 and "python.org/downloads" in said and "Press" in said
    assert not (folder / ".venv").exists()
