import json
import re
from random import Random

import pytest

from tests.rulesets.foray5e.armies import scenario
from tests.rulesets.foray5e.rules.foray.test_foray_ways import GIFTED, LEGEND, armies
from wartable.core.faults import NotYours
from wartable.core.state.seats import GM, Seat


def test_every_seat_has_its_own_tracker_even_while_an_order_waits_for_dice(app):
    site, pick = app.state.site, Random(1)
    seats = [GM, Seat(side=1), Seat(side=0, character="Ann"), Seat(side=0, character="Bo")]
    with site.saves.change(
        site.saves.create(scenario(*armies(GIFTED, LEGEND), foray_pace="whole"), begin=True, seed=1)
    ) as saved:
        referee = saved.referee
        referee.seated, referee.head.real_dice = {"Ann", "Bo"}, [0, 1]
        referee.give({"do": "foray", "target": "B"})
        while referee.state.phase != "foray" or referee.step.question:
            referee.give({"do": "auto"})
        referee.give({"do": "initiative", "target": "Bo", "count": -9})
        assert "Bo, out of turn" in site.live.draw(saved, seats[3])
        while referee.state.foray or referee.step.question:
            if not referee.step.question or pick.random() < 0.3:
                drawn = {}
                gm, _, ann, bo = (str(site.live.draw(saved, seat, drawn)) for seat in seats)
                assert "Ann, out of turn" not in bo + gm and "Mist" not in ann
            referee.give({"do": "auto"})


def opened(gm):
    battle = str(gm.post("/battles", data={"example": "millers-bridge"}, follow_redirects=True).url)

    def give(order):
        revision = re.search(r'data-revision="(\d+)"', gm.get(battle).text)[1]
        reply = gm.post(
            f"{battle}orders", data={"revision": revision, "order": json.dumps(order)}, follow_redirects=True
        )
        assert reply.status_code == 200, reply.text
        return reply.text

    page = give({"do": "begin"})
    (target, *_) = re.findall(r"&#34;foray&#34;, &#34;target&#34;: &#34;(.*?)&#34;", page)
    after = give({"do": "foray", "target": target})
    while "Foray against" not in after:
        after = give({"do": "auto"})
    return give, page, after


def test_the_first_foray_asks_how_it_is_fought_and_the_next_battle_does_not(gm):
    give, before, after = opened(gm)
    assert 'id="first-foray"' not in before and 'id="first-foray"' in after
    assert "A win cuts the unit to half strength" in before
    assert 'id="first-foray"' not in give({"do": "forays", "way": "own mat"})
    _, _, later = opened(gm)
    assert 'id="first-foray"' not in later and '<option value="own mat" selected>' in later


def legendary_turns(legend, **options):
    """How often the table is asked for one, and how many are taken, in a foray's first round."""
    battle = scenario(*armies(GIFTED, legend), **options).start(seed=2)
    battle.give({"do": "foray", "target": "B"})
    state, asked = lambda: battle._referee.state, 0
    while state().clock == 1:
        asked += bool(state().foray.legendary_due)
        is_idle = state().phase == "foray" and not state().foray.legendary_due
        battle.give({"do": "end turn" if is_idle else "auto"})
    return asked, " ".join(entry["text"] for entry in battle.log).count("That took")


def test_legendary_actions_are_asked_about_only_when_one_can_be_paid_for_and_can_be_left_to_the_opponent():
    swipe = {"name": "Swipe", "bonus": 0, "damage": "1", "action": "legendary action"}
    legend = {"name": "Grim", "hp": 500, "initiative": 99, "legendary_actions": 3, "attacks": [swipe | {"cost": 2}]}
    assert legendary_turns(legend) == (1, 1)
    assert legendary_turns(legend | {"attacks": [swipe]}) == (3, 3)
    assert legendary_turns(legend | {"attacks": [swipe]}, legendary_by_opponent=True) == (0, 3)


def test_one_player_cannot_end_the_orders_of_another():
    referee = scenario(*armies(GIFTED, LEGEND)).start(seed=1)._referee
    while (referee.state.phase, referee.state.turn) != ("orders", 0):
        referee.give({"do": "auto"})
    ann, hold = Seat(side=0, character="Ann"), {"do": "hold"}
    for seated, given in (({"Ann", "Bo"}, {}), ({"Ann", "Bo"}, {"A": "Bo"})):
        referee.seated, referee.head.given, referee._owners = seated, given, None
        with pytest.raises(NotYours, match="still an order for Bo"):
            referee.give(hold, ann)
        assert "hold" not in [order["do"] for order in referee.listed(ann)]
    assert "hold" in [order["do"] for order in referee.listed(Seat(side=0))]
    referee.seated, referee.head.given, referee._owners = {"Ann"}, {}, None
    referee.give(hold, ann)
