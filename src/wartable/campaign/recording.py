"""Records a finished battle in its war, and takes a record back."""

from dataclasses import replace

from wartable.analysis.aftermath import report_of
from wartable.analysis.breaking_points import breaking_point
from wartable.campaign.change import WarChange
from wartable.campaign.founding import learn_homebrew
from wartable.campaign.homecoming import Homecoming
from wartable.campaign.outcomes import Outcomes
from wartable.campaign.store import SavedWar
from wartable.campaign.war import Engagement, Result, with_id
from wartable.core.battle.referee import Referee
from wartable.core.faults import BadInput
from wartable.storage.database import new_id


def record(change: WarChange, save: str, referee: Referee, *, wounds: bool = True) -> None:
    """Without `wounds`, the survivors come home whole."""
    if (battle := change.war.battle_known_as(save, referee.spec().war_battle)) is None:
        raise BadInput("That is not one of this war's battles.")
    if battle.result:
        raise BadInput(f"{battle.name} is recorded already.")
    if not referee.state.outcome:
        raise BadInput("That battle is not over, so it cannot be recorded yet.")
    report, outcomes = report_of(battle.name, referee), Outcomes(referee, battle.roll)
    change.note(None, f"{battle.name}: {report.result}.")
    learn_homebrew(change, outcomes.scenario)
    homecoming = Homecoming(change, battle, outcomes, wounds)
    homecoming.apply()
    for side, (army, reported) in enumerate(zip(homecoming.armies, report.armies, strict=True)):
        army.breaks_at = breaking_point(outcomes.spec, side)
        for objective in reported.met:
            if objective.reward:
                change.earn(army, objective.reward, f"The reward for “{objective.name}”")
    for reminder in homecoming.reminders:
        change.note_for_the_gm(reminder)

    first, second = (sum(not (unit.left or unit.lone) for unit in army.lost) for army in report.armies)
    reminders = "\n".join(homecoming.reminders)
    result = Result(report.result, report.winner, (first, second), reminders, new_id(), not wounds, report.ending)
    ours, theirs = (sum(fell for fell, _ in army.heads.values()) for army in report.armies)
    result = replace(result, fell=(ours, theirs))
    change.reports[result.report] = report
    recorded = Engagement(battle.id, battle.name, battle.armies, change.war.week, battle.draft, save)
    change.war.battles[change.war.battles.index(battle)] = replace(recorded, result=result, plan=battle.plan)
    change.war.opening = None


def take_back(saved: SavedWar, battle: str) -> WarChange:
    """Puts the war back to just before a battle was recorded, as one more change, which can itself be undone.

    A battle that was drawn up since stays in the war, to be fought or recorded again.
    """
    name = with_id(saved.war.recorded, battle).name
    step, before = saved.before_recording(battle)
    change, now = WarChange(before), saved.war
    war = change.war
    war.taken_back.append((step + 1, saved.step))
    recorded_before = {each.id for each in war.recorded}
    war.battles = []
    for each in now.battles:
        if not set(each.armies) <= change.army_names.keys():  # one of them has entered the war since
            continue
        recorded_since = each.result and each.id not in recorded_before
        unrecorded = with_id(saved.before_recording(each.id)[1].battles, each.id) if recorded_since else each
        war.battles.append(replace(unrecorded, save=each.save))
    for later in war.waiting:
        later.outdated = later.id != battle
    change.note_for_the_gm(f"The record of {name} was taken back.")
    change.undoes = saved.lines_after(step + 1)
    return change


def record_again(saved: SavedWar, save: str, referee: Referee) -> WarChange:
    """For a battle that has ended otherwise since it was recorded."""
    battle = saved.war.battle_known_as(save, referee.spec().war_battle)
    if battle is None or battle.result is None:
        raise BadInput("That battle has not been recorded in this war.")
    change = take_back(saved, battle.id)
    record(change, save, referee, wounds=not battle.result.healed)
    return change
