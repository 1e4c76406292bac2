import subprocess
import sys
from pathlib import Path

import pytest

from wartable.core.battle.history import Head, MemoryHistory, Step
from wartable.core.battle.log import entries
from wartable.core.battle.referee import Referee
from wartable.core.chance.answers import Answer
from wartable.core.chance.events import Roll, Rolled
from wartable.core.chance.table_fate import TableFate
from wartable.core.state.seats import GM

SCENARIOS = Path(__file__).parent / "scenarios"
SKIRMISH = Path(__file__).parents[1] / "examples/skirmish"
sends_ctrl_c = pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to just one process")


def python(*arguments):
    """What Python prints, in a process of its own."""
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout


def table_at(ruleset, state, *seated):
    """A referee who takes a battle over as it stands."""
    history = MemoryHistory()
    history.put(0, Step({}), state)
    return Referee(ruleset, lambda: None, Head(1), history, seated)


class Scripted(TableFate):
    """Fate for a rule's test. Each question takes the next answer, and one too many or of the wrong kind fails.

    A number is what the dice come to (a d20's face, a pool's successes, a sum), a tuple is the faces, and a string is
    a part of the option to choose. `rest` answers every roll once the script has run out.
    """

    def __init__(self, *script, rest=None):
        super().__init__("unused", [], lambda roll: False, lambda choice: None)
        self.script = list(script)
        self.rest = rest

    def _given(self, question):
        is_roll = isinstance(question, Roll)
        if not (question.sides if is_roll else question.options[1:]):
            return None
        assert self.script or (is_roll and self.rest is not None), f"nothing is scripted for {question}"
        answer = self.script.pop(0) if self.script else self.rest
        assert isinstance(answer, str) != is_roll, f"{answer!r} does not answer {question}"
        if is_roll:
            return Answer(question, faces=answer) if isinstance(answer, tuple) else Answer(question, natural=answer)
        matches = [place for place, option in enumerate(question.options) if answer in option]
        assert matches, f"{answer!r} is not among {question.options}"
        return Answer(question, option=matches[0])

    @property
    def rolls(self):
        return [event for event in self.events if isinstance(event, Rolled)]

    def words(self, seat=GM):
        return " ".join(entry.text for entry in entries([Step({}, events=tuple(self.events))], 0, seat))
