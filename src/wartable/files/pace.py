"""How long this group takes over a decision, measured as it plays."""

import threading
from collections import deque
from contextlib import suppress
from pathlib import Path
from statistics import mean

from pydantic import TypeAdapter, ValidationError

SHORTEST_GAP = 1.5  # seconds. Anything quicker is a double click, or someone clicking through.
LONGEST_GAP = 180  # anything slower is a break
FEWEST_GAPS = 20
MOST_GAPS = 300

_GAPS = TypeAdapter(list[float])


def _is_play(gap: float) -> bool:
    return SHORTEST_GAP <= gap <= LONGEST_GAP


class Pace:
    """Trouble with its file never spoils an order: the pace is then measured afresh."""

    def __init__(self, folder: Path) -> None:
        self._path = folder / "pace.json"
        self._gaps: deque[float] = deque(maxlen=MOST_GAPS)
        self._last_decision: dict[str, float] = {}  # in each battle
        self._lock = threading.Lock()
        with suppress(OSError, ValidationError):
            self._gaps.extend(filter(_is_play, _GAPS.validate_json(self._path.read_bytes())))

    def decided(self, battle: str, now: float) -> None:
        with self._lock:
            gap = now - self._last_decision.get(battle, now)
            self._last_decision[battle] = now
            if _is_play(gap):
                self._gaps.append(round(gap, 1))
                with suppress(OSError):
                    self._path.write_bytes(_GAPS.dump_json(list(self._gaps)))

    @property
    def seconds(self) -> float | None:
        """For one decision, or None until the group has played."""
        with self._lock:
            return mean(self._gaps) if len(self._gaps) >= FEWEST_GAPS else None
