from tests.rulesets.warfare4e.drill import Drill, unit

KEEP = unit("Keep", 6, 5, "Fortification", size=[2, 2])  # 72 HP, AC 17
GUARD = unit("Guard", inside="Keep")


def siege(*blue, red=(), **keys):
    return Drill([unit("A", 5, 5), *blue], [KEEP, GUARD, *red], **keys)


def test_a_garrison_has_superior_cover_and_fights_from_the_nearest_square():
    drill = siege(unit("Friend", 8, 6))
    assert drill.chance("attack", target="Guard") == 0.35
    drill.turn_of("Guard")
    assert not drill.refusal("attack", target="A") and not drill.refusal("attack", target="Friend")


def test_no_opportunity_attack_or_forced_movement_crosses_the_wall():
    drill = siege(red=[unit("Bows", role="Light Artillery", inside="Keep")], power={"effect": {"push": 3}})
    drill.use(target="Guard")
    drill.give("march", to=[5, 7])
    drill.turn_of("Bows")
    drill.give("shoot", 2, target="A")
    assert drill["Guard"].inside == "Keep"


def test_an_escalade_deals_no_damage_and_on_a_hit_besieges():
    drill = siege()
    drill.give("escalade", 10, target="Keep")
    drill.turn_of("A")
    assert drill["Guard"].hp == 32
    drill.give("escalade", 11, target="Keep")
    assert (drill["Keep"].hp, drill.chance("attack", target="Guard")) == (72, 0.45)
    for left in (27, 22):  # with no save
        drill.turn_of("Guard")
        assert drill["Guard"].hp == left


def test_only_an_adjacent_enemy_fortification_is_escaladed():
    drill = siege(unit("Far", 2, 2))
    assert "Only a fortification" in drill.refusal("escalade", target="Guard")
    drill.give("end turn")
    assert "not adjacent" in drill.refusal("escalade", target="Keep")


def test_two_besiegers_deal_5_and_the_siege_lasts_while_either_stays():
    drill = siege(unit("Friend", 5, 6, remaining=1))
    for _ in range(2):
        drill.give("escalade", 15, target="Keep")
        drill.give("end turn")
    assert drill["Guard"].hp == 27
    assert "lifted" not in drill.give("attack", 15, 2, "Dead", target="Friend")
    drill.turn_of("A")
    assert "lifted" not in drill.give("march", to=[6, 4])
    assert "lifted" in drill.give("march", to=[6, 3])
    drill.give("end turn")
    assert drill["Guard"].hp == 27


def test_a_push_or_a_death_lifts_the_siege():
    for script in ((15, 2, "to 4, 5"), (20, "Dead")):
        blue = [unit("Guard", inside="Keep"), KEEP]
        drill = Drill(blue, [unit("B", 5, 5, remaining=10), unit("C", 0, 0)], {"hit": {"damage": "basic", "push": 1}})
        drill.give("end turn")
        drill.give("escalade", 15, target="Keep")
        drill.turn_of("Guard")
        assert "The siege of Keep was lifted." in drill.use(*script, target="B")


def test_only_siege_equipment_damages_a_fortification_and_the_garrison_stands_on_the_rubble():
    drill = siege(unit("Engine", 0, 5, "Siege"))
    assert "Only siege equipment" in drill.refusal("attack", target="Keep")
    drill.set("Keep", HP=10)
    drill.give("end turn")
    assert not drill.refusal("shoot", target="Guard")
    drill.give("shoot", 11, 2, target="Keep")
    assert (drill["Keep"].status, drill["Guard"].inside, drill.at("Guard")) == ("destroyed", None, (6, 5))
    assert [row[6:8] for row in drill.state.grid.rows[5:7]] == [",,", ",,"]


def test_fortify_is_minor_and_does_not_provoke_and_an_empty_fortification_changes_hands():
    drill = Drill([unit("A", 5, 5)], [KEEP, unit("B", 4, 5)])
    drill.give("fortify", target="Keep")
    assert (drill["Keep"].side, drill.state.now.actions) == (0, ("standard", "move"))
    assert "beside Keep" in drill.refusal("disembark", to=[9, 5])
    drill.give("disembark", to=[8, 5])
    assert drill.state.now.actions == ("standard", "move")
    drill.give("fortify", target="Keep")
    assert drill["A"].inside == "Keep"


def test_fortify_needs_room_and_no_enemy_inside():
    assert "The enemy holds" in siege().refusal("fortify", target="Keep")
    drill = Drill([unit("A", 5, 5), unit("Keep", 6, 5, "Fortification"), GUARD], [unit("B", 0, 0)])
    assert "no room" in drill.refusal("fortify", target="Keep")


def wrecking(*red):
    pc = {"name": "Pia", "role": "leader", "source": "divine"}
    return Drill([unit("A", 5, 5, commander=pc)], [unit("B", 0, 0), unit("Engine", 6, 5, "Siege", remaining=1), *red])


def test_a_captor_leaves_play_and_the_equipment_returns_whole_in_its_place():
    drill = wrecking()
    drill.give("attack", 15, 2, "Take control", target="Engine")
    engine = drill["Engine"]
    assert (engine.side, engine.hp, engine.commander, drill["A"].status) == (0, 36, "Pia", "crew")
    assert drill.state.outcome is None  # a crew holds the field
    drill.turn_of("B")
    drill.give("end turn")
    assert (drill.state.now.unit, drill.state.clock) == ("Engine", 2)


def test_the_attackers_side_is_offered_a_wreck_first_and_then_its_own():
    drill = wrecking(unit("Guard", 7, 5))
    drill.give("attack", 15, 2, "Leave it", "Take control", target="Engine")
    assert (drill["Engine"].side, drill["Engine"].crew) == (1, "Guard")


def test_an_unclaimed_wreck_is_taken_later_as_a_free_action():
    drill = wrecking()
    drill.give("attack", 15, 2, "Leave it", target="Engine")
    drill.give("end turn")
    assert "adjacent" in drill.refusal("take control", target="Engine")
    drill.give("end turn")
    drill.give("take control", target="Engine")
    assert drill["Engine"].side == 0


def barge(x, row="..~~~~~..."):
    boat = unit("Barge", x, 0, "Transport", travels="water", speed=2, remaining=1)
    blue = [boat, unit("A", inside="Barge", range=5), unit("Home", 0, 0)]
    return Drill(blue, [unit("B", 7, 0, "Heavy Artillery")], map=[row])


def test_passengers_travel_with_a_transport_have_cover_and_only_shoot():
    drill = barge(4)
    assert "no attack" in drill.refusal("attack", target="B")
    assert drill.refusal("double-time", to=[1, 0])
    drill.give("march", to=[6, 0])
    drill.give("end turn")
    assert drill.at("A") == (6, 0)
    assert "only ranged" in drill.refusal("attack", target="B")
    assert not drill.refusal("shoot", target="B")
    assert drill.chance("shoot", unit="B", target="A") == 0.5


def test_passengers_of_a_destroyed_transport_land_or_are_lost():
    for x, status in ((2, "fighting"), (3, "dead")):
        drill = barge(x)
        drill.turn_of("B")
        drill.give("shoot", 15, 2, target="Barge")
        assert drill["A"].status == status
        assert status == "dead" or drill.at("A") == (1, 0)
