"""How long this group takes over a decision: what the GM has set, and what Wartable has timed, which it only offers."""

import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from statistics import mean
from typing import Annotated

from pydantic import Field, TypeAdapter, ValidationError

from wartable.core.faults import BadInput
from wartable.storage.database import plain_trouble
from wartable.storage.disk import delete_file, write_whole

SHORTEST_GAP = 1.5  # seconds. Anything quicker is a double click, or someone clicking through.
LONGEST_GAP = 180  # anything slower is a break
FEWEST_GAPS = 20
MOST_GAPS = 300
MOST_SECONDS = 600

_GAPS = TypeAdapter(list[float])
_SECONDS: TypeAdapter[int] = TypeAdapter(Annotated[int, Field(ge=1, le=MOST_SECONDS)])


def _is_play(gap: float) -> bool:
    return SHORTEST_GAP <= gap <= LONGEST_GAP


class Pace:
    """Trouble with the timings' file never spoils an order: they are then taken afresh."""

    def __init__(self, folder: Path) -> None:
        self._gaps_file, self._chosen_file = folder / "pace.json", folder / "chosen-pace"
        self._gaps: deque[float] = deque(maxlen=MOST_GAPS)
        self._last_decision: dict[str, float] = {}  # in each battle
        self._lock = threading.Lock()
        self.chosen: int | None = None  # seconds for one decision
        with suppress(OSError, ValidationError):
            self._gaps.extend(filter(_is_play, _GAPS.validate_json(self._gaps_file.read_bytes())))
        with suppress(OSError, ValidationError):
            self.chosen = _SECONDS.validate_json(self._chosen_file.read_bytes())

    def choose(self, typed: str) -> None:
        try:
            seconds = _SECONDS.validate_python(typed)
        except ValidationError:
            raise BadInput(f"The pace is a whole number of seconds, from 1 to {MOST_SECONDS}.") from None
        with plain_trouble():
            write_whole(self._chosen_file, str(seconds).encode())
        self.chosen = seconds

    def reset(self) -> None:
        with self._lock, plain_trouble():
            delete_file(self._chosen_file)
            delete_file(self._gaps_file)
            self.chosen = None
            self._gaps.clear()

    def decided(self, battle: str, now: float) -> None:
        with self._lock:
            gap = now - self._last_decision.get(battle, now)
            self._last_decision[battle] = now
            if _is_play(gap):
                self._gaps.append(round(gap, 1))
                with suppress(OSError):  # not synced, since an order would wait for that
                    self._gaps_file.write_bytes(_GAPS.dump_json(list(self._gaps)))

    @property
    def timed(self) -> int | None:
        """Seconds for one decision, or None until enough have been made. A GM who plays alone is far quicker."""
        with self._lock:
            return round(mean(self._gaps)) if len(self._gaps) >= FEWEST_GAPS else None
