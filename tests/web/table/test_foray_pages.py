from random import Random

from tests.rulesets.foray5e.armies import scenario
from tests.rulesets.foray5e.rules.foray.test_foray_ways import GIFTED, LEGEND, armies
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
