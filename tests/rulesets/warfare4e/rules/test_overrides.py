from dataclasses import replace

import pytest

from tests.rulesets.warfare4e.drill import Drill, Forbidden, duel, scenario, unit
from wartable.core.battle.history import Head, MemoryHistory
from wartable.core.battle.referee import Referee
from wartable.core.state.seats import Seat
from wartable.rulesets.warfare4e.model.state import Effect
from wartable.rulesets.warfare4e.ruleset import RULESET

PIA = {"name": "Pia", "role": "leader", "source": "divine"}


def test_the_gm_fells_a_company_and_brings_it_back():
    drill = Drill([unit("A", 5, 5), unit("D", 0, 0)], [unit("B", 6, 5)])
    drill.set("A", "Dead", HP=0)
    assert drill.state.now.unit == "D"
    drill.set("A", HP=5)
    assert (drill["A"].status, drill.at("A"), drill.state.order) == ("fighting", (5, 5), ["A", "D", "B"])


def test_the_gm_moves_a_unit_but_not_onto_another():
    drill = duel()
    drill.set("B", square="9,9")
    assert drill.at("B") == (9, 9)
    for square, why in (("5, 5", "taken"), ("99, 1", "off the map"), ("here", "like 6, 5")):
        with pytest.raises(Forbidden, match=why):
            drill.set("B", square=square)


def test_the_gm_brings_in_a_fortification_and_its_garrison_and_removes_it():
    drill = duel()
    drill.give("bring in", side="Red", unit=unit("Keep", 8, 8, "Fortification", size=[2, 1]))
    drill.give("bring in", 5, side="Red", unit=unit("Guard", inside="Keep"))
    assert drill.refusal("double-time", to=[8, 8])
    drill.give("remove", unit="Keep")
    assert (drill.at("Guard"), drill.state.order[-1]) == ((8, 8), "Guard")
    with pytest.raises(Forbidden, match="taken by A"):
        drill.give("bring in", side="Red", unit=unit("C", 5, 5))


def test_the_gm_moves_a_commander_to_another_company():
    drill = Drill([unit("A", 5, 5, commander=PIA), unit("D", 0, 0)], [unit("B", 6, 5)])
    drill.set("Pia", company="D")
    assert [drill[name].commander for name in "AD"] == [None, "Pia"]


def test_a_player_sees_no_enemy_number_note_or_reserve():
    red = [unit("B", 6, 5, hp=777, remaining=555, notes="Bribed"), unit("Ambush", arrives=3, commander=PIA)]
    drill, seat = Drill([unit("A", 5, 5)], red), Seat(side=0)
    drill.give("attack", 15, 2, target="B")
    boards = [RULESET.board(drill.state, seat, {key: name}) for key in ("unit", "place") for name in ("B", "Ambush")]
    seen = repr([boards, RULESET.units(drill.state, seat), drill.fate.words(seat)])
    assert not [secret for secret in ("777", "549", "Bribed", "Ambush", "Pia") if secret in seen]
    assert "549 of 777" in repr(RULESET.board(drill.state, Seat(side=0, shared=(1,)), {}))


def test_every_order_that_the_board_offers_is_allowed():
    pc = {
        "name": "Pia",
        "role": "controller",
        "source": "arcane",
        "powers": ["Sheet of Flame", "False Signals", "Thunderhead"],
    }
    drill = Drill(
        [unit("A", 5, 5, commander=pc)], [unit("B", 6, 5), unit("C", 5, 8), unit("Keep", 4, 4, "Fortification")]
    )
    actions = RULESET.board(drill.state, Seat(side=0), {}).offers.actions
    for key in ["", *(action.key for action in actions if not action.refusal)]:
        for via in ("", "4,6", "999,1 x"):
            offers = RULESET.board(drill.state, Seat(side=0), {"action": key, "via": via}).offers
            assert offers.squares + offers.targets
            for offer in offers.squares + offers.targets:
                RULESET.check(drill.state, offer.order)


def test_reserves_do_not_shape_the_open_field_or_the_ranks_on_it():
    ranks = [unit(f"B{number}") for number in range(12)]
    hidden = [
        unit("Ambush", 60, 5, arrives=2),
        unit("Cart", role="Transport", arrives=3),
        unit("Load", 70, 70, inside="Cart"),
    ]
    hidden += [unit(f"Late {number}", arrives=9) for number in range(40)]
    plain, drill = (Drill([unit("A", 0, 0)], red) for red in (ranks, ranks + hidden))
    assert RULESET.board(drill.state, Seat(), {}) == RULESET.board(plain.state, Seat(), {})
    drill.give("arrive", 3, unit="Ambush")
    assert drill.at("Ambush") == (19, 5)


def test_what_a_spectator_sees_is_the_same_whatever_the_numbers():
    def seen(level, left, ongoing):
        drill = duel(b={"level": level, "remaining": left})
        drill.set("B", ongoing_damage=ongoing, initiative=level)
        return RULESET.board(drill.state, Seat(), {"unit": "B"}), RULESET.units(drill.state, Seat())

    assert seen(level=1, left=31, ongoing=2) == seen(level=9, left=50, ongoing=7)


