"""A GM's own traits. In `duel`, A hits and harms on an 11."""

from random import Random

import pytest

import wartable
from tests.rulesets.foray5e.armies import Field, duel, edge_of, leads, pc, scenario, unit, walls
from wartable.core.faults import BadInput
from wartable.core.state.state import copied
from wartable.rulesets.foray5e.model.state import Clash
from wartable.rulesets.foray5e.model.tables import TRAITS
from wartable.rulesets.foray5e.prepare.printed import trait_words
from wartable.rulesets.foray5e.rules.attack import attack_roll, power_roll
from wartable.rulesets.foray5e.ruleset import RULESET
from wartable.rulesets.foray5e.tactics.likely_harm import Outlook, best_target, threat_removed

OWN = {"traits": ["Own"]}


def own(*rules, **fields):
    return {"traits": [{"name": "Own", "rules": list(rules), **fields}]}


@pytest.mark.parametrize(
    ("rule", "theirs", "harms"),
    [
        ({"against": "Cavalry"}, {"type": "Cavalry"}, 0.6),
        ({"against": "cavalry"}, {}, 0.5),
        ({"against": "ORC"}, {"ancestry": "Orc"}, 0.6),
        ({"against": "Mindless"}, {"traits": ["Mindless"]}, 0.6),
        ({"against": "Weaker Units"}, {"remaining": 11}, 0.6),
        ({"against": "stronger units"}, {}, 0.5),
        ({"while": "Diminished"}, {}, 0.5),
        ({"while": "not Diminished"}, {}, 0.6),
    ],
)
def test_a_bonus_counts_only_where_its_rule_says(rule, theirs, harms):
    field = duel(OWN | {"type": "Flying"}, theirs, homebrew=own({"stat": "Power", "amount": 2, **rule}))
    assert field.odds().mean == pytest.approx((0.5 + 0.05) * harms)


def test_a_defenders_rules_change_the_attackers_roll():
    homebrew = own({"stat": "Defense", "amount": 2}, {"does": "hinder", "stat": "Attack"})
    assert duel(theirs=OWN, homebrew=homebrew).odds().hit == pytest.approx(0.4**2)


def test_criticals_on_19_as_a_trait_or_an_option():
    for field in (duel(OWN, homebrew=own({"does": "critical", "amount": 19})), duel(critical_on=19)):
        assert field.odds().mean == pytest.approx((0.5 + 0.1) * 0.5)
        field.attack(19, 11, 11)
        assert field["B"].remaining == 10


def test_the_morale_dcs_are_options():
    field = duel(theirs={"remaining": 2}, morale_dc=16, rally_dc=5)
    field.attack(11, 11, 15, 5)
    assert (field["B"].remaining, field["B"].rallied) == (1, True)
    field = duel({"type": "Cavalry"}, disengage_dc=3)
    field.attack(11, 11, do="charge")
    field.hold()
    field.give("disengage", 3, unit="A")
    assert not field["A"].engaged


@pytest.mark.parametrize(("per", "edges"), [("battle", [1, 1, 0]), ("round", [1, 1, 1])])
def test_uses_last_a_battle_or_a_round(per, edges):
    field = duel(OWN, homebrew=own({"does": "advantage", "stat": "Attack", "uses": 2, "per": per}))
    for edge in edges:
        assert edge_of(field.attack(1).rolls[0]) == edge
        field.hold()


def test_the_gm_gives_a_use_back_or_takes_it_away():
    field = duel({"traits": ["Savage"]})
    field.set("A", **{"savagery spent": True})
    assert field.odds().hit == 0.5
    field.set("A", **{"savagery spent": False})
    assert field.odds().hit == 0.75


def test_two_units_strike_back_only_as_often_as_they_may():
    field = duel(
        OWN, OWN, homebrew=own({"when": "is hurt", "does": "attack", "uses": 1, "say": "[unit] bites [enemy]"})
    )
    assert "B bites A." in field.attack(*[11] * 6).words()
    assert (field["A"].remaining, field["B"].remaining) == (11, 10)


