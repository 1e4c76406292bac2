from tests.rulesets.foray5e.armies import Field, pc, unit
from wartable.core.state.seats import GM, Seat
from wartable.rulesets.foray5e.ruleset import RULESET


def test_a_player_gets_the_enemy_in_words():
    commander = {"cr": 3, "hp": 777, "ac": 47}
    theirs = unit("B", defense=83, toughness=87, cost=4321, traits=["Brutal"], notes="a bluff", commander=commander)
    field = Field([unit("A")], [theirs], [pc()])
    fates = [field.give("foray", 5, 4, 19, target="B")]
    field.hold()
    fates.append(field.give("enter", target="Commander", damage=1))

    def seen(seat):
        views = RULESET.units(field.state, seat), RULESET.board(field.state, seat, {"unit": "B"})
        text = repr(views) + "".join(fate.words(seat) for fate in fates)
        return [secret for secret in ("777", "776", "47", "83", "87", "4321", "Brutal", "a bluff") if secret in text]

    assert (seen(Seat(side=0)), seen(Seat())) == ([], [])
    assert len(seen(GM)) == 8
    assert seen(Seat(side=0, shared=(1,))) == seen(GM)[:-1]


def test_a_pcs_seat_makes_only_that_pcs_decisions():
    field = Field([unit("A")], [unit("B")], [pc(), pc("Bo")])
    seat = Seat(side=0, character="Bo")
    own = [order for order in RULESET.orders(field.state) if seat.plays(0, RULESET.actor_of(field.state, order))]
    assert {order.hero for order in own} == {"Bo"}