def besieged_keep():
    red = [unit("Keep", 6, 1, "Fortification", size=[2, 2]), unit("B", inside="Keep")]
    drill = Drill([unit("A", 5, 1)], red, map=["." * 12, "......T,....", "." * 12, "." * 12])
    drill.give("escalade", 19, target="Keep")
    return drill


def test_a_keep_moves_with_its_garrison_and_leaves_the_ground_as_it_was():
    drill = besieged_keep()
    with pytest.raises(Forbidden, match="Every square of Keep"):
        drill.set("Keep", square="4, 0")
    assert "The siege of Keep was lifted. B went too." in drill.set("Keep", square="7, 2")
    assert (drill.at("B"), drill.state.grid.rows[1:3]) == ((7, 2), ("......T,....", ".......FF..."))


def test_a_keep_is_rebuilt_where_it_stood_round_its_own_companies():
    drill = besieged_keep()
    drill.set("Keep", HP=0)
    drill.set("A", square="7, 2")
    drill.set("Keep", HP=9)
    assert (drill.at("Keep"), drill["B"].inside, drill["A"].inside) == ((6, 1), "Keep", None)
    assert drill.state.adjacent(drill["A"], drill["Keep"])


def test_moving_into_an_empty_keep_by_any_of_its_squares_takes_it():
    drill = besieged_keep()
    drill.set("B", square="11, 0")
    assert "Keep passed to Blue." in drill.set("A", square="7, 2")


def test_hit_points_rise_with_the_full_hit_points_and_never_past_them():
    drill = duel()
    drill.set("B", HP=50, full_HP=60)
    assert (drill["B"].hp, drill["B"].card.hp) == (50, 60)
    with pytest.raises(Forbidden, match="would make it 60"):
        drill.set("B", HP=61)


def test_a_stun_to_the_end_of_this_turn_ends_with_whoever_is_acting():
    drill = duel()
    drill.set("B", stunned="end of this turn")
    assert RULESET.units(drill.state, Seat())[1]["conditions"] == ["stunned (until the end of this turn)"]
    assert "B: no longer stunned." in drill.give("end turn")


def test_whoever_is_removed_is_gone_and_gives_no_orders():
    drill = Drill([unit("A", 5, 5, commander=PIA)], [unit("B", 6, 5), unit("Late", arrives=3)])
    for name in ("Pia", "Late"):
        drill.give("remove", unit=name)
    gone = {each.name: (each.status, each.alive) for each in RULESET.standings(drill.state) if each.left}
    assert gone == {"Pia": ("removed", False), "Late": ("removed", False)}
    assert RULESET.actor_of(drill.state, RULESET.orders(drill.state)[0]) == "A"
    assert (RULESET.orders_of(drill.state, "Pia"), RULESET.orders_of(drill.state, "A")) == (
        [],
        RULESET.orders(drill.state),
    )


def test_a_unit_that_the_first_release_saved_as_withdrawn_was_removed():
    saved = RULESET.state_json.dump_python(duel().state, mode="json")
    saved["units"]["B"] |= {"status": "withdrawn", "hp": 0}
    assert RULESET.state_json.validate_python(saved).units["B"].status == "removed"


@pytest.mark.parametrize(
    ("who", "count", "turns"), [("B", 1, "BCD" + "ACDB"), ("A", 1, "BCD" + "BCDA"), ("D", 30, "BDC" + "DABC")]
)
def test_everyone_acts_once_a_round_whatever_becomes_of_their_initiative(who, count, turns):
    drill = Drill([unit("A", 0, 0), unit("B", 0, 2)], [unit("C", 9, 0), unit("D", 9, 2)])
    drill.turn_of("B")
    drill.set(who, initiative=count)
    taken = ""
    for _ in turns:
        taken += drill.state.now.unit
        drill.give("end turn")
    assert taken == turns


def test_an_effect_whose_amount_is_changed_keeps_its_type_and_its_ending():
    drill = duel()
    fever, fire = (
        Effect("ongoing", "save", amount=3, type=kind, by="A", power="Trick") for kind in ("necrotic", "fire")
    )
    ward = Effect("resist", "start", "B", 5, "cold")
    drill["B"].effects = [fever, fire, ward]
    drill.set("B", **{"ongoing damage": 4, "resist": 6})
    assert drill["B"].effects == [replace(fever, amount=4), fire, replace(ward, amount=6)]
    drill.set("B", **{"ongoing damage (fire, from Trick)": 0})
    assert drill["B"].effects == [replace(fever, amount=4), replace(ward, amount=6)]


def test_a_time_that_cannot_come_is_refused():
    armies = [unit("A", 0, 0)], [unit("B", 9, 0), unit("Late", 9, 2, arrives=5)]
    drawn_up = scenario(*armies)
    referee = Referee.start(RULESET, drawn_up.spec, Head(1), MemoryHistory(), begin=False)
    with pytest.raises(Forbidden, match="nobody's turn"):
        referee.give({"do": "set", "unit": "A", "values": {"dazed": "end of this turn"}})
    drill = Drill(*armies)
    drill.turn_of("A")
    with pytest.raises(Forbidden, match="from 3 to"):
        drill.set("Late", **{"arrives in round": 2})
