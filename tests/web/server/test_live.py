import pytest

from tests.web.playing import Played, written
from wartable.core.state.seats import GM, Seat


@pytest.mark.parametrize(("name", "stride"), [("harrow-ford", 3), ("salt-road", 9), ("greywatch", 20)])
def test_pages_that_share_their_parts_are_what_each_seat_would_get_alone(app, gm, name, stride):
    site = app.state.site
    with site.saves.change(Played(gm, name).now["id"]) as saved:
        referee = saved.referee
        characters = [unit for unit in referee.ruleset.standings(referee.state) if unit.character][:5]
        seats = [GM, Seat(), Seat(side=0), Seat(side=1), *(Seat(side=u.side, character=u.name) for u in characters)]
        units = [unit for unit in referee.ruleset.standings(referee.state) if unit.troops][:2]
        seats += [Seat(side=unit.side, force=unit.name) for unit in units]
        referee.seated = {seat.holder for seat in seats if seat.holder}
        for _ in range(5):
            drawn = {}
            for seat in seats:
                assert site.live.draw(saved, seat, drawn) == site.live.draw(saved, seat)
            for _ in range(stride):
                referee.give({"do": "auto"})


def test_a_live_update_keeps_the_lines_of_the_gms_notes(gm):
    battle = Played(gm, written("mirror") | {"notes": "First line\nSecond line"})
    assert "First line\nSecond line" in gm.get(f"{battle.page}next").text
