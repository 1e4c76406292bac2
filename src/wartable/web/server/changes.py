"""The changes to a battle that more than one page makes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from fastapi import HTTPException
from fastapi.responses import Response

from wartable.campaign.marching import join_battle
from wartable.core.battle.battle import Scenario
from wartable.core.contract.ruleset import AnyRuleset
from wartable.core.state.state import Order
from wartable.core.words import unused
from wartable.storage.battles import SavedBattle
from wartable.storage.habits import habits_in, keep_habits
from wartable.web.frame.rendering import see
from wartable.web.server import autoplay, tides
from wartable.web.server.jobs import TIDE
from wartable.web.server.site import Site
from wartable.web.server.war_seats import lead_screens_on


@contextmanager
def changing(site: Site, battle: str, revision: int | None, *, interrupts: bool = False) -> Iterator[SavedBattle]:
    """Of two changes made to one revision only the first counts. Nobody is told until it is on the disk.

    One that `interrupts` the opponent, such as an undo, counts however far the opponent has got meanwhile.
    The opponent gets a moment for its reply, and plays the rest in the background.
    """
    with site.saves.lock(battle):
        with site.saves.change(battle) as saved:
            head = saved.referee.head
            stale = revision is not None and revision != head.revision
            if stale and not (interrupts and autoplay.only_the_opponent_played(site, battle, revision or 0, head)):
                raise HTTPException(409, "The battle has moved on since then, so that was not done. Look again.")
            before, step_before = head.position, head.at
            saved.referee.enough = moment = autoplay.Slice()
            yield saved
        if head.position != before:
            site.jobs.stop(autoplay.autoplay_of(site, battle))
            site.jobs.moved_on(battle, head.position)
            site.discord.tell(battle, saved.referee.earliest, undone=saved.referee.earliest < step_before)
        if head.charts_tide:
            tides.follow(site, battle)
        else:
            site.jobs.stop(site.jobs.of(battle).get(TIDE))
        if moment.ran_out:
            autoplay.play_on(site, battle, head)
    site.live.changed(battle)


def interrupts_the_opponent(posted: Any) -> bool:
    return isinstance(posted, dict) and posted.get("do") in ("hand over", "call")


def drop_work_on(site: Site, source: str) -> None:
    """For a battle, a draft or a study that is going."""
    site.jobs.drop(source)
    for name, study in list(site.studies.items()):
        if source in (name, study.source):
            site.studies.pop(name, None)
            site.jobs.drop(name)


def remember_habits(site: Site, ruleset: AnyRuleset, order: Order) -> None:
    if chosen := ruleset.habits_in(order):
        habits = habits_in(site.folder)
        habits.options[ruleset.name] = habits.options.get(ruleset.name, {}) | chosen
        keep_habits(site.folder, habits)


def _with_habits(site: Site, scenario: Scenario) -> Scenario:
    """The scenario's own options come first."""
    if habits := habits_in(site.folder).options.get(scenario.ruleset.name):
        return replace(
            scenario, spec=scenario.spec.changed(options=habits | scenario.spec.written().get("options", {}))
        )
    return scenario


def open_battle(site: Site, scenario: Scenario, draft: str = "") -> Response:
    """The battle waits to be begun, so that the GM can first say whose dice are real."""
    belongs = site.wars.war_of(draft, scenario.spec.war_battle) if scenario.spec.war_battle else None
    if belongs is None or belongs.battle.result:
        name = unused(scenario.name, [listing.name for listing in site.saves.listings()])
        return see(f"/battles/{site.saves.create(_with_habits(site, scenario), begin=False, name=name)}/")
    with site.wars.change(belongs.id, None) as change:
        battle = join_battle(change, belongs.battle.id, scenario.spec.written())
        battle.save = save = site.saves.create(_with_habits(site, scenario), begin=False)
    lead_screens_on(site, change.war, battle, save)
    return see(f"/battles/{save}/")
