"""What a player's seat may enter in a foray, and a PC whose hit points are on their own sheet."""

from contextlib import nullcontext

import pytest

from tests.helpers import table_at
from tests.rulesets.foray5e.armies import PAIR, SURE, against, pc, skip_to
from wartable.core.chance.events import Falls
from wartable.core.faults import NotYours
from wartable.core.state.seats import Seat
from wartable.rulesets.foray5e.ruleset import RULESET

BLAST = {"name": "Blast", "dc": 15, "damage": "2", "area": 20}


@pytest.mark.parametrize(
    ("order", "allowed"),
    [
        ({"do": "hit points", "target": "Commander", "change": "9"}, True),
        ({"do": "hit points", "target": "Bo", "change": "+9"}, True),
        ({"do": "hit points", "target": "Ann", "change": "9"}, True),
        ({"do": "condition", "target": "Bo", "condition": "Blessed"}, True),
        ({"do": "save effect", "name": "Blast", "dc": 15, "damage": "2", "targets": ["Bo", "Commander"]}, True),
        ({"do": "save effect", "name": "Blast", "dc": 15, "damage": "500", "targets": ["Bo"]}, False),
        ({"do": "hit points", "target": "Bo", "change": "500"}, False),
        ({"do": "enter", "target": "Bo", "damage": 500}, False),
        ({"do": "down", "target": "Bo"}, False),
        ({"do": "condition", "target": "Bo", "condition": "Invisible"}, True),
        ({"do": "condition", "target": "Commander", "condition": "Invisible"}, False),
        ({"do": "end condition", "target": "Commander", "condition": "Paralyzed"}, False),
        ({"do": "condition", "target": "Bo", "condition": "Paralyzed"}, False),
        ({"do": "hit points", "target": "Commander", "change": "+9"}, False),
        ({"do": "heal", "target": "Commander", "amount": "9"}, False),
    ],
)
def test_a_seat_hurts_foes_heals_friends_and_keeps_its_own(order, allowed):
    referee = table_at(RULESET, against(**PAIR | {"heroes": [pc(effects=[BLAST]), pc("Bo")]}).state, "Ann", "Bo")
    with nullcontext() if allowed else pytest.raises(NotYours, match="Ask the GM"):
        referee.give(order | {"by": "Ann"}, Seat(side=0, character="Ann"))
    assert referee.head.at == allowed
    referee.give({"do": "hit points", "target": "Bo", "change": "1", "by": "Ann"})  # the GM always may


def test_a_player_who_keeps_their_own_hit_points_says_when_they_are_down():
    field = against(**PAIR)
    field.give("own hit points", target="Bo")
    assert "on their own sheet" in field.give("enter", target="Bo", damage=500).words()
    assert field["Bo"].hp
    assert Falls("Bo") in field.give("down", target="Bo").events
    skip_to(field, "Minions")
    field.give("end turn")  # with no death save
    field.give("up", target="Bo")
    assert field["Bo"].hp


def test_a_pc_who_keeps_their_own_hit_points_can_fall_when_the_opponent_fights_it_out():
    field = against({"attacks": [SURE | {"damage": "70", "count": 3}]}, ann={"attacks": [SURE | {"damage": "1"}]})
    field.give("own hit points", target="Ann")
    field.give("end turn")
    referee = table_at(RULESET, field.state)
    referee.give({"do": "hand over", "span": "round"})
    assert referee.state.heroes["Ann"].hp == 0
