"""The scenario in which a battle's survivors fight on."""

import re
from collections.abc import Iterable
from hashlib import sha256
from itertools import count
from typing import Any

from wartable.core.referee import Referee
from wartable.core.seat import GM
from wartable.core.story.showing import StoryView
from wartable.core.words import find


def _next_name(name: str, taken: list[str]) -> str:
    """After The Pass comes The Pass 2, and after that The Pass 3, or the first later number that is free."""
    numbered = re.fullmatch(r"(.+) (\d{1,4})", name)
    stem, number = (numbered[1], int(numbered[2])) if numbered else (name, 1)
    return next(sequel for later in count(number + 1) if not find(sequel := f"{stem[:74]} {later}", taken))


def identity(referee: Referee, name: str) -> str:
    """What a unit is known by from battle to battle. In its first, that follows from the battle and its name."""
    written = (unit.id for side in referee.spec().sides for unit in side.units if unit.name == name)
    return next(written, None) or sha256(f"{referee.head.seed}/{name}".encode()).hexdigest()[:10]


def next_scenario(referee: Referee, wounds_carry_over: bool, taken: Iterable[str] = ()) -> dict[str, Any]:
    """A draft, since a side may have nobody left. The story stays behind, and its rewards go into the purses."""
    spec = referee.ruleset.muster.survivors(referee.spec(), referee.state, wounds_carry_over)
    written: dict[str, Any] = spec.written()
    for part in ("places", "objectives", "events", "hints"):
        written.pop(part, None)
    met = [objective for objective in StoryView(referee.ruleset, referee.state, GM).objectives if objective.met]
    for number, side in enumerate(written["sides"]):
        if rewards := sum(objective.reward or 0 for objective in met if objective.side == number):
            side["purse"] = (side.get("purse") or 0) + rewards
        for unit in side["units"]:
            unit.setdefault("id", identity(referee, unit["name"]))
    return {"format": spec.format, **written, "name": _next_name(spec.name, list(taken))}