def test_infantry_cannot_strike_back_at_fliers():
    field = duel({"type": "Flying"}, OWN, homebrew=own({"when": "is hurt", "does": "attack", "uses": 1}))
    field.attack(11, 11)
    assert field["B"].traits_used == ()


def test_a_unit_recovers_no_more_than_it_has_lost():
    field = duel(OWN | {"remaining": 7}, homebrew=own({"when": "round begins", "does": "recover", "amount": 3}))
    assert field["A"].remaining == 10
    field.hold()
    assert field["A"].remaining == 12


def test_a_rule_can_widen_a_units_reach():
    field = duel(OWN, {"type": "Flying"}, homebrew=own({"does": "reach", "against": "flying"}))
    assert field.targets("A") == {"B"}


def test_a_bonus_that_can_still_harm_is_no_stalemate():
    field = duel(OWN | {"toughness": 30}, {"toughness": 22}, homebrew=own({"stat": "Power", "amount": 2}))
    field.hold()
    assert field.state.outcome is None


@pytest.mark.parametrize(
    ("fields", "lost"), [({"cost": 1}, 2), ({"rules": []}, 1), ({"rules": [{"does": "inflict", "amount": 3}]}, 3)]
)
def test_a_redefined_trait_keeps_our_rules_unless_it_has_its_own(fields, lost):
    field = duel({"traits": ["Brutal"]}, homebrew={"traits": [{"name": "brutal", **fields}]})
    field.state = RULESET.state_json.validate_json(RULESET.state_json.dump_json(field.state))
    field.attack(11, 11)
    assert field["B"].remaining == 12 - lost


@pytest.mark.parametrize("trait", TRAITS, ids=lambda trait: trait.name)
def test_a_copy_of_one_of_ours_plays_as_ours_does(trait):
    def fought(name, homebrew):
        ours = [unit("A", traits=[name], size="d6"), unit("C", "Archers", size="d4")]
        theirs = [unit("B", size="d6"), unit("D", "Cavalry", size="d4")]
        return wartable.forecast(scenario(ours, theirs, homebrew=homebrew), 6, seed=1).orders

    assert fought("Own", {"traits": [trait.written() | {"name": "Own"}]}) == fought(trait.name, None)


@pytest.mark.parametrize(("spent", "hit"), [(True, 0.5), (False, 0.75)])
def test_a_save_with_only_names_and_flags_plays_on(spent, hit):
    field = duel({"traits": ["Savage"]})
    saved = RULESET.state_json.dump_python(field.state, mode="json")
    old = saved["units"]["A"]
    del old["traits_used"], old["card"]["own_traits"]
    old |= {"courage_spent": False, "savagery_spent": spent}
    field.state = RULESET.state_json.validate_python(saved)
    assert field.odds().hit == hit


@pytest.mark.parametrize(
    ("rule", "key", "message"),
    [
        ({"stat": "Speed", "amount": 1}, "stat", "Unknown stat"),
        ({"stat": "Power"}, "amount", "missing"),
        ({"does": "advantage", "stat": "Defense"}, "stat", "cannot work on Defense"),
        ({"stat": "Power", "amount": 1, "against": "Cavalery"}, "against", "Did you mean 'Cavalry'"),
        ({"stat": "Power", "amount": 1, "against": "a charge"}, "against", "never apply"),
        ({"stat": "Defense", "amount": 1, "while": "charging"}, "while", "never apply"),
        ({"stat": "Power", "amount": 1, "when": "hurts"}, "when", "no use for 'when'"),
        ({"does": "exhaust", "when": "refreshes"}, "when", "no enemy to exhaust"),
        ({"does": "attack", "when": "misses"}, "uses", "for ever"),
        ({"does": "critical", "amount": 1}, "amount", "from 2 to 20"),
        ({"does": "reach", "against": "Orc"}, "against", "Unknown type"),
    ],
)
def test_a_rule_that_cannot_work_is_an_error_at_its_key(rule, key, message):
    with pytest.raises(BadInput, match=message) as refusal:
        duel(OWN, homebrew=own(rule))
    assert [fault.path for fault in refusal.value.faults] == [("traits", 0, "rules", 0, key)]


