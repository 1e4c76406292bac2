"""What plays out on the stage in one step."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from wartable.core.battle.log import entries, sees_target, sees_working
from wartable.core.battle.referee import Referee
from wartable.core.chance.dice import added
from wartable.core.chance.events import Arrives, Event, Falls, Meets, Moves, Rolled, RoundBegins, Says
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.state.seats import Seat
from wartable.core.state.standing import Standing
from wartable.core.story.showing import StoryView
from wartable.storage.battles import SavedBattle
from wartable.storage.pictures import picture_name

# What plays out in one step: who moves, which dice fall, and the big moments. All of it is read from data.


MOST_DICE_SHOWN = 24
MOST_IDLE_ROLLS = 2  # a whole army's initiative is no show


@dataclass(frozen=True)
class Die:
    sides: int
    face: int | None  # None behind the screen
    counts: bool = True


@dataclass(frozen=True)
class Throw:
    rolled: Rolled
    dice: list[Die]
    more_dice: int  # that there is no room for
    total: int | None  # None behind the screen
    against: int | None


@dataclass(frozen=True)
class Banner:
    kind: str  # "arrival", "loss", "words", "objective" or "round"
    headline: str
    detail: str = ""
    side: int | None = None
    who: str | None = None


def _dice(rolled: Rolled) -> list[Die]:
    roll = rolled.roll
    if not rolled.faces:  # only their worth was typed
        single = roll.kind == "check" or (roll.kind == "total" and len(roll.sides) == 1)
        return [Die(roll.sides[0], rolled.natural)] if single and not rolled.as_called else []
    if roll.kind == "pool":
        return [Die(len(roll.worth), face, roll.worth[face - 1] > 0) for face in sorted(rolled.faces, reverse=True)]
    faces = zip(roll.sides, rolled.faces, strict=False)
    return [Die(sides, face, roll.kind == "total" or face == rolled.natural) for sides, face in faces]


def _throw(rolled: Rolled, seat: Seat) -> Throw:
    roll = rolled.roll
    if not sees_working(roll, seat):  # even the number or the kind of the dice could give a stat away
        return Throw(rolled, [Die(20, None)], 0, None, None)
    dice, against = _dice(rolled), added(roll.against) if sees_target(roll, seat) else None
    return Throw(rolled, dice[:MOST_DICE_SHOWN], len(dice[MOST_DICE_SHOWN:]), rolled.total, against)


class Cues:
    def __init__(self, ruleset: AnyRuleset, events: Sequence[Event], cast: Mapping[str, Standing], seat: Seat) -> None:
        """`cast` is everyone, after the step."""
        self._ruleset = ruleset
        self._events = events
        self._seat = seat
        self._seen = {
            name: each for name, each in cast.items() if seat.sees(each.side, reserve=each.reserve, on_cue=each.on_cue)
        }
        self._secret = cast.keys() - self._seen.keys()

    def action(self) -> Iterator[Moves | Throw]:
        """In the order in which it happened."""
        rolls = [event for event in self._events if isinstance(event, Rolled)]
        rolls = [each for each in rolls if not self._secret & {each.roll.who, each.roll.unit, each.roll.target}]
        telling = [each for each in rolls if each.roll.target or each.outcome]
        shown = telling if len(rolls) - len(telling) > MOST_IDLE_ROLLS else rolls
        for event in self._events:
            if isinstance(event, Moves) and event.who in self._seen:
                yield event
            elif isinstance(event, Rolled) and event in shown:
                yield _throw(event, self._seat)

    def _loss(self, fall: Falls) -> Banner | None:
        """One with no standing, such as a commander with no name, is known by who brought them down."""
        by = self._seen.get(fall.by or "")
        if fallen := self._seen.get(fall.who):
            side = fallen.side
        elif by and fall.who not in self._secret:
            side = 1 - by.side
        else:
            return None
        name = fall.who if fallen else fall.who[:1].upper() + fall.who[1:]
        return Banner("loss", f"{name} {fall.how}", f"Struck by {by.name}" if by else "", side, fall.who)

    def _banner(self, event: Event) -> Banner | None:
        match event:
            case Says():
                return Banner("words", event.words)
            case Arrives() if event.who in self._seen:
                return Banner("arrival", event.who, "took the field", self._seen[event.who].side, event.who)
            case Falls():
                return self._loss(event)
            case Meets() if not event.secret or self._seat.commands(event.side):
                return Banner("objective", event.objective, "The objective is met", event.side)
            case RoundBegins() if self._ruleset.round_length == 1:  # ticks go by too fast for one each
                return Banner("round", f"{self._ruleset.clock.capitalize()} {event.clock}")
        return None

    def banners(self) -> list[Banner]:
        return [banner for event in self._events if (banner := self._banner(event))]


# All that the stage's template is given for one step of a battle.


STEPS_RECALLED = 3  # for a caption, since the end of a turn has no words of its own


class Show:
    def __init__(self, saved: SavedBattle, seat: Seat, step: int) -> None:
        referee = saved.referee
        if step != referee.head.at:
            referee = Referee(referee.ruleset, referee.spec, replace(referee.head, at=step), referee.history)
        ruleset, state = referee.ruleset, referee.so_far()
        self.name, self.ruleset, self.step = saved.name, ruleset, step
        self.portraits, self.scenery = saved.portraits, picture_name(saved.written_scenario)
        self.sides, self.clock, self.begun, self.outcome = state.sides, state.clock, state.begun, state.outcome
        self.due = None if state.outcome else referee.due
        self.scene = ruleset.scene(state, seat)
        self.objectives = StoryView(ruleset, state, seat).objectives

        cast = {each.name: each for each in (*ruleset.bit_parts(state), *ruleset.standings(state))}
        self.cues = Cues(ruleset, referee.step.events, cast, seat)
        waiting = [unit for unit in cast.values() if unit.reserve and unit.alive and not (unit.character or unit.left)]
        self.reserves = [unit for unit in waiting if seat.sees(unit.side, reserve=True, on_cue=unit.on_cue)]

        first = max(0, step - STEPS_RECALLED)
        log = entries(referee.history.steps(first, step), first, seat)
        self.caption = next((entry for entry in reversed(log) if not entry.heading), None)
