"""All that the stage's template is given for one step of a battle."""

from dataclasses import replace

from wartable.core.log import entries
from wartable.core.referee import Referee
from wartable.core.seat import Seat
from wartable.core.story.showing import StoryView
from wartable.files.pictures import picture_name
from wartable.files.saves import SavedBattle
from wartable.web.stage.cues import Cues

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