def test_a_card_words_its_rules():
    rules = own({"stat": "Power", "amount": 2, "against": "Cavalry", "uses": 2}, text="Long spears")
    assert (
        trait_words(duel(homebrew=rules).spec.traits[0])
        == "Twice a battle, against Cavalry, it has +2 Power. Long spears."
    )


@pytest.mark.parametrize(
    ("when", "whose", "rolls_before"), [("Attack", "A", 0), ("Toughness", "B", 1), ("hurts", "A", 2)]
)
def test_text_reminds_the_gm_before_the_roll_that_it_names(when, whose, rolls_before):
    units = {"A": None, "B": None} | {whose: OWN}
    field = duel(*units.values(), homebrew=own(text="Roll twice", when=when))
    events = field.attack(11, 11).events
    (place,) = [place for place, event in enumerate(events) if "Reminder" in getattr(event, "text", "")]
    assert events[place].facts == (whose, "Own", "Roll twice.")
    assert sum(hasattr(event, "roll") for event in events[:place]) == rolls_before
    assert RULESET.ignored(field.state) == [f"Own ({whose}) has text that only the GM can apply."]


def test_an_orders_reminder_waits_for_that_order():
    fire = {"name": "Fire", "power": 0, "text": "It burns.", "when": "Attack"}
    field = Field([unit("A", orders=["Fire"])], [unit("B")], orders=[fire])
    assert "Reminder" not in field.attack(1).words()
    field.hold()
    assert "Reminder for A: Fire. It burns." in field.give("custom", 1, unit="A", order="Fire", target="B").words()


def test_text_that_describes_a_rule_is_not_ignored():
    assert RULESET.ignored(duel(OWN, homebrew=own({"does": "sap"}, text="Miners.")).state) == []


@pytest.mark.parametrize(
    "rule", [{"stat": "Power", "amount": 5}, {"does": "critical", "amount": 12}, {"does": "inflict", "amount": 2}]
)
def test_the_opponent_picks_the_target_that_its_trait_is_good_against(rule):
    def target(ours):
        theirs = [unit("B"), unit("C", ancestry="Gnome")]
        field = Field([unit("A", **ours)], theirs, homebrew=own(rule | {"against": "Gnome"}))
        return RULESET.steady(field.state).target

    assert (target({}), target(OWN)) == ("B", "C")


@pytest.mark.parametrize("heroes", [[], [pc(leads=leads("A", "surgical strike"))]])
def test_what_is_remembered_is_what_would_be_worked_out_afresh(heroes):
    homebrew = own(
        {"stat": "Defense", "amount": 3, "while": "Diminished"}, {"does": "hinder", "stat": "Power", "uses": 2}
    )
    ours = [
        unit("A", "Cavalry", traits=["Savage", "Twisting Roots"]),
        unit("C", traits=["Martial"]),
        unit("E", "Siege Engine"),
    ]
    theirs = [unit("B", **OWN), unit("D", traits=["Undead"]), unit("F", behind="Walls"), walls()]
    battle, picker = scenario(ours, theirs, heroes, homebrew=homebrew, round_limit=8).start(seed=1), Random(1)

    def sums(state):
        clashes = [Clash(attacker, enemy) for attacker in state.troops(0) for enemy in state.army(1)]
        rolls = [roll(state, clash) for clash in clashes for roll in (attack_roll, power_roll)]
        gains = [
            best_target(state, clash.unit, [clash.target], False, None, Outlook(threat_removed, {}, {}))[0]
            for clash in clashes
        ]
        return [(roll.bonus, roll.against, roll.advantage, roll.disadvantage) for roll in rolls], gains

    while not battle.over:
        state = battle._referee.state
        afresh = copied(state)
        for each in afresh.units.values():
            afresh.change_card(each)
        assert sums(state) == sums(afresh)
        battle.give(picker.choice(battle.legal_orders))
