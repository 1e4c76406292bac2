"""Checks a war that comes from elsewhere, so that damage is found on opening it and not at the table."""

import json
from collections.abc import Iterator
from contextlib import contextmanager

from wartable.campaign.camp import Camp, without
from wartable.campaign.store import SavedWar
from wartable.campaign.war import War, Written
from wartable.core.faults import BadInput
from wartable.files.aftermath import Report
from wartable.files.drafts.aside import Aside
from wartable.files.drafts.review import Review
from wartable.files.library import ASIDE
from wartable.files.save_format import Damaged


def _require(sound: bool) -> None:
    if not sound:
        raise Damaged


@contextmanager
def _as_damage() -> Iterator[None]:
    """The rules expect a unit that has been checked, and fail in their own ways on one that is nonsense."""
    try:
        yield
    except (BadInput, LookupError, TypeError, ValueError) as error:
        raise Damaged from error


def _check_links(war: War) -> None:
    armies = {army.id for army in war.armies}
    _require(len(armies) == len(war.armies) >= 2 and war.week >= 1)
    _require(all(armies.issuperset(each.armies) for each in war.battles))
    _require(all(armies.issuperset(plan.armies) for plan in war.plans))
    _require(all(battle.result.winner in (None, 0, 1) for battle in war.battles if battle.result))
    _require(all(fallen.captor in (None, *armies) for army in war.armies for fallen in army.fallen))


def _check_armies(war: War, checked: set[str]) -> None:
    """Most units are the same from one step to the next, and are `checked` once."""
    camp = Camp(war)
    for scenario in filter(None, [war.opening, *(plan.scenario for plan in war.plans)]):
        camp.ruleset.spec_type.model_validate(scenario)
    for army in war.armies:
        camp.spec_of(army)
        _require(all(isinstance(character["name"], str) for character in (*army.heroes, *army.idle)))
    for veteran in war.everyone():
        if (unit := json.dumps(veteran.unit)) not in checked:
            checked.add(unit)
            camp.card(veteran)


def _check_report(report: Report) -> None:
    _require(len(report.armies) == 2 and report.winner in (None, 0, 1))


def require_sound(saved: SavedWar) -> None:
    """Every step is read, since undo can go back to any."""
    checked: set[str] = set()
    recorded: set[str] = set()
    with _as_damage():
        _require(saved.revision >= 0)
        for war in saved.steps():
            _require(war.ruleset == saved.war.ruleset)
            _check_links(war)
            _check_armies(war, checked)
            recorded.update(battle.id for battle in war.recorded)
        for battle in recorded:
            _check_report(saved.report(battle))
        armies = [None, *(army.id for army in saved.war.armies)]
        _require(all(line.army in armies for line in saved.ledger()))


def require_sound_draft(draft: Written, ruleset: str) -> None:
    """It may have faults, as any draft may."""
    with _as_damage():
        Aside.model_validate(draft.get(ASIDE, {}))
        _require(Review(without(draft, [ASIDE])).ruleset.name == ruleset)
