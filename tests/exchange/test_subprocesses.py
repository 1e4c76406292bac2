import subprocess

import pytest

from wartable.exchange import subprocesses


def test_ctrl_c_kills_the_process_that_is_being_watched(monkeypatch):
    def press_ctrl_c(*_):
        raise KeyboardInterrupt

    killed, kill = [], subprocess.Popen.kill
    monkeypatch.setattr(subprocesses, "wait", press_ctrl_c)
    monkeypatch.setattr(subprocess.Popen, "kill", lambda process: killed.append(process) or kill(process))
    with pytest.raises(KeyboardInterrupt):
        subprocesses.run_with_limits("workbooks.py", b"", 400, 20)
    assert len(killed) == 1
