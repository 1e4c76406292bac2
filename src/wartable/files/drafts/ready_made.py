"""The objectives that a GM starts from. Each is filled in for a side, and can then be changed like any other."""

from dataclasses import dataclass
from typing import Any

from wartable.core.story.plotting import PLACE
from wartable.files.drafts.stage import Stage


@dataclass(frozen=True)
class ReadyMade:
    title: str
    hint: str
    objective: dict[str, Any]


def ready_made(stage: Stage, side: int) -> list[ReadyMade]:
    us, them = stage.sides[side], stage.sides[1 - side]
    ward = next(iter(stage.army(side)), "")
    leaders = [each.name for each in stage.actors if each.side != side and each.character]
    leader = next(iter(leaders + stage.army(1 - side)), "")
    place = next(reversed(stage.names(PLACE)), "")
    clock, time = stage.ruleset.clock, stage.time_in()
    held = {"side": us, "place": place, "for": 2 * stage.ruleset.round_length}

    def made(title: str, hint: str, when: dict[str, Any], **others: Any) -> ReadyMade:
        return ReadyMade(title, hint, {"name": title, "side": us, "when": when} | others)

    on_the_ground = [
        made("Hold a place", "Keep troops there, and the enemy out.", {"holds": held}),
        made("Escort", "Get one unit or character to a place.", {"reaches": {"unit": ward, "place": place}}),
        made("Escape", "Get so many units to a place.", {"reaches": {"side": us, "place": place, "count": 1}}),
    ]
    return [
        made("Hold out", f"Last until a given {clock} is over.", {"after": time}),
        *(on_the_ground if stage.has_places else []),
        made("Slay the leader", "Bring down one enemy.", {"lost": leader}),
        made("Protect", "The enemy wins if it is lost.", {"lost": ward}, name="Bring it down", side=them),
        made(
            "Keep it safe",
            f"Protect it until a given {clock}, as an optional objective.",
            {"all": [{"after": time}, {"not": {"lost": ward}}]},
            optional=True,
        ),
        made("Break their army", "Destroy a share of its strength.", {"losses": {"side": them, "percent": 50}}),
    ]
