"""`check_ruleset` passes a sound ruleset, and tells the author of a broken one what to mend."""

from pathlib import Path
from random import Random

import pytest

from tests.kit import brawl
from wartable import kit
from wartable.core.chance.table_fate import TableFate
from wartable.testing import check_ruleset

FILE = Path(__file__).with_name("brawl.yaml")
OWN_DICE = Random(1)


def forbids_all(state, order):
    raise kit.Forbidden("No.")


def keeps_quiet(state, order, fate):
    fate.signal = lambda signal: None
    brawl.apply(state, order, fate)


def rolls_for_itself(state, order, fate):
    brawl.apply(state, order, TableFate(str(OWN_DICE.random()), [], lambda roll: False, None))


def skips_a_round(state, fate):
    state.begin_round(fate)


def drovers_wait(state):
    """They are in reserve until the first blow."""
    unhurt = all(gang.strength == gang.full for gang in state.gangs.values())
    return [gang._replace(reserve=unhurt and gang.name == "Drovers") for gang in state.gangs.values()]


def hurts_for_good(state, order, fate):
    state.clock += 1
    return kit.Blow(True, 1)


def test_a_ruleset_of_only_the_required_parts_passes():
    seen = []
    check_ruleset(kit.Ruleset(**brawl.PARTS), FILE, invariants=lambda state: seen.append(state.winner))
    assert {None, "Regulars"} <= set(seen)


@pytest.mark.parametrize(
    ("broken", "what_to_mend"),
    [
        ({"check": forbids_all}, "gave 'Punch Sailors', which `check` forbids"),
        ({"orders": lambda state: []}, "`orders` lists nothing"),
        ({"apply": lambda *_: None}, "The battle is not over"),
        ({"apply": keeps_quiet}, "is lost with no signal"),
        ({"apply": rolls_for_itself}, "Take all chance from `fate`"),
        ({"run_on": skips_a_round}, "where RoundEnds.* is due"),
        ({"standings": drovers_wait}, "`orders` shows the reserve Drovers"),
        ({"standings": drovers_wait, "board": lambda state, *_: state}, "`board` shows the reserve Drovers"),
        ({"standings": drovers_wait, "orders": lambda state: brawl.orders(state)[:1]}, "Drovers comes with no signal"),
        ({"attack_alone": hurts_for_good}, "changes the state"),
        ({"attack_alone": lambda *_: kit.Blow(True, OWN_DICE.randint(1, 6))}, "must take all its chance from `fate`"),
    ],
)
def test_a_broken_ruleset_is_told_what_to_mend(broken, what_to_mend):
    with pytest.raises(AssertionError, match=what_to_mend) as failure:
        check_ruleset(kit.Ruleset(**brawl.PARTS | broken), FILE)
    assert "brawl.yaml" in failure.value.__notes__[0]


def test_having_nothing_to_fight_is_no_pass():
    with pytest.raises(AssertionError, match="no example"):
        check_ruleset(brawl.RULESET)
